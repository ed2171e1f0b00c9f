package search

import (
	"context"
	"errors"
	"slices"
	"time"
)

// Assess has the solver's scorer, or else [Verdict], rate some whole chains for a problem, whatever the
// method. It returns them in order, with their scores. A chain that is too long to be rated comes back cut off.
func (s Solver) Assess(ctx context.Context, problem Problem, chains []Chain) ([]Chain, Cost, error) {
	scorer := s.Scorer
	if scorer == nil {
		scorer = Verdict{}
	}
	if _, asks := scorer.(Verdict); asks && s.Judge == nil && s.Generator == nil {
		return nil, Cost{}, errors.New("the solver has neither a Judge nor a Generator")
	}
	a := s.newAttempt(problem)
	a.Scorer, a.Settings.JudgeWeight = scorer, s.Settings.JudgeWeight
	defer a.beginQuestion()()
	start := time.Now()

	chains = slices.Clone(chains)
	for i, c := range chains {
		chains[i].Steps, chains[i].Weight = slices.Clone(c.Steps), nil
		for t := range c.Steps {
			chains[i].Steps[t].C, chains[i].Steps[t].B = nil, nil
		}
	}
	if err := a.rateWhole(ctx, chains); err != nil {
		return nil, a.cost, err
	}
	a.cost.Seconds = time.Since(start).Seconds()
	return chains, a.cost, nil
}
