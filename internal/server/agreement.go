package server

import (
	"maps"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/search"
)

// An agreement follows a single beam search, and finds the text that all its beams start with.
type agreement struct {
	votes bool           // among the last pool, which extends the beams of the step before
	beams map[int]string // by ID
	text  string
}

// after returns the agreed text, which only ever grows.
func (a *agreement) after(round search.Round) string {
	if round.Step == 0 { // the pool is being completed
		return a.text
	}
	texts := map[int]string{}
	for _, c := range round.Candidates {
		texts[c.ID] = a.beams[c.Parent] + c.Text()
	}
	before, beams := a.beams, map[int]string{}
	for _, id := range round.Kept {
		beams[id] = texts[id] + a.beams[id] // it is either new or old
	}
	if a.beams = beams; a.votes {
		beams = before
	}
	if len(beams) > 0 { // or all were cut off
		a.text = commonStart(slices.Collect(maps.Values(beams)))
	}
	return a.text
}

// honour keeps a result to the agreed text. Where no beam ends, a search falls back on a chain that it pruned, and a stream cannot.
func (a *agreement) honour(result search.Result) search.Result {
	agrees := func(c search.Chain) bool { return strings.HasPrefix(c.Text(), a.text) }
	if i := slices.IndexFunc(result.Chains, agrees); i >= 0 && !agrees(result.Chain) {
		result.Chain, result.Answer = result.Chains[i], result.Chains[i].Answer
		if !result.Chain.Finished {
			result.Status = search.CutOff
		} else if result.Answer == "" {
			result.Status = search.NoAnswer
		}
	}
	return result
}

// commonStart returns the whole characters that all of some texts start with.
func commonStart(texts []string) string {
	start := texts[0]
	for _, text := range texts[1:] {
		n := 0
		for n < len(start) && n < len(text) && start[n] == text[n] {
			n++
		}
		start = start[:n]
	}
	return strings.ToValidUTF8(start, "")
}
