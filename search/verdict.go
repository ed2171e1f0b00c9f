package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// Verdict is the paper's [Scorer]. It shows the judge [Problem.Judge]'s prompt for each
// step, and takes the probability of the good label for C, and that of the bad one for B.
type Verdict struct{}

// Labels are what a judge says of a right step and of a wrong one. The zero value is A and B.
type Labels struct {
	Good, Bad string
	// Trained marks those of a reward model. Only these very spellings
	// count, C is the good one's share of the two, and there is no B.
	Trained bool
}

func (l Labels) spellings() []string {
	if l.Trained {
		return []string{l.Good, l.Bad}
	}
	// Whether a verdict starts with a space depends on the prompt's last character, so both count.
	good, bad := cmp.Or(l.Good, "A"), cmp.Or(l.Bad, "B")
	return []string{good, " " + good, bad, " " + bad}
}

// addTo adds a step to a rating, by the log probabilities of the spellings.
func (l Labels) addTo(r *Rating, logProbs []float64) {
	if l.Trained {
		r.C = append(r.C, 1/(1+math.Exp(logProbs[1]-logProbs[0])))
	} else {
		r.C, r.B = append(r.C, either(logProbs[:2])), append(r.B, either(logProbs[2:]))
	}
}

// Rate asks about every candidate's next step in one call, so that each call continues the rows of the one before.
func (Verdict) Rate(ctx context.Context, candidates []Candidate) ([]Rating, error) {
	ratings := make([]Rating, len(candidates))
	for {
		requests, askers, err := nextVerdicts(candidates, ratings)
		if len(requests) == 0 {
			return ratings, err
		}
		results, err := candidates[0].Judge.Score(ctx, requests)
		if err != nil {
			return nil, err
		}
		for i, result := range results {
			for _, asker := range askers[i] {
				if ratings[asker].Err = result.Err; result.Err == nil {
					candidates[asker].Problem.Labels.addTo(&ratings[asker], result.LogProbs)
				}
			}
		}
	}
}

// nextVerdicts returns a request for each different step that is next to be rated, and the indices of the candidates that await it.
func nextVerdicts(candidates []Candidate, ratings []Rating) (requests []engine.ScoreRequest, askers [][]int, _ error) {
	type step struct {
		start, parent int
		text          string
	}
	index := map[step]int{}
	for i, candidate := range candidates {
		c, next := candidate.Chain, candidate.From+len(ratings[i].C)
		if c.CutOff || next == len(c.Steps) || ratings[i].Err != nil {
			continue
		} else if candidate.Problem.Judge == nil {
			return nil, nil, errNoJudge
		}
		c.Steps, c.Closing = c.Steps[:next+1], "" // a step may come both with and without the end of text
		key := step{c.Start, c.Parent, c.Text()}
		if _, seen := index[key]; !seen {
			prompt, err := candidate.Problem.Judge(c)
			if err != nil {
				return nil, nil, err
			}
			index[key], askers = len(requests), append(askers, nil)
			labels := candidate.Problem.Labels
			requests = append(requests, engine.ScoreRequest{Prompt: trimSpaces(prompt), Scope: candidate.Scope, Labels: labels.spellings(), SumsSpellings: !labels.Trained})
		}
		askers[index[key]] = append(askers[index[key]], i)
	}
	return requests, askers, nil
}

var errNoJudge = errors.New("the problem has no Judge, which verdicts need")

// either returns the probability of two spellings. Rounding could pass 1, which bounds rely on.
func either(logProbs []float64) float64 { return min(1, math.Exp(logProbs[0])+math.Exp(logProbs[1])) }

// trimSpaces removes a prompt's trailing spaces. Tokenizers attach a space to
// the word after it, so a model seldom sees a verdict follow a lone one.
func trimSpaces(prompt engine.Prompt) engine.Prompt {
	prompt.Parts = slices.Clone(prompt.Parts)
	for i, part := range slices.Backward(prompt.Parts) {
		if prompt.Parts[i].Text = strings.TrimRight(part.Text, " "); prompt.Parts[i].Text != "" {
			break
		}
	}
	return prompt
}
