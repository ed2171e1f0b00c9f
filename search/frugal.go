package search

import (
	"context"
	"slices"
)

// Where no answer of several chains reaches this trust, further chains seldom help.
// It was fitted as the weights of [Problem.Trust] were.
const hopeless = 0.15

// Trust falls with length, so it cannot call a chain of more steps than this hopeless.
const longestHopeless = 20

// wave is how many chains [Frugal] draws at once. Only chains that grow together
// share the rows of their common start, which is short in prose and long in programs.
func (s Style) wave() int {
	if s == CoT {
		return 1
	}
	return 3
}

// frugalVote draws corrected chains, the first for each prompt at temperature 0. They are
// rated and vote, each with the square of its score, until an answer leads by [Settings.Margin].
// Abandoning a chain that falls far behind the best would save too few rows before accuracy falls.
func (a *attempt) frugalVote(ctx context.Context) (Result, error) {
	left := a.roots()
	for i := range left {
		left[i].greedy = true
	}
	if a.Settings.Temperature > 0 { // or further chains would be the same
		left = append(left, slices.Repeat(a.roots(), a.Settings.Samples-1)...)
	}
	var t tally
	for wave := range slices.Chunk(left, a.problem.Style.wave()) {
		chains, err := a.correctedChains(ctx, wave)
		if err != nil {
			return Result{}, err
		}
		if err := a.castEach(ctx, &t, chains); err != nil {
			return Result{}, err
		}
		a.observe(place{}, chains, chains)
		if !a.Settings.FullVote && t.isEnough(a.Settings.Margin) {
			break
		}
	}
	return t.result(), nil
}

// isEnough reports whether an answer leads by a margin, or several chains have given only hopeless ones.
func (t *tally) isEnough(margin float64) bool {
	if len(t.groups) == 0 {
		return false
	}
	long := slices.ContainsFunc(t.chains, func(c Chain) bool { return !c.CutOff && len(c.Steps) > longestHopeless })
	givesUp := len(t.chains) > 1 && !long && !slices.ContainsFunc(t.groups, func(p *answerGroup) bool { return p.score >= hopeless })
	return t.lead() >= margin || givesUp
}

// correctedChains returns a whole chain from each root, unless the model writes nothing.
// After a miscalculated step, the model goes on from the true result.
func (a *attempt) correctedChains(ctx context.Context, open []Chain) (whole []Chain, _ error) {
	for len(open) > 0 {
		a.calls++
		children, err := a.extend(ctx, open, 1, place{step: a.calls}, firstFault)
		if err != nil {
			return nil, err
		}
		open = nil
		for _, c := range children {
			if c = a.problem.corrected(c); c.open() {
				open = append(open, c)
			} else {
				c.Parent, c.inherited = 0, 0 // its earlier parts are in no round
				whole = append(whole, c)
			}
		}
	}
	return whole, nil
}

// corrected puts a chain's new last step right.
func (p Problem) corrected(c Chain) Chain {
	if c.CutOff || len(c.Steps) == c.inherited {
		return c
	}
	if last := &c.Steps[len(c.Steps)-1]; p.miscalculates(last.Text) {
		last.Text, last.Miscalculated = p.Correct(last.Text), last.Text
	}
	return c
}
