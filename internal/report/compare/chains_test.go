package compare

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

func TestChainsAreSetApartByTheirOwnAnswers(t *testing.T) {
	chain := func(answer search.Answer, score float64, steps ...search.Step) search.Chain {
		return search.Chain{Finished: true, Reading: search.Reading{Answer: answer}, Score: score, Steps: steps}
	}
	d := beam("0")
	d.Traces = []run.Trace{{Chains: []search.Chain{
		chain(testrun.Gold+".0", 0.62, search.Step{P: 0.9, C: new(1.0)}, search.Step{P: 0.4, C: new(0.25)}),
		chain("7", 1, search.Step{P: 1, C: new(0.0)}),
		chain("", 0.2, search.Step{P: 0.2}),
		{Steps: []search.Step{{P: 0.5}}, CutOff: true},
	}}}
	r := reportOf(t, d)
	testkit.Equal(t, r.ReadTraces(t.Context(), nil), nil)
	c := r.Arms[0].Chains
	near(t, *c.P.Right.Mean, 0.6)
	near(t, *c.C.Right.Mean, 0.5)
	near(t, *c.P.Wrong.Mean, 0.6)
	testkit.Equal(t, c.E, &Distributions{[2]float64{0.6, 1}, Histogram{1, new(0.62), []int{1, 0, 0, 0, 0}}, Histogram{1, new(1.0), []int{0, 0, 0, 0, 1}}})
	testkit.Equal(t, []int{c.P.Wrong.Chains, c.C.Wrong.Counts[0]}, []int{2, 1})
}

func TestEqualValuesStillHaveARange(t *testing.T) {
	for value, want := range map[float64][2]float64{0: {0, 0.1}, 0.5: {0.5, 0.6}, 0.57: {0.5, 0.6}, 1: {0.9, 1}} {
		d := measurements{right: []float64{value, value}}.distributions()
		testkit.Equal(t, []any{d.Range, slices.Max(d.Right.Counts), d.Wrong.Mean}, []any{want, 2, (*float64)(nil)})
	}
}

func TestADamagedTraceIsLeftOutWithAWarning(t *testing.T) {
	r := reportOf(t, testrun.Simulated(search.Greedy, 3, 0))
	a := r.Arms[0]
	testkit.Equal(t, os.Truncate(filepath.Join(a.Dirs[0], a.Attempts[1].Trace), 20), nil)
	testkit.Equal(t, r.ReadTraces(t.Context(), nil), nil)
	testkit.Equal(t, []any{a.Chains.P.Right.Chains + a.Chains.P.Wrong.Chains, a.Chains.C}, []any{2, (*Distributions)(nil)})
	testkit.Equal(t, strings.HasPrefix(a.Warnings[0], "1 of 3 traces are left out"), true)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	testkit.Equal(t, r.ReadTraces(ctx, nil), context.Canceled)
}
