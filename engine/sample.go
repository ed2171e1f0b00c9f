package engine

import (
	"context"
	"math/rand/v2"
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
	} else if request.States && r.State == nil {
		return nil, ErrNoStates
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
		draft := Draft{Stop: request.Stop, Healing: healing, DrawLimit: min(request.MaxTokens, r.positions()-len(tokens))}
		draft.Spare = max(0, r.positions()-len(tokens)-draft.DrawLimit)
		random := rand.New(rand.NewPCG(seed, streamIncrement))
		wanted := shape{s, healing}
		jobs[i] = r.newJob(tokens, request.Scope, &result.Usage, func(p *prediction) (token, bool) {
			drawn, logProb := draw(p.shape(wanted, r.Vocabulary), random.Float64())
			result.Usage.Generated++
			if request.States && (r.Vocabulary.Ends(drawn) || strings.Contains(r.Vocabulary.Text(drawn), "\n")) {
				draft.LineEnds = append(draft.LineEnds, LineEnd{len(draft.Text) - len(draft.Healing), r.State(p.row)})
			}
			if r.Vocabulary.Ends(drawn) {
				draft.End = EndOfText
			} else {
				draft.Write(Piece{Text: r.Vocabulary.Text(drawn), LogProb: logProb, RawLogProb: p.logProb(drawn)})
				draft.Count(1)
			}
			if wanted.healing = draft.Healing; draft.Over() {
				result.Rollouts[i] = draft.Result()
			}
			return drawn, !draft.Over()
		})
		jobs[i].shape = &wanted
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
