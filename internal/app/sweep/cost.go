package sweep

import (
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// The units of a budget.
const (
	paperUnit    = string(compare.PaperTokens)
	computedUnit = string(compare.ComputedTokens)
)

// A cost is the mean for a question. It leaves out loading and the few-shot examples,
// which fall to whichever experiment runs first.
type cost struct {
	paper, computed, seconds float64
}

func meanCost(total search.Cost, questions int) cost {
	return cost{
		paper:    compare.PaperTokens.Of(total),
		computed: compare.ComputedTokens.Of(total),
		seconds:  max(0, compare.Seconds.Of(total)),
	}.scaled(1, float64(max(1, questions)))
}

func costOf(s run.Summary) cost { return meanCost(s.Cost, s.Questions) }

func (c cost) scaled(times, over float64) cost {
	return cost{c.paper * times / over, c.computed * times / over, c.seconds * times / over}
}

func (c cost) in(unit string) float64 {
	if unit == computedUnit {
		return c.computed
	}
	return c.paper
}
