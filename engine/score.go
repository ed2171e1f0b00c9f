package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Score implements [Model].
func (e *Engine) Score(ctx context.Context, requests []ScoreRequest) ([]ScoreResult, error) {
	results := make([]ScoreResult, len(requests))
	paths, err := e.run(ctx, len(requests), func(r *reader, i int) (jobs []*job) {
		jobs, results[i].Err = r.scorers(requests[i], &results[i])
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

// scorers returns one job for all the labels of a single token, which read the
// same row, and one for each longer label. They fill in the result.
func (r *reader) scorers(request ScoreRequest, result *ScoreResult) ([]*job, error) {
	if err := backend.CheckLabels(request.Labels); err != nil {
		return nil, err
	}
	tokens, preamble, err := r.read(request.Prompt, 0)
	if err != nil {
		return nil, err
	}
	logProbs := make([]float64, len(request.Labels))
	usage := &result.Usage
	*usage = Usage{Prompt: len(tokens), Preamble: preamble}

	var jobs []*job
	spellings := map[int][]token{} // by label
	for i, label := range request.Labels {
		if spelling := r.Vocabulary.Spelling(label); len(spelling) > 0 {
			spellings[i] = spelling
			continue
		}
		path, err := r.path(request.Prompt, tokens, label)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, r.newJob(tokens, request.Scope, usage, func(p *prediction) (token, bool) {
			next := path[0]
			logProbs[i] += p.logProb(next)
			path = path[1:]
			return next, len(path) > 0
		}))
	}
	if len(spellings) > 0 {
		jobs = append(jobs, r.newJob(tokens, request.Scope, usage, func(p *prediction) (token, bool) {
			for i, spelling := range spellings {
				logProbs[i] = p.logProb(spelling...)
			}
			return 0, false
		}))
	}
	result.LogProbs = logProbs
	return jobs, nil
}

// path returns tokens that spell a label after a prompt: those that the
// tokenizer gives it in that place, unless it would merge the label into the
// prompt's last token. Then the longest tokens that fit have to do.
func (r *reader) path(prompt Prompt, promptTokens []token, label string) ([]token, error) {
	both, _, err := r.read(prompt.Append(label), 0)
	if err != nil {
		return nil, err
	}
	if n := len(promptTokens); len(both) > n && slices.Equal(both[:n], promptTokens) && r.spell(both[n:]) == label {
		return both[n:], nil
	}
	var path []token
	for rest := label; rest != ""; {
		n := min(len(rest), r.Vocabulary.Longest())
		for n > 0 && len(r.Vocabulary.Spelling(rest[:n])) == 0 {
			n--
		}
		if n == 0 {
			return nil, badinput.Errorf("no tokens spell the label %q", label)
		}
		// SentencePiece lists its fallback bytes before the letters that models really use.
		path, rest = append(path, slices.Max(r.Vocabulary.Spelling(rest[:n]))), rest[n:]
	}
	return path, r.fits(len(promptTokens) + len(path))
}

func (r *reader) spell(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(r.Vocabulary.Text(t))
	}
	return text.String()
}
