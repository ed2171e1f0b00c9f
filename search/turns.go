package search

import (
	"context"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// promptOf returns what a chain's text follows.
func (a *attempt) promptOf(c Chain) engine.Prompt {
	if a.problem.Prelude != nil {
		return a.problem.Prelude.Then(c.Start, c.Prelude)
	}
	return a.problem.Prompts[c.Start]
}

// sampleFromPrompts returns a whole chain for each draw, whose parent is the index of a prompt.
func (a *attempt) sampleFromPrompts(ctx context.Context, draws []draw) ([]Chain, error) {
	if a.problem.Prelude == nil {
		return a.sample(ctx, a.roots(), draws, place{}, wholeChain)
	}
	roots, err := a.takeFirstTurn(ctx, draws)
	if err != nil {
		return nil, err
	}
	var chains []Chain
	draws = slices.DeleteFunc(slices.Clone(draws), func(d draw) bool {
		root := roots[d.parent]
		if root.CutOff {
			root.ID = a.nextID()
			chains = append(chains, root)
		}
		return root.CutOff || strings.TrimSpace(root.Prelude) == ""
	})
	whole, err := a.sample(ctx, roots, draws, place{}, wholeChain)
	return append(whole, chains...), err
}

// takeFirstTurn returns the roots, with a prelude in those that the draws start from.
// It stays cached in the generator's scope, for the turn that continues it.
func (a *attempt) takeFirstTurn(ctx context.Context, draws []draw) ([]Chain, error) {
	requests := make([]engine.SampleRequest, len(draws))
	for i, d := range draws {
		requests[i] = engine.SampleRequest{
			Prompt: a.problem.Prompts[d.parent], Scope: &a.generatorScope, Seeds: []uint64{a.seed(place{}, "prelude", d.parent)},
			Sampling: a.Settings.sampling(), MaxTokens: a.Settings.MaxTokens, Stop: a.problem.endOfPrelude,
		}
	}
	results, err := a.Generator.Sample(ctx, requests)
	if err != nil {
		return nil, err
	}
	roots := a.roots()
	for i, result := range results {
		root := &roots[draws[i].parent]
		replies, err := a.rolloutsOf(result, *root, 1)
		if err != nil {
			return nil, err
		}
		root.Prelude, root.CutOff, root.Count, root.Steps = replies[0].Text, replies[0].End == engine.CutOff, 1, []Step{}
	}
	return roots, nil
}

// endOfPrelude is the [Prelude]'s own rule, and also ends a reply that has begun to repeat itself.
func (p Problem) endOfPrelude(text string) (cut int, stop bool) {
	if p.Prelude.Stop != nil {
		if cut, stop = p.Prelude.Stop(text); stop {
			return cut, true
		}
	}
	return len(text), repeats(text)
}
