package run

import (
	"fmt"

	"github.com/stepbeam/stepbeam/search"
)

// Past these, a result says more about the limits or the judge's prompt than about the method.
const (
	manyCutOff      = 0.1 // of the chains that ended
	littleLabelMass = 0.5 // on both labels together, on average
)

// Health counts the signs that a search did not work as meant.
type Health struct {
	Chains       int     `json:"chains"`                  // candidates that ended, in any way
	CutOff       int     `json:"cut_off"`                 // those of them that a limit ended
	LongThoughts int     `json:"long_thoughts,omitempty"` // those whose thought a limit ended, and that then gave an answer
	Loops        int     `json:"loops,omitempty"`         // those that were stopped in a loop, and then gave an answer
	Verdicts     int     `json:"verdicts"`                // steps judged
	LabelMass    float64 `json:"label_mass"`              // the sum over the verdicts of P(A) + P(B)
}

// Examine counts over one question's rounds and its result.
func Examine(rounds []search.Round, result search.Result) (h Health) {
	for _, round := range rounds {
		for _, c := range round.Candidates {
			if c.Finished || c.CutOff {
				h.Chains++
			}
			switch {
			case c.CutOff:
				h.CutOff++
			case c.Interrupted == search.Looped:
				h.Loops++
			case c.Interrupted == search.LongThought:
				h.LongThoughts++
			}
			for _, step := range c.Steps {
				if step.C != nil && step.B != nil { // a scorer without labels gives no B
					h.Verdicts++
					h.LabelMass += *step.C + *step.B
				}
			}
		}
	}
	for _, c := range result.Chains {
		if !c.Finished && !c.CutOff { // still open at the step limit
			h.Chains++
			h.CutOff++
		}
	}
	return h
}

func (h *Health) add(other Health) {
	h.Chains += other.Chains
	h.CutOff += other.CutOff
	h.LongThoughts += other.LongThoughts
	h.Loops += other.Loops
	h.Verdicts += other.Verdicts
	h.LabelMass += other.LabelMass
}

// Warnings says what looks wrong, and what to do about it.
func (h Health) Warnings() []string {
	warnings := []string{}
	if float64(h.CutOff) > manyCutOff*float64(h.Chains) {
		warnings = append(warnings, fmt.Sprintf("%d of %d chains were cut off and gave no answer; "+
			"raise --max-tokens, --max-step-tokens, --max-steps or --context", h.CutOff, h.Chains))
	}
	if float64(h.LongThoughts) > manyCutOff*float64(h.Chains) {
		warnings = append(warnings, fmt.Sprintf("%d of %d chains thought up to a limit, and were then asked for their answer; "+
			"raise --max-tokens, --max-step-tokens or --max-steps, as --preset long does", h.LongThoughts, h.Chains))
	}
	if float64(h.Loops) > manyCutOff*float64(h.Chains) {
		warnings = append(warnings, fmt.Sprintf("%d of %d chains repeated themselves, and were stopped and asked for their answer; "+
			"a higher --temperature or another --model may help", h.Loops, h.Chains))
	}
	if h.LabelMass < littleLabelMass*float64(h.Verdicts) {
		warnings = append(warnings, fmt.Sprintf("the judge put only %.0f%% of its probability on its two labels, so C says little; "+
			"try another --model", 100*h.LabelMass/float64(h.Verdicts)))
	}
	return warnings
}
