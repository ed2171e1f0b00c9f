package runs_test

import (
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
	"github.com/stepbeam/stepbeam/search/runs"
	"github.com/stepbeam/stepbeam/search/tasks"
)

func plan(t *testing.T) runs.Plan {
	const eighteen = "So the answer is 18.\n"
	model := enginetest.NewFake(enginetest.Options{Pieces: []string{eighteen}, Next: func(string) map[string]float64 { return map[string]float64{eighteen: 1} }})
	t.Cleanup(func() { model.Close() })
	return runs.Plan{
		Task: "gsm8k", Options: tasks.Options{Style: search.CoT}, Questions: tasks.Selection{Limit: 3},
		Solver: search.Solver{Generator: model, Scorer: noGuessing{}, Settings: search.Beam.Defaults()}, Model: "fake", Scorer: "mine",
	}
}

func TestGSM8KGoesFromAGoProgramIntoAReport(t *testing.T) {
	t.Setenv("STEPBEAM_DATA", testkit.Shared(t, "benchmarks"))
	t.Setenv("STEPBEAM_OFFLINE", "1")
	p, folder := plan(t), t.TempDir()
	first, err := runs.Evaluate(t.Context(), filepath.Join(folder, "mine"), p)
	testkit.NoError(t, err)
	testkit.Equal(t, []int{first.Summary.Correct, first.Summary.Graded}, []int{1, 3})
	again, err := runs.Evaluate(t.Context(), filepath.Join(folder, "mine"), p)
	testkit.NoError(t, err)
	testkit.Equal(t, again.Summary, first.Summary)

	p.Solver.Scorer, p.Scorer = search.Trust{}, "trust"
	_, err = runs.Evaluate(t.Context(), filepath.Join(folder, "mine"), p)
	testkit.Contains(t, err.Error(), `--scorer was "mine" and is now "trust"`)
	_, err = runs.Evaluate(t.Context(), filepath.Join(folder, "trust"), p)
	testkit.NoError(t, err)

	found, err := run.Find(folder)
	testkit.NoError(t, err)
	report, err := compare.Runs(found, compare.Options{Cost: compare.ComputedTokens})
	testkit.NoError(t, err, report.ReadTraces(t.Context(), nil))
	testkit.Equal(t, []string{report.Arms[0].Name, report.Arms[1].Name}, []string{"beam scorer=mine", "beam scorer=trust"})

	task, err := tasks.Open(t.Context(), "gsm8k", p.Options)
	testkit.NoError(t, err)
	questions, err := task.Questions(t.Context(), p.Questions)
	testkit.NoError(t, err, task.Close())
	testkit.Equal(t, []any{len(questions), questions[0].Gold}, []any{3, "18"})
}

func TestAPlanThatWouldBeMisrecordedIsRefused(t *testing.T) {
	for complaint, spoil := range map[string]func(*runs.Plan){
		"that Model's name":       func(p *runs.Plan) { p.Model = "" },
		"names a Scorer":          func(p *runs.Plan) { p.Scorer = "" },
		"greedy takes no scorer":  func(p *runs.Plan) { p.Solver.Settings.Method = search.Greedy },
		"one method and one seed": func(p *runs.Plan) { p.Questions.Seed = 7 },
	} {
		p := plan(t)
		spoil(&p)
		_, err := runs.Evaluate(t.Context(), t.TempDir(), p)
		testkit.Contains(t, err.Error(), complaint)
	}
}
