package search

import "context"

// voteOfSamples is self-consistency, and with a scorer the weighted vote and best-of-n.
func (a *attempt) voteOfSamples(ctx context.Context) (Result, error) {
	return a.sampleAndVote(ctx, a.Settings.Samples)
}

// voteOfPrompts draws one chain after each prompt. At temperature 0 that is
// greedy decoding, and with a prompt for each language it is CLSP.
func (a *attempt) voteOfPrompts(ctx context.Context) (Result, error) {
	a.Settings.FullVote = a.Settings.FullVote || !a.Settings.Method.Uses("full_vote")
	return a.sampleAndVote(ctx, 1)
}

func (a *attempt) sampleAndVote(ctx context.Context, samples int) (Result, error) {
	prompts := len(a.problem.Prompts)
	draws := make([]draw, samples*prompts)
	for i := range draws { // the prompts take turns
		draws[i] = draw{parent: i % prompts, rollout: i / prompts}
	}
	g := a.growFrom(a.Earlier)
	result, err := a.voteInWaves(ctx, len(draws), func(from, to int) ([]Chain, error) {
		return g.wave(from, to, func(from, to int) ([]Chain, error) { return a.sampleFromPrompts(ctx, draws[from:to]) })
	})
	a.cost.ChargedTokens += g.correction()
	return result, err
}

// voteInWaves holds a vote of at most n chains, of which wave supplies some at a time.
// Each wave is the fewest that could decide the vote, so none is drawn in vain.
func (a *attempt) voteInWaves(ctx context.Context, n int, wave func(from, to int) ([]Chain, error)) (Result, error) {
	var t tally
	for from := 0; ; {
		to := from + t.needs(a.Settings, n-from, 1)
		if a.Settings.Method.Uses("margin") {
			to = from + a.needsForMargin(&t, n-from)
		}
		if to == from {
			return t.result(), nil
		}
		chains, err := wave(from, to)
		if err != nil {
			return Result{}, err
		}
		if err := a.castEach(ctx, &t, chains); err != nil {
			return Result{}, err
		}
		for i := range chains {
			chains[i].Reading = Reading{} // which the result has
		}
		a.observe(place{}, chains, chains)
		from = to
	}
}

// pickFromSamples lets each whole chain vote.
func (a *attempt) pickFromSamples(ctx context.Context, records []record) (Result, error) {
	var t tally
	for _, r := range records {
		if err := a.castEach(ctx, &t, r.whole); err != nil {
			return Result{}, err
		}
	}
	return t.result(), nil
}
