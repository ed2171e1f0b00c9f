package judging

import (
	"context"
	"errors"
	"math"
	"os"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func TestInterruptedJudgingKeepsItsVerdicts(t *testing.T) {
	gsm8k, err := task.Load("gsm8k")
	testkit.NoError(t, err)
	gsm8k.Judge.Prose = gsm8k.Judge.Prose[:0]
	prompter, err := gsm8k.Prompter(task.Plan{}, search.CoT, "")
	testkit.NoError(t, err)
	folder := t.TempDir()

	// judge gives C to every step. It returns the Cs that two questions end with, or none if it is interrupted after the first.
	judge := func(name string, c float64, interrupted bool) (cs []float64) {
		fake := enginetest.NewFake(enginetest.Options{Next: func(string) map[string]float64 { return map[string]float64{"A": c, "B": 1 - c} }})
		defer fake.Close()
		var questions []Question
		for _, id := range []string{"1", "2"} {
			chain := Chain{Chain: search.Chain{Finished: true, Steps: []search.Step{{Text: "Add.\n", P: 1}}}}
			questions = append(questions, Question{Result: run.Result{ID: id, Question: "Sum?"}, Chains: []Chain{chain}})
		}
		journal, err := OpenJournal(folder, name)
		testkit.NoError(t, err)
		defer journal.Close(!interrupted)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err = Judge{Solver: search.Solver{Judge: fake}, Prompter: prompter, Parallel: 1, Journal: journal, Progress: func() {
			if interrupted {
				cancel()
			}
		}}.Assess(ctx, questions)
		if interrupted && errors.Is(err, context.Canceled) {
			return nil
		}
		testkit.NoError(t, err)
		for _, q := range questions {
			cs = append(cs, math.Round(100**q.Chains[0].Steps[0].C)/100)
		}
		return cs
	}
	testkit.Equal(t, judge("one", 0.9, true), nil)
	testkit.Equal(t, judge("another", 0.3, false), []float64{0.3, 0.3})
	testkit.Equal(t, judge("one", 0.6, false), []float64{0.9, 0.6})
	left, err := os.ReadDir(folder)
	testkit.Equal(t, []any{len(left), err}, []any{0, nil})
}
