package search

import (
	"context"
	"slices"
	"sync"

	"github.com/stepbeam/stepbeam/engine"
)

// A chargedModel makes each call part of an attempt's question, and adds it to the attempt's [Cost].
type chargedModel struct {
	model   engine.Model
	attempt *attempt
	judges  bool

	charging sync.Mutex // a scorer may call the judge from several goroutines
	ledger   ledger
}

func (m *chargedModel) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	requests = slices.Clone(requests)
	for i, r := range requests {
		requests[i].Scope = m.attempt.question.Adopt(r.Scope)
	}
	results, err := m.model.Sample(ctx, requests)
	m.charging.Lock()
	defer m.charging.Unlock()
	var needs []need
	for i, result := range results {
		if m.attempt.cost.addUsage(result.Usage); result.Err == nil {
			needs = append(needs, needsOf(requests[i].Scope, requests[i].Prompt, result)...)
		}
	}
	m.attempt.cost.ChargedTokens += m.ledger.charge(needs)
	return results, err
}

func (m *chargedModel) Score(ctx context.Context, requests []engine.ScoreRequest) ([]engine.ScoreResult, error) {
	requests = slices.Clone(requests)
	for i, r := range requests {
		requests[i].Scope = m.attempt.question.Adopt(r.Scope)
	}
	results, err := m.model.Score(ctx, requests)
	m.charging.Lock()
	defer m.charging.Unlock()
	var needs []need
	for i, result := range results {
		if m.attempt.cost.addUsage(result.Usage); result.Err != nil {
			continue
		} else if m.judges {
			m.attempt.cost.JudgeTokens += result.Usage.Prompt - result.Usage.Preamble
		}
		needs = append(needs, needsOf(requests[i].Scope, requests[i].Prompt, engine.SampleResult{Usage: result.Usage, Paths: result.Paths})...)
	}
	m.attempt.cost.ChargedTokens += m.ledger.charge(needs)
	return results, err
}

func (m *chargedModel) States(ctx context.Context, requests []engine.StateRequest) ([]engine.StateResult, error) {
	reader, ok := m.model.(engine.StateReader)
	if !ok {
		return nil, engine.ErrNoStates
	}
	for i, r := range requests {
		requests[i].Scope = m.attempt.question.Adopt(r.Scope)
	}
	results, err := reader.States(ctx, requests)
	m.charging.Lock()
	defer m.charging.Unlock()
	var needs []need
	for i, result := range results {
		if m.attempt.cost.addUsage(result.Usage); result.Err == nil {
			needs = append(needs, needsOf(requests[i].Scope, requests[i].Prompt, engine.SampleResult{Usage: result.Usage, Paths: result.Paths})...)
		}
	}
	m.attempt.cost.ChargedTokens += m.ledger.charge(needs)
	return results, err
}

// needsOf goes by a result's tokens, or by its texts if the model, like a server, reports none.
func needsOf(scope *engine.Scope, prompt engine.Prompt, result engine.SampleResult) (needs []need) {
	if len(result.Paths) == 0 {
		return needsOfText(scope, prompt, result.Usage, result.Rollouts)
	}
	for _, path := range result.Paths {
		var p prefix
		for i, token := range path.Tokens {
			if p = p.then(token); i >= path.Preamble {
				needs = append(needs, need{scope: scope, prefix: p, rows: 1, logits: i >= path.Prompt-1})
			}
		}
	}
	return needs
}

// needsOfText spreads a prompt's tokens evenly over its bytes, since where they divide is unknown.
func needsOfText(scope *engine.Scope, prompt engine.Prompt, usage engine.Usage, rollouts []engine.Rollout) (needs []need) {
	var p prefix
	// write adds a text whose last byte ends a row that predicts, after so many other rows.
	write := func(text string, others int) {
		for i := range len(text) {
			p = p.then(int32(text[i]))
			if i == len(text)-1 {
				needs = append(needs, need{scope: scope, prefix: p, rows: 1, logits: true})
			} else {
				needs = append(needs, need{scope: scope, prefix: p, rows: float64(others) / float64(len(text)-1)})
			}
		}
	}
	preamble := engine.Prompt{Parts: prompt.Parts[:prompt.Preamble]}.String()
	p = p.thenBytes(preamble)
	write(prompt.String()[len(preamble):], max(0, usage.Prompt-usage.Preamble-1))
	start := p
	for _, rollout := range rollouts {
		p = start
		for i, piece := range rollout.Pieces {
			if i < len(rollout.Pieces)-1 || rollout.End == engine.EndOfText { // nothing is drawn after the last draw
				write(piece.Text[min(len(piece.Text), max(0, -piece.Offset)):], 0)
			}
		}
	}
	return needs
}
