package compare

import (
	"math"

	"github.com/stepbeam/stepbeam/internal/run/stats"
)

// A Verdict is what a comparison shows of a run.
type Verdict string

// The verdicts.
const (
	Better     Verdict = "better"
	Worse      Verdict = "worse"
	AboutEqual Verdict = "about equal"
	TooFew     Verdict = "too few questions to tell"
)

// tieGap is the difference to plan for where none was seen, unless the interval is narrower already.
const tieGap = 0.05

// narrow is the difference that an interval must rule out, both ways, to show that two runs are about equal.
const narrow = 0.05

// conclude gives the verdict, once the p-value is adjusted for all the comparisons.
func (c *Comparison) conclude(holmP float64) {
	reach := max(c.CI95[1], -c.CI95[0])
	switch c.HolmP = holmP; {
	case !c.Tells() && reach <= narrow:
		c.Verdict, c.RulesOut = AboutEqual, &reach
	case !c.Tells():
		c.Verdict, c.QuestionsNeeded = TooFew, new(roundedUp(max(c.QuestionsToTell(c.Gap()), c.Questions+1)))
	case c.Mean > 0:
		c.Verdict = Better
	default:
		c.Verdict = Worse
	}
}

// Gap is the true difference that QuestionsNeeded would show.
func (c Comparison) Gap() float64 {
	if c.Mean == 0 {
		return min(tieGap, c.CI95[1], -c.CI95[0])
	}
	return math.Abs(c.Mean)
}

// MayBeChance reports whether the verdict holds for this comparison alone, but not allowing for the others.
func (c Comparison) MayBeChance() bool { return c.Tells() && c.HolmP >= stats.Alpha }

// roundedUp keeps two significant digits.
func roundedUp(n int) int {
	unit := 1
	for n/unit >= 100 {
		unit *= 10
	}
	return (n + unit - 1) / unit * unit
}
