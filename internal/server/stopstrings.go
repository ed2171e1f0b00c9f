package server

import (
	"context"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

// stopStringModel is the generator of one open search. A search deals in whole lines, but a client's stop
// string may lie within one or span two, and its text must end exactly where the model's did. So
// stopStringModel reports a stop string as the end of the model's text, and remembers how each text ended.
type stopStringModel struct {
	engine.Model
	wording
	endings map[ending]string
	// growing, if not nil, is shown a chain's text after each token. The engine waits for it.
	growing func(text string)
}

// An ending names a chain by what a search keeps of it: not the blank lines and marks at its end.
type ending struct {
	text   string
	cutOff bool
}

func endingOf(text string, cutOff bool) ending {
	return ending{strings.TrimSpace(thought.Unmarked(text)), cutOff}
}

// textOf returns a chain as the model wrote it, up to any stop string.
func (v *stopStringModel) textOf(c search.Chain) string {
	if text, ok := v.endings[endingOf(c.Text(), c.CutOff)]; ok && (c.Finished || c.CutOff) {
		return text
	}
	return c.Text()
}

// written returns the chain that a request extends, which a search appends to the prompt as one part.
func written(r engine.SampleRequest) string { return r.Prompt.Parts[len(r.Prompt.Parts)-1].Text }

func (v *stopStringModel) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	requests = slices.Clone(requests)
	for i, r := range requests {
		requests[i].Stop = v.stopRule(written(r), r.Stop)
	}
	results, err := v.Model.Sample(ctx, requests)
	for i, result := range results {
		for j := range result.Rollouts {
			v.end(written(requests[i]), &result.Rollouts[j])
		}
	}
	return results, err
}

// stopRule adds the stop strings to a search's rule. It keeps the one that it finds, for end to see.
func (v *stopStringModel) stopRule(before string, step engine.StopRule) engine.StopRule {
	return func(text string) (int, bool) {
		whole := before + text
		if v.growing != nil {
			v.growing(whole)
		}
		cut, stepEnds := step(text)
		if from, to, found := v.findStop(whole); found && (!stepEnds || from < len(before)+cut) {
			return max(0, to-len(before)), true
		}
		return cut, stepEnds
	}
}

func (v *stopStringModel) end(before string, r *engine.Rollout) {
	whole := before + r.Text
	length, _, found := v.findStop(whole)
	if found {
		r.Text, r.End = r.Text[:max(0, length-len(before))], engine.EndOfText
		r.Pieces = slices.DeleteFunc(r.Pieces, func(p engine.Piece) bool { return max(0, p.Offset) >= len(r.Text) })
	}
	if r.End != engine.Stopped {
		v.endings[endingOf(before+r.Text, r.End == engine.CutOff)] = whole[:length]
	}
}
