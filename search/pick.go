package search

import (
	"context"
	"slices"
)

// searchAndPick runs beam searches, and takes an answer from them by [Settings.Pick].
func (a *attempt) searchAndPick(ctx context.Context) (Result, error) {
	if a.Settings.Pick == Best {
		return a.bestOfSearches(ctx)
	}
	return a.voteOfSearches(ctx)
}

// bestOfSearches runs every search, and picks the best chain of them all.
func (a *attempt) bestOfSearches(ctx context.Context) (Result, error) {
	var beams, finished []Chain
	for search := range a.Settings.Searches {
		o, err := a.beamSearch(ctx, search)
		if err != nil {
			return Result{}, err
		}
		if o.beams, err = a.close(ctx, o.beams, search); err != nil {
			return Result{}, err
		}
		beams, finished = append(beams, o.beams...), append(finished, o.finished...)
	}
	return a.best(ctx, beams, finished)
}

// best picks the best finished beam that gives an answer. If none does, it
// falls back on the finished chains that were pruned or displaced.
func (a *attempt) best(ctx context.Context, beams, finished []Chain) (Result, error) {
	var t tally
	beams = slices.CompactFunc(beams, func(a, b Chain) bool { return a.ID == b.ID }) // several particles may be one chain
	if err := a.cast(ctx, &t, beams); err != nil || len(t.groups) > 0 {
		return t.result(), err
	}
	_, pruned := partition(finished, func(c Chain) bool {
		return slices.ContainsFunc(beams, func(beam Chain) bool { return beam.ID == c.ID })
	})
	err := a.cast(ctx, &t, pruned)
	return t.result(), err
}

// close lets the programs that are open at the step limit end without another
// step, since a closing line does not count as one. Prose can end so only if it has a thought.
func (a *attempt) close(ctx context.Context, beams []Chain, search int) ([]Chain, error) {
	open, _ := partition(beams, Chain.open)
	at := place{search: search, step: a.Settings.MaxSteps + 1}
	var candidates []Chain
	var err error
	if a.problem.Style == CoT {
		candidates, err = a.concludeThoughts(ctx, open)
	} else {
		candidates, err = a.extend(ctx, open, a.Settings.Rollouts, at, oneStep)
	}
	if len(candidates) == 0 || err != nil {
		return beams, err
	}
	closed, _ := partition(merge(candidates), func(c Chain) bool { return c.Finished && len(c.Steps) == c.inherited })
	beams = withEndings(beams, closed)
	a.observe(at, closed, beams)
	return beams, nil
}

// voteOfSearches lets the last pool of one search after another vote, until the vote is decided.
func (a *attempt) voteOfSearches(ctx context.Context) (Result, error) {
	var t tally
	s := a.Settings
	most := s.largestPool(len(a.problem.Prompts))
	for search := 0; t.needs(s, s.Searches-search, most) > 0; search++ {
		o, err := a.beamSearch(ctx, search)
		if err != nil {
			return Result{}, err
		}
		voters, err := a.complete(ctx, o.pool, search)
		if err != nil {
			return Result{}, err
		}
		if err := a.cast(ctx, &t, voters); err != nil {
			return Result{}, err
		}
	}
	return t.result(), nil
}

// complete ends the open chains of a pool without the judge.
func (a *attempt) complete(ctx context.Context, pool []Chain, search int) ([]Chain, error) {
	open, _ := partition(pool, Chain.open)
	if len(open) == 0 {
		return pool, nil
	}
	at := place{search: search}
	completed, err := a.extend(ctx, open, 1, at, wholeChain)
	if err != nil {
		return nil, err
	}
	completed = withEndings(open, completed)
	a.observe(at, completed, completed)
	return withEndings(pool, completed), nil
}

// withEndings replaces each chain by the first ending that extends it, if any, which keeps its count.
func withEndings(chains, endings []Chain) []Chain {
	byParent := map[int]Chain{}
	for _, ending := range slices.Backward(endings) {
		byParent[ending.Parent] = ending
	}
	chains = slices.Clone(chains)
	for i, c := range chains {
		if ending, ok := byParent[c.ID]; ok {
			ending.Count = c.Count
			chains[i] = ending
		}
	}
	return chains
}

// pickFromSearches picks as the searches did, from what they left.
func (a *attempt) pickFromSearches(ctx context.Context, searches []record) (Result, error) {
	var t tally
	var beams, finished []Chain
	for _, s := range searches {
		if a.Settings.Pick == Best {
			beams, finished = append(beams, withEndings(s.beams, s.closed)...), append(finished, s.finished...)
		} else if err := a.cast(ctx, &t, withEndings(s.pool, slices.Concat(s.whole, s.closed))); err != nil {
			return Result{}, err
		}
	}
	if a.Settings.Pick == Best {
		return a.best(ctx, beams, finished)
	}
	return t.result(), nil
}

// weightInPool is what a candidate of a beam search counts for.
func (s Settings) weightInPool(c Chain) float64 {
	if s.Pick == Best {
		return 0 // every answer ties, so the score decides
	}
	weight := 1.0
	if s.BeamTemperature > 0 {
		weight = float64(c.Count)
	}
	if s.Pick == Weighted {
		weight *= c.Score
	}
	return weight
}
