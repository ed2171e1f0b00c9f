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
			Sampling: a.Settings.sampling(), MaxTokens: a.Settings.MaxTokens, Stop: a.problem.Prelude.Stop,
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

// A line that only states an answer has at most this many tokens, in any script.
const maxAnswerTokens = 128

// askForAnswers closes each chain that ended with no answer to read: it
// writes the marker, and lets the model complete that line at temperature 0.
func (a *attempt) askForAnswers(ctx context.Context, chains []Chain) error {
	p := a.problem
	var silent []*Chain
	var requests []engine.SampleRequest
	for i, c := range chains {
		if p.Markers == nil || !c.Finished {
			continue
		}
		if reading, err := p.Read(ctx, c); err != nil {
			return err
		} else if reading.Answer != "" {
			continue
		}
		// In the generator's scope, the request would evict what the other chains go on from.
		silent, requests = append(silent, &chains[i]), append(requests, engine.SampleRequest{
			Prompt: a.promptOf(c).Append(c.Text() + p.Markers[c.Start]), Seeds: []uint64{0},
			MaxTokens: maxAnswerTokens, Stop: Problem{Style: CoT}.stopRule(Chain{}, oneStep),
		})
	}
	if len(requests) == 0 {
		return nil
	}
	results, err := a.Generator.Sample(ctx, requests)
	if err != nil {
		return err
	}
	for i, result := range results {
		switch c := silent[i]; {
		case result.Err != nil && !tooLong(result.Err):
			return result.Err
		case result.Err == nil && result.Rollouts[0].End != engine.CutOff: // half a number would be a wrong one
			c.Closing = p.Markers[c.Start] + strings.TrimSuffix(result.Rollouts[0].Text, "\n") + "\n"
		}
	}
	return nil
}
