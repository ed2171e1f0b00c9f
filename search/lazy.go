package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
)

// A bound this close to a score counts as a tie with it, since exp and log round.
const boundSlack = 1e-9

// judgeLazily judges in at most two calls, so that batches stay full: first the
// favourites, and then whatever could still beat them. Each candidate that is
// left has a bound under k known scores, so choosing by rank cannot keep it.
// The parents' verdict questions stay cached meanwhile, so where rows are evicted this can cost more than it saves.
func (a *attempt) judgeLazily(ctx context.Context, candidates, beams []Chain, at place) error {
	s := a.Settings
	if !slices.ContainsFunc(candidates, Chain.awaitsVerdict) {
		return nil
	}
	if at.step > 1 { // a first step may repeat one of the search before
		a.lazyScopes.keepOnly(parentsAwaited(candidates))
	}

	var needed []string
	for _, wave := range []func([]Chain, place) []Chain{s.favourites, s.contenders} {
		chosen, _ := partition(wave(poolOf(candidates, beams), at), Chain.awaitsVerdict)
		if len(chosen) == 0 {
			continue
		}
		scopes := map[string]*engine.Scope{} // by text: equal prompts share their last row only within a call
		for _, c := range chosen {
			scopes[c.Text()], needed = a.lazyScopes.of(c.Text()), append(needed, c.Text())
		}
		if err := a.rateLastSteps(ctx, candidates, at, func(c Chain) *engine.Scope { return scopes[c.Text()] }); err != nil {
			return err
		}
	}
	a.lazyScopes.keepOnly(append(needed, parentsAwaited(candidates)...))

	for i, c := range candidates {
		if c.awaitsVerdict() {
			candidates[i].Score, candidates[i].ScoreIsBound = s.bound(c), true
		}
	}
	return nil
}

// favourites returns the k best of a pool by their bounds, and the finished
// chains, which a pick may fall back on even if they are pruned.
func (s Settings) favourites(pool []Chain, at place) []Chain {
	drawn := s.beamTemperatureAt(at.step) >= coldest
	votes := s.Pick != Best && at.step == s.MaxSteps
	recurs := s.Searches > 1 && at.step == 1 // skipping a first step would drop rows that a later search reuses
	if drawn || votes || recurs || len(pool) <= s.Beams {
		return pool
	}
	slices.SortStableFunc(pool, func(a, b Chain) int { return cmp.Compare(s.bound(b), s.bound(a)) })
	finished, _ := partition(pool[s.Beams:], Chain.finished)
	return append(pool[:s.Beams], finished...)
}

// contenders returns the members of a pool whose scores can still matter, once
// the favourites are judged.
func (s Settings) contenders(pool []Chain, _ place) []Chain {
	_, known := partition(pool, Chain.awaitsVerdict)
	if len(known) < s.Beams { // some were too long for the judge
		return pool
	}
	slices.SortStableFunc(known, byScore)
	leaders := known[:s.Beams]
	// Only open chains await a verdict now, so with an open leader the search goes on.
	// Without one this may be the last pool, all of which votes.
	if s.Pick != Best && !slices.ContainsFunc(leaders, Chain.open) {
		return pool
	}
	inReach, _ := partition(pool, func(c Chain) bool { return s.bound(c)+boundSlack >= leaders[s.Beams-1].Score })
	return inReach
}

// bound returns the most that a chain's score can come to: the score itself, or that with C = 1.
func (s Settings) bound(c Chain) float64 {
	if !c.awaitsVerdict() {
		return c.Score
	}
	steps := slices.Clone(c.Steps)
	steps[len(steps)-1].C = new(1.0)
	return score(steps, s.JudgeWeight)
}
