package compare

import (
	"math"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

type draft = testrun.Draft

func greedy(marks string) *draft { return testrun.Marked(search.Greedy, 100, marks) }

func beam(marks string) *draft { return testrun.Marked(search.Beam, 1000, marks) }

func vote(samples int, marks string) *draft {
	return testrun.Marked(search.SelfConsistency, 100*samples, marks).With(func(d *draft) { d.Samples = samples })
}

func seeded(seed uint64, d *draft) *draft { return d.With(func(d *draft) { d.Seed = seed }) }

func reportOf(t *testing.T, drafts ...*draft) *Report {
	t.Helper()
	return compared(t, "", testrun.Runs(t, drafts...)...)
}

func compared(t *testing.T, baseline string, runs ...*run.Run) *Report {
	t.Helper()
	r, err := Runs(runs, Options{Cost: ComputedTokens, Baseline: baseline})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func column[T, V any](rows []T, field func(T) V) (values []V) {
	for _, row := range rows {
		values = append(values, field(row))
	}
	return values
}

func names(arms []*Arm) []string { return column(arms, func(a *Arm) string { return a.Name }) }

func pairs(r *Report) []string {
	return column(r.Comparisons, func(c Comparison) string { return c.Run + " / " + c.Baseline })
}

func near(t *testing.T, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}
