package search

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/stepbeam/stepbeam/internal/backend/tenancy"
)

// Assess asks the judge about every step of some chains for a problem, as a search would have, and
// returns them in order with its verdicts and their scores. Equal starts of chains are judged once.
// A chain that outgrows the judge's context comes back cut off. It needs no [Problem.Read].
func (s Solver) Assess(ctx context.Context, problem Problem, chains []Chain) ([]Chain, Cost, error) {
	if problem.Judge == nil {
		return nil, Cost{}, errors.New("the problem has no Judge")
	}
	if s.Judge == nil && s.Generator == nil {
		return nil, Cost{}, errors.New("the solver has neither a Judge nor a Generator")
	}
	a := s.newAttempt(problem)
	ctx, end := tenancy.Ask(ctx)
	defer end()
	defer a.judgeScope.Close()
	start := time.Now()

	chains = slices.Clone(chains)
	longest := 0
	for i, c := range chains {
		chains[i].Steps = make([]Step, len(c.Steps))
		for t, step := range c.Steps {
			step.C, step.B = nil, nil
			chains[i].Steps[t] = step
		}
		longest = max(longest, len(c.Steps))
	}
	for t := range longest {
		starts := make([]Chain, len(chains)) // they share their steps with the chains, which so get the verdicts
		for i, c := range chains {
			starts[i] = Chain{Start: c.Start, Steps: c.Steps[:min(t+1, len(c.Steps))], CutOff: c.CutOff, inherited: t}
		}
		if err := a.askJudge(ctx, starts, place{}, a.sharedJudgeScope); err != nil {
			return nil, a.cost, err
		}
		for i, c := range starts {
			if c.CutOff {
				chains[i].Finished, chains[i].CutOff = false, true
			}
		}
	}
	for i, c := range chains {
		chains[i].Score = c.ScoreWith(a.Settings.JudgeWeight)
	}
	a.cost.Seconds = time.Since(start).Seconds()
	return chains, a.cost, nil
}
