package search

import (
	"context"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// A Recording is what is kept of a Solve.
type Recording struct {
	Rounds []Round // as [Solver.Observe] saw them
	// Chains, its [Result.Chains], keep their readings. [Problem.Read] reads any others.
	Chains []Chain
	// OtherScorer is whether it had a [Solver.Scorer]. Its chains then keep their scores.
	OtherScorer bool
}

// keepReadings spares a recording's finished chains from being read again.
func (a *attempt) keepReadings(recording Recording) {
	for _, c := range recording.Chains {
		if c.Finished {
			a.readings[c.readingKey()] = c.Reading
		}
	}
}

// Replay picks an answer from the recording of a Solve, with no model and
// at no cost. The settings are that Solve's, though their Pick may differ.
// The problem needs no prompts.
//
// [Problem.Choose] is not used. Every search in the rounds counts.
// In a vote, a chain that was never completed stays unfinished. For [Best], one that
// was completed for a vote is not a beam. With no rounds, the status is [TooLong].
func Replay(ctx context.Context, problem Problem, settings Settings, recording Recording) (Result, error) {
	a, err := Solver{Settings: settings}.attempt(problem)
	if err != nil {
		return Result{}, err
	}
	if len(recording.Rounds) == 0 {
		return Result{Status: TooLong, Chains: []Chain{}}, nil
	}
	a.problem.Choose = nil
	// Trust depends on how answers are read, and needs no model. Any other scorer's scores stand.
	if _, trusts := a.Scorer.(Trust); !trusts || recording.OtherScorer {
		a.Scorer = nil
	}
	a.keepReadings(recording)
	searches, err := rebuild(recording.Rounds, settings.MaxSteps)
	if err != nil {
		return Result{}, err
	}

	if a.method.pick == nil {
		return a.pickFromSamples(ctx, searches)
	}
	return a.method.pick(a, ctx, searches)
}

// A record is what the rounds tell of one search, or of a baseline.
type record struct {
	outcome
	closed []Chain // programs that ended at the step limit
	whole  []Chain // samples, or completions
}

// rebuild gives the candidates their parents' steps, and retraces each search.
func rebuild(rounds []Round, maxSteps int) ([]record, error) {
	var searches []record
	steps := map[int][]Step{0: nil} // by ID
	for r, round := range rounds {
		if r == 0 || round.Search != rounds[r-1].Search {
			searches = append(searches, record{})
		}
		candidates := slices.Clone(round.Candidates)
		for i, c := range candidates {
			inherited, ok := steps[c.Parent]
			if !ok {
				return nil, badinput.Errorf("chain %d extends chain %d, which is in no earlier round", c.ID, c.Parent)
			}
			steps[c.ID] = append(append([]Step{}, inherited...), c.Steps...)
			candidates[i].Steps, candidates[i].Reading, candidates[i].Draws = steps[c.ID], Reading{}, nil
		}

		switch s := &searches[len(searches)-1]; {
		case round.Step == 0:
			s.whole = append(s.whole, candidates...)
		case round.Step > maxSteps:
			s.closed = candidates
		default:
			pool := poolOf(candidates, s.beams)
			kept, err := find(pool, round.Kept)
			if err != nil {
				return nil, err
			}
			s.advance(candidates, pool, kept)
		}
	}
	return searches, nil
}

// find returns the members of a pool with the given IDs, in that order.
func find(pool []Chain, ids []int) (found []Chain, err error) {
	byID := map[int]Chain{}
	for _, c := range pool {
		byID[c.ID] = c
	}
	for _, id := range ids {
		c, ok := byID[id]
		if !ok {
			return nil, badinput.Errorf("a round keeps chain %d, which is not in its pool", id)
		}
		found = append(found, c)
	}
	return found, nil
}
