package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

const (
	budgetKey = "budget"
	unitKey   = "budget-unit"
	maxBudget = 10_000_000
)

var budgetKeys = []string{budgetKey, unitKey}

// A budget is what an experiment should spend on a question. The zero value is none.
type budget struct {
	unit    string
	tokens  int    // 0 if the budget is another experiment's cost
	grid    string // which holds that experiment
	matches *experiment
}

// String describes a budget before it is spent, and none as "".
func (b budget) String() string {
	switch {
	case b.matches != nil:
		return fmt.Sprintf("%s tokens of %s", b.unit, b.matches.label())
	case b.tokens > 0:
		return fmt.Sprintf("%d %s", b.tokens, b.unit)
	}
	return ""
}

// sizeFlag returns the flag that a budget chooses for a method, or "" if it has no size.
func sizeFlag(m search.Method) string { return search.Setting{Name: m.Traits().Size}.Flag() }

// budgetOf reads a point's budget.
func (f file) budgetOf(p point, all []point) (b budget, err error) {
	unit, _ := p.flags.find(unitKey)
	if b.unit = cmp.Or(usualSpelling(unit.Value), paperUnit); b.unit != paperUnit && b.unit != computedUnit {
		return b, f.errorf(unit.line, "%s must be %s or %s, not %.40q", unitKey, paperUnit, computedUnit, unit.Value)
	}
	flag, ok := p.flags.find(budgetKey)
	if !ok {
		return budget{}, nil
	}
	if b.tokens, err = strconv.Atoi(flag.Value); err == nil && b.tokens >= 1 && b.tokens <= maxBudget {
		return b, nil
	}
	b.tokens, b.grid = 0, usualSpelling(flag.Value)
	switch i := slices.IndexFunc(all, func(other point) bool { return other.grid == b.grid }); {
	case i < 0 || b.grid == "":
		return b, f.errorf(flag.line, "a budget is a whole number of tokens from 1 to %d, or the name of a grid, not %.40q", maxBudget, flag.Value)
	case all[i].flags.has(budgetKey):
		return b, f.errorf(flag.line, "the grid %.40q has a budget itself, so it cannot be one", b.grid)
	}
	return b, nil
}

// counterparts returns those of some experiments that put the same questions to the same model as an
// experiment does. Where some also have its style, thinking, seed or shuffling, it returns only those.
func counterparts(e run.Experiment, experiments []*experiment) []*experiment {
	such := func(agrees func(other run.Experiment) bool) []*experiment {
		return slices.DeleteFunc(slices.Clone(experiments), func(c *experiment) bool { return !agrees(c.Experiment) })
	}
	experiments = such(func(o run.Experiment) bool {
		return o.ModelSHA256 == e.ModelSHA256 && o.ServerModel == e.ServerModel && o.Task == e.Task && o.DataSHA256 == e.DataSHA256 &&
			o.Lang == e.Lang && o.Limit == e.Limit && o.Subset == e.Subset && (e.Subset == 0 || o.Seed == e.Seed)
	})
	for _, setting := range []func(run.Experiment) any{
		func(o run.Experiment) any { return o.Style },
		func(o run.Experiment) any { return o.Thinking },
		func(o run.Experiment) any { return o.Seed },
		func(o run.Experiment) any { return o.ShuffleOptions },
	} {
		if same := such(func(o run.Experiment) bool { return setting(o) == setting(e) }); len(same) > 0 {
			experiments = same
		}
	}
	return experiments
}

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
