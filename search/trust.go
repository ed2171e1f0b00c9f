package search

import (
	"math"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// These were fitted to GSM8K's training questions; docs/frugal.md gives the method.
const (
	wordWeight  = 0.25 // of a token's log-probability, where it is no figure
	faultFactor = 0.6  // for each miscalculation and for an implausible answer
	trustRoot   = 6
)

// certainty multiplies the model's own probabilities of a step's pieces.
// Wording may vary freely, so it counts for less than the digits and operators.
func certainty(pieces []engine.Piece) float64 {
	var sum float64
	for _, piece := range pieces {
		if strings.ContainsAny(piece.Text, "0123456789+-*/") {
			sum += piece.RawLogProb
		} else {
			sum += wordWeight * piece.RawLogProb
		}
	}
	return math.Exp(sum)
}

// Trust is the score that [Frugal] gives a chain that has been read. It needs no model.
// Unlike E it is no mean, so each doubtful figure lowers it however many sure ones there are.
func (p Problem) Trust(c Chain) float64 {
	trust := p.Soundness(c)
	for _, step := range c.Steps {
		trust *= math.Pow(step.Certainty, 1.0/trustRoot)
	}
	return trust
}

// Soundness is the factor of [Problem.Trust] that comes from checking the chain's text and answer: 1 if they show no fault.
func (p Problem) Soundness(c Chain) float64 {
	faults := 0.0
	for _, step := range c.Steps {
		if step.Miscalculated != "" || p.miscalculates(step) {
			faults++
		}
	}
	if c.Answer != "" && p.Plausible != nil && !p.Plausible(c.Answer) {
		faults++
	}
	return math.Pow(faultFactor, faults)
}

func (p Problem) miscalculates(step Step) bool {
	return p.Correct != nil && p.Correct(step.Text) != step.Text
}

// loops reports whether prose has just written the same lines three times in a row. A program
// may well repeat a statement, and prose a line of one word, such as a fence.
func (p Problem) loops(steps []Step) bool {
	n := len(steps)
	if p.Style != CoT || len(strings.Fields(steps[n-1].Text)) <= 1 {
		return false
	}
	for period := 1; 3*period <= n; period++ {
		if slices.EqualFunc(steps[n-3*period:n-period], steps[n-2*period:], func(a, b Step) bool { return a.Text == b.Text }) {
			return true
		}
	}
	return false
}

func (p Problem) endsInAFault(steps []Step) bool {
	return len(steps) > 0 && (p.miscalculates(steps[len(steps)-1]) || p.loops(steps))
}
