package run

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func (r *rig) voting(samples int, full bool) *rig {
	r.experiment.Method, r.experiment.Samples, r.experiment.FullVote = search.SelfConsistency, samples, full
	r.experiment.MaxTokens = 20
	r.evaluation.Solver.Settings = r.experiment.Settings
	return r
}

func TestACurveStartsWithTheRunsThatItStandsFor(t *testing.T) {
	questions := []string{"2 + 4?", "3 + 3?", "5 + 1?", "mute", "ramble", strings.Repeat("long ", 300)}
	pool := newRig(t, search.CoT, questions...).voting(5, true).run(len(questions))
	curve, faults, err := pool.curve(t.Context(), false)
	testkit.NoError(t, err)
	testkit.Equal(t, []int{len(curve), len(faults)}, []int{5, 0})
	for i, point := range curve {
		ran := newRig(t, search.CoT, questions...).voting(i+1, false).run(len(questions))
		testkit.Equal(t, point.Experiment().used(), ran.Experiment().used())
		testkit.Equal(t, []int{len(point.Results), point.Experiment().Questions}, []int{6 * 120, 6 * 120})
		for q, want := range ran.Results {
			got := point.Results[120*q]
			testkit.Equal(t, []any{got.ID, got.Repeat, got.Answer, got.Status, *got.Correct}, []any{want.ID, 1, want.Answer, want.Status, *want.Correct})
			if got.Cost.ChargedTokens != want.Cost.ChargedTokens || got.Cost.GeneratedTokens != want.Cost.GeneratedTokens {
				t.Errorf("%d samples of %q: the curve costs %+v, and a run %+v", i+1, want.Question, got.Cost, want.Cost)
			}
		}
	}

	var right int // with one sample, each comes first in 24 orders
	for _, result := range pool.Results {
		for _, c := range (&rig{T: t, path: pool.path}).trace(result).Chains {
			if c.Answer == "6" {
				right++
			}
		}
	}
	testkit.Equal(t, curve[0].Summary().Correct, 24*right)
}

func TestACurveLeavesOutADamagedTrace(t *testing.T) {
	r := newRig(t, search.CoT, "2 + 4?", "3 + 3?").voting(2, true)
	pool := r.run(2)
	r.write(pool.Results[0].Trace, "x")
	all, warnings, err := WithCurves(t.Context(), []*Run{&pool.Run}, false)
	testkit.NoError(t, err)
	testkit.Equal(t, column(all, func(r *Run) [2]any { return [2]any{r.Derived(), r.Results[0].ID} }), [][2]any{{false, "1"}, {true, "2"}, {true, "2"}})
	if len(warnings) != 1 || !strings.Contains(warnings[0], "leaves out 1 of 2 questions") {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestALongCurveThinsOut(t *testing.T) {
	testkit.Equal(t, curveSamples(1), []int{1})
	testkit.Equal(t, curveSamples(40), []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 22, 33, 40})
}
