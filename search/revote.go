package search

import (
	"context"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
)

// Draws are the tokens of a whole sampled chain, from which the cost of a vote among only some chains follows.
type Draws struct {
	Prompt int      `json:"prompt"` // the prompt's tokens after its examples
	Tokens []string `json:"tokens"`
}

func (a *attempt) drawsOf(rollout engine.Rollout, usage engine.Usage) *Draws {
	if !a.method.Grows {
		return nil
	}
	draws := &Draws{Prompt: usage.Prompt - usage.Preamble, Tokens: []string{}}
	for _, piece := range rollout.Pieces {
		draws.Tokens = append(draws.Tokens, piece.Text)
	}
	return draws
}

// ReplayVote holds a vote of whole samples again, with no model, as if it drew these samples
// in this order. They must have their readings and their scores. The result has only those that the vote needed.
//
// Its cost is what such a vote is charged for its [Chain.Draws]: the prompt, and in each wave
// every distinct start of a chain. The examples and seconds are left out.
func ReplayVote(ctx context.Context, problem Problem, settings Settings, samples []Chain) (Result, error) {
	result, _, err := ReplayWaves(ctx, problem, settings, samples)
	return result, err
}

// ReplayWaves is [ReplayVote], and also returns the samples that the vote would have drawn together, in turn.
func ReplayWaves(ctx context.Context, problem Problem, settings Settings, samples []Chain) (_ Result, waves [][]Chain, _ error) {
	a, err := Solver{Settings: settings}.attempt(problem)
	if err != nil {
		return Result{}, nil, err
	}
	a.Scorer = nil // the samples have their scores
	for _, c := range samples {
		a.readings[c.readingKey()] = c.Reading
	}
	result, err := a.voteInWaves(ctx, min(len(samples), settings.Samples), func(from, to int) ([]Chain, error) {
		a.cost.addWave(samples[from:to])
		waves = append(waves, samples[from:to])
		return slices.Clone(samples[from:to]), nil
	})
	result.Cost = a.cost
	return result, waves, err
}

// addWave adds the cost of chains that are sampled together.
func (c *Cost) addWave(chains []Chain) {
	rows, prompt := map[prefix]bool{}, 0
	for _, chain := range chains {
		if chain.Draws == nil {
			continue
		}
		tokens := chain.Draws.Tokens
		prompt, c.GeneratedTokens = chain.Draws.Prompt, c.GeneratedTokens+len(tokens)
		var p prefix
		for _, token := range tokens[:max(0, len(tokens)-1)] { // nothing is drawn after the last
			p = p.thenBytes(token).then(-1) // which no byte is, so that tokens that divide a text otherwise differ
			rows[p] = true
		}
	}
	if c.ChargedTokens > 0 { // an earlier wave left the prompt, but not its logits
		prompt = min(prompt, 1)
	}
	c.ChargedTokens += prompt + len(rows)
	c.ComputedTokens = c.ChargedTokens
}
