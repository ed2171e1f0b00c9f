package report

import (
	"fmt"
	"math"

	"github.com/stepbeam/stepbeam/internal/report/compare"
)

// Sentence says what one of a report's comparisons shows.
func Sentence(r *compare.Report, c compare.Comparison, axis compare.Axis) string {
	evidence := fmt.Sprintf("%+.1f points (95%% interval %+.1f to %+.1f) on %s, %d won and %d lost",
		100*c.Mean, 100*c.CI95[0], 100*c.CI95[1], counted(c.Questions, "question"), c.Wins, c.Losses)
	evidence += forCost(c, axis)
	var text string
	switch c.Verdict {
	case compare.AboutEqual:
		text = fmt.Sprintf("%s and %s are about equal: %s.%s The interval rules out a difference of more than %.1f points.",
			c.Run, c.Baseline, evidence, dissent(c), math.Ceil(1000**c.RulesOut)/10)
	case compare.TooFew:
		text = fmt.Sprintf("Too few questions to tell %s from %s: %s.%s It would take about %d questions to show a gap of %s points.",
			c.Run, c.Baseline, evidence, dissent(c), *c.QuestionsNeeded, Quantity(100*c.Gap()))
	default:
		text = fmt.Sprintf("%s is %s than %s: %s.", c.Run, c.Verdict, c.Baseline, evidence)
	}
	if c.MayBeChance() {
		text += fmt.Sprintf(" Among %d comparisons, that may be chance.", len(r.Comparisons))
	}
	if !c.Ours.Finished || !c.Theirs.Finished {
		text += " One of the two is unfinished."
	}
	return text
}

// forCost is "" where the costs are unknown.
func forCost(c compare.Comparison, axis compare.Axis) string {
	if ratio := c.CostRatioOn(axis); ratio != nil {
		return fmt.Sprintf(", for %s times the %s", Quantity(*ratio), axis.Unit())
	}
	return ""
}

// dissent explains why an interval that misses 0 has shown no difference.
func dissent(c compare.Comparison) string {
	if c.CI95[0] > 0 || c.CI95[1] < 0 {
		return fmt.Sprintf(" The interval misses 0, but the exact test gives p = %.3f.", c.P)
	}
	return ""
}

// CostNote explains the costs, and the frontier on an axis.
func CostNote(axis compare.Axis) string {
	return "Costs are per question, without loading the model or computing the few-shot examples. " +
		"Computed tokens are the rows that a question would need alone. " +
		"A run is on the frontier if no other on the same questions beats it in both accuracy and " + axis.Unit() + "."
}

// ManyComparisonsNote is "" unless there are several.
func ManyComparisonsNote(r *compare.Report) string {
	if len(r.Comparisons) < 2 {
		return ""
	}
	return "Between equal methods, up to one comparison in 20 comes out better or worse by chance. " +
		"The best of many runs owes some of its lead to luck, so confirm it on new questions."
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
