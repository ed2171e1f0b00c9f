// Package verifier is a scorer that has learnt, from a model's own hidden states, which of its
// chains are right. It is linear, and costs no rows. docs/methods.md gives the method.
package verifier

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"strings"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// A Verifier is a [search.StateScorer].
type Verifier struct {
	Format  string `json:"format"`
	Version int    `json:"version"`

	Model       string `json:"model"`
	ModelSHA256 string `json:"model_sha256"`
	Form
	Width int `json:"width"` // of a state

	// Sharpness is β: a chain's vote counts for exp(β · (score − ½)) / 2.
	Sharpness float64 `json:"sharpness"`

	// Questions has the fold of each that was trained on, by [questionKey]. Folds[f] were
	// fitted without the fold f, so no question is ever scored by heads that saw it.
	Questions map[string]int `json:"questions"`
	Folds     []Heads        `json:"folds"`
	Whole     Heads          `json:"whole"` // for all other questions
}

// A Form is how chains were prompted and cut into steps, which their states depend on.
type Form struct {
	Style      search.Style `json:"style"`
	Chat       bool         `json:"chat,omitempty"`
	Thinking   bool         `json:"thinking,omitempty"`
	Paragraphs bool         `json:"paragraphs,omitempty"`
}

// FormOf returns that of a run's chains.
func FormOf(e run.Experiment) Form {
	return Form{e.Style, e.Chat, e.Thinking, e.Style == search.CoT && e.SettingsInEffect().Step == search.Paragraph}
}

// Flags returns those that give such chains.
func (f Form) Flags() string {
	flags := "--style " + string(f.Style)
	if f.Thinking {
		flags += " --think search"
	} else if f.Chat {
		flags += " --chat"
	}
	if f.Paragraphs {
		flags += " --step paragraph"
	}
	return flags
}

// Heads rate one step, by its state, and a whole chain, by its [chainFeatures].
type Heads struct {
	Step  Head `json:"step"`
	Chain Head `json:"chain"`
}

// A Head gives the log-odds that a chain is right.
type Head struct {
	Weights weights `json:"weights"`
	Bias    float64 `json:"bias"`
}

func (h Head) logOdds(features []float32) float64 {
	sum := h.Bias
	for i, weight := range h.Weights {
		sum += float64(weight) * float64(features[i])
	}
	return sum
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// questionKey ignores spacing and letter case, which a copy of a file may change.
func questionKey(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ToLower(strings.Join(strings.Fields(text), " ")))))
}

func (v *Verifier) headsFor(question string) Heads {
	if fold, saw := v.Questions[questionKey(question)]; saw {
		return v.Folds[fold]
	}
	return v.Whole
}

func weight(score, sharpness float64) float64 { return math.Exp(sharpness*(score-0.5)) / 2 }

// ReadsStates implements [search.StateScorer].
func (*Verifier) ReadsStates() {}

// Rate implements [search.Scorer]. A chain that was cut off gets 0.
func (v *Verifier) Rate(_ context.Context, candidates []search.Candidate) ([]search.Rating, error) {
	ratings := make([]search.Rating, len(candidates))
	for i, c := range candidates {
		r, heads := &ratings[i], v.headsFor(c.Problem.Question)
		if r.Score = new(0.0); c.Chain.CutOff || len(c.Chain.Steps) == 0 {
			continue
		}
		for t, step := range c.Chain.Steps {
			if len(step.State) != v.Width {
				return nil, fmt.Errorf("the verifier is for %s, whose states have %d numbers, and got one of %d", v.Model, v.Width, len(step.State))
			} else if t >= c.From {
				r.C = append(r.C, sigmoid(heads.Step.logOdds(normalized(step.State))))
			}
		}
		if c.From == 0 {
			*r.Score = sigmoid(heads.Chain.logOdds(chainFeatures(c.Problem, c.Chain)))
			r.Weight = new(weight(*r.Score, v.Sharpness))
		}
	}
	return ratings, nil
}
