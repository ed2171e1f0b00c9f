package search

import (
	"context"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend/tokenpath"
)

// A chargedModel adds each of one question's calls to its [Cost]. A model
// that reports no tokens, as a server does not, is charged by its texts.
type chargedModel struct {
	model  engine.Model
	cost   *Cost
	judges bool
	ledger ledger
}

func (m *chargedModel) Sample(ctx context.Context, requests []engine.SampleRequest) (results []engine.SampleResult, err error) {
	paths := tokenpath.Collect(ctx, func(ctx context.Context) { results, err = m.model.Sample(ctx, requests) })
	needs := needsOfTokens(paths)
	for i, result := range results {
		if m.cost.addUsage(result.Usage); len(paths) == 0 && result.Err == nil {
			needs = append(needs, needsOfText(requests[i].Scope, requests[i].Prompt, result.Usage, result.Rollouts)...)
		}
	}
	m.cost.ChargedTokens += m.ledger.charge(needs)
	return results, err
}

func (m *chargedModel) Score(ctx context.Context, requests []engine.ScoreRequest) (results []engine.ScoreResult, err error) {
	paths := tokenpath.Collect(ctx, func(ctx context.Context) { results, err = m.model.Score(ctx, requests) })
	needs := needsOfTokens(paths)
	for i, result := range results {
		if m.cost.addUsage(result.Usage); m.judges && result.Err == nil {
			m.cost.JudgeTokens += result.Usage.Prompt - result.Usage.Preamble
		}
		if len(paths) == 0 && result.Err == nil {
			needs = append(needs, needsOfText(requests[i].Scope, requests[i].Prompt, result.Usage, nil)...)
		}
	}
	m.cost.ChargedTokens += m.ledger.charge(needs)
	return results, err
}

func needsOfTokens(paths []tokenpath.Path) (needs []need) {
	for _, path := range paths {
		scope, _ := path.Scope.(*engine.Scope)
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
