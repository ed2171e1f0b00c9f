package search

import (
	"context"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// A StateScorer is a [Scorer] that reads [Step.State]. Every step of a candidate that is not cut off then has one.
type StateScorer interface {
	Scorer
	ReadsStates()
}

// NeedsStates reports whether the solver's generator must be able to give hidden states.
func (s Solver) NeedsStates() bool {
	_, reads := s.ScorerInEffect().(StateScorer)
	return reads || s.KeepStates
}

// stateOf returns that of the line end after the last words of a step, which starts
// at an offset in a rollout's text, or nil. Blank lines that follow say nothing more.
func stateOf(step string, offset int, ends []engine.LineEnd) engine.State {
	for _, end := range slices.Backward(ends) {
		if end.Offset >= offset && end.Offset <= offset+len(strings.TrimRight(step, "\n")) {
			return end.State
		}
	}
	return nil
}

// ReadStates gives each step of some chains its state, unless it has one or its chain is cut
// off, by having the generator read them again. It returns what that cost.
func (s Solver) ReadStates(ctx context.Context, problem Problem, chains []Chain) (Cost, error) {
	a := s.newAttempt(problem)
	defer a.beginQuestion()()
	err := a.readStates(ctx, chains)
	return a.cost, err
}

// readStates has nothing to do for steps that were sampled with their states.
func (a *attempt) readStates(ctx context.Context, chains []Chain) error {
	var requests []engine.StateRequest
	var steps []*Step
	for _, c := range chains {
		for t := range c.Steps {
			if c.Steps[t].State == nil && !c.CutOff {
				text := strings.TrimRight(Chain{Steps: c.Steps[:t+1]}.Text(), "\n") + "\n"
				requests, steps = append(requests, engine.StateRequest{Prompt: a.promptOf(c).Append(text)}), append(steps, &c.Steps[t])
			}
		}
	}
	if len(requests) == 0 {
		return nil
	}
	results, err := a.Generator.(*chargedModel).States(ctx, requests)
	for i, result := range results {
		if steps[i].State = result.State; result.Err != nil {
			return result.Err
		}
	}
	return err
}
