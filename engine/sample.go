package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/backend"
)

// Sample implements [Model].
func (e *Engine) Sample(ctx context.Context, requests []SampleRequest) ([]SampleResult, error) {
	results := make([]SampleResult, len(requests))
	paths, err := e.run(ctx, len(requests), func(r *reader, i int) (jobs []*job) {
		jobs, results[i].Err = r.rollouts(requests[i], &results[i])
		return jobs
	})
	if err != nil {
		return nil, err
	}
	for i := range paths {
		results[i].Paths = paths[i]
	}
	return results, nil
}

// rollouts returns a job for each seed. They fill in the result.
func (r *reader) rollouts(request SampleRequest, result *SampleResult) ([]*job, error) {
	s := request.Sampling
	if err := backend.CheckSampling(s.Temperature, s.TopK, s.TopP, request.MaxTokens); err != nil {
		return nil, err
	}
	tokens, preamble, err := r.read(request.Prompt, 1)
	if err != nil {
		return nil, err
	}
	result.Usage = Usage{Prompt: len(tokens), Preamble: preamble}
	result.Rollouts = make([]Rollout, len(request.Seeds))
	tokens, healing := backUp(r.Vocabulary, tokens)

	jobs := make([]*job, len(request.Seeds))
	for i, seed := range request.Seeds {
		ro := &rollout{
			Rollout:    &result.Rollouts[i],
			usage:      &result.Usage,
			vocabulary: r.Vocabulary,
			shape:      shape{s, healing},
			stop:       request.Stop,
			random:     rand.New(rand.NewPCG(seed, streamIncrement)),
			drawsLeft:  min(request.MaxTokens, r.positions()-len(tokens)),
		}
		jobs[i] = r.newJob(tokens, request.Scope, &result.Usage, ro.next)
		jobs[i].shape = &ro.shape
	}
	return jobs, nil
}

// streamIncrement fills the half of a generator's state that the seed does not.
const streamIncrement = 0x9e3779b97f4a7c15

// backUp takes back a prompt's last token if it ends in white space that a
// longer token could continue, and returns its text for healing.
func backUp(vocabulary *backend.Vocabulary, tokens []token) ([]token, string) {
	last := len(tokens) - 1
	text := vocabulary.Text(tokens[last])
	if last == 0 || strings.TrimRight(text, " \t\r\n") == text ||
		len(vocabulary.StartingWith(text)) == len(vocabulary.Spelling(text)) {
		return tokens, ""
	}
	return tokens[:last], text
}

// agreeing returns the tokens that start with text or that text starts with, or nil if text is empty.
func agreeing(vocabulary *backend.Vocabulary, text string) []token {
	if text == "" {
		return nil
	}
	tokens := vocabulary.StartingWith(text)
	for n := 1; n < len(text); n++ {
		tokens = append(tokens, vocabulary.Spelling(text[:n])...)
	}
	return tokens
}

// A rollout writes a Rollout, one draw at a time.
type rollout struct {
	*Rollout
	usage      *Usage
	vocabulary *backend.Vocabulary
	shape      shape // its healing shrinks as draws cover it
	stop       StopRule
	random     *rand.Rand
	drawsLeft  int
	joiner     backend.Joiner
}

func (r *rollout) next(p *prediction) (token, bool) {
	drawn, logProb := draw(p.shape(r.shape, r.vocabulary), r.random.Float64())
	r.usage.Generated++
	r.drawsLeft--
	if r.vocabulary.Ends(drawn) {
		return r.end(EndOfText, len(r.Text))
	}
	r.write(Piece{Text: r.vocabulary.Text(drawn), LogProb: logProb, RawLogProb: p.logProb(drawn)})
	if r.stop != nil {
		if cut, stop := r.stop(r.Text); stop {
			return r.end(Stopped, cut)
		}
	}
	if r.drawsLeft == 0 {
		return r.end(CutOff, len(r.Text))
	}
	return drawn, true
}

// write adds a piece, less the bytes that only repeat the end of the prompt.
func (r *rollout) write(piece Piece) {
	repeated := min(len(piece.Text), len(r.shape.healing))
	r.shape.healing = r.shape.healing[repeated:]
	if repeated > 0 && repeated == len(piece.Text) {
		return
	}
	piece.Offset = len(r.Text) - repeated
	r.Pieces = append(r.Pieces, piece)
	r.Text += r.joiner.Next(piece.Text[repeated:])
}

func (r *rollout) end(why End, cut int) (token, bool) {
	r.Text = backend.CutText(r.Text, cut)
	r.Pieces = slices.DeleteFunc(r.Pieces, func(p Piece) bool { return max(0, p.Offset) >= len(r.Text) })
	r.End = why
	return 0, false
}
