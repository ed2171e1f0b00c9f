package search

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// Whether a verdict starts with a space depends on the prompt's last character, so both count.
var verdictLabels = []string{"A", " A", "B", " B"}

// judge sets C for the candidates' new steps, and with it their scores. The
// beams are those that they extend or compete with.
func (a *attempt) judge(ctx context.Context, candidates, beams []Chain, at place) error {
	if a.Settings.LazyJudge {
		return a.judgeLazily(ctx, candidates, beams, at)
	}
	return a.askJudge(ctx, candidates, at, a.sharedJudgeScope)
}

func (a *attempt) sharedJudgeScope(Chain) *engine.Scope { return &a.judgeScope }

// askJudge gets verdicts in one call, for the candidates that await one and to which
// scopeOf gives a scope. A candidate too long for the judge is cut off.
func (a *attempt) askJudge(ctx context.Context, candidates []Chain, at place, scopeOf func(Chain) *engine.Scope) error {
	type step struct {
		start, parent int
		text          string
	}
	var requests []engine.ScoreRequest
	var judged [][]*Chain // by request; a step may come both with and without the end of text
	index := map[step]int{}
	for i, c := range candidates {
		scope := scopeOf(c)
		if !c.awaitsVerdict() || scope == nil {
			continue
		}
		c.Closing = "" // the verdict is on the step before it
		key := step{c.Start, c.Parent, c.Text()}
		if _, seen := index[key]; !seen {
			prompt, err := a.problem.Judge(c)
			if err != nil {
				return err
			}
			index[key], judged = len(requests), append(judged, nil)
			requests = append(requests, engine.ScoreRequest{Prompt: trimSpaces(prompt), Scope: scope, Labels: verdictLabels, SumsSpellings: true})
		}
		judged[index[key]] = append(judged[index[key]], &candidates[i])
	}
	results, err := a.Judge.Score(ctx, requests)
	if err != nil {
		return err
	}

	for i, result := range results {
		a.cost.addUsage(result.Usage)
		if result.Err == nil {
			a.cost.JudgeTokens += result.Usage.Prompt - result.Usage.Preamble
		} else if !tooLong(result.Err) {
			return result.Err
		}
		for _, c := range judged[i] {
			c.takeVerdict(result, a.Settings.JudgeWeight)
		}
	}
	if len(results) > 0 && at == (place{search: 0, step: 1}) && len(poolOf(candidates, nil)) == 0 {
		return results[0].Err // where nothing fits from the very start, it is the question that is too long
	}
	return nil
}

func (c *Chain) takeVerdict(result engine.ScoreResult, judgeWeight float64) {
	if result.Err != nil {
		c.Finished, c.CutOff = false, true
		return
	}
	last, logs := &c.Steps[len(c.Steps)-1], result.LogProbs
	last.C = new(min(1, math.Exp(logs[0])+math.Exp(logs[1]))) // rounding could pass 1, which bounds rely on
	last.B = new(math.Exp(logs[2]) + math.Exp(logs[3]))
	c.Score = c.ScoreWith(judgeWeight)
}

// trimSpaces removes a prompt's trailing spaces. Tokenizers attach a space to
// the word after it, so a model seldom sees a verdict follow a lone one.
func trimSpaces(prompt engine.Prompt) engine.Prompt {
	prompt.Parts = slices.Clone(prompt.Parts)
	for i, part := range slices.Backward(prompt.Parts) {
		if prompt.Parts[i].Text = strings.TrimRight(part.Text, " "); prompt.Parts[i].Text != "" {
			break
		}
	}
	return prompt
}
