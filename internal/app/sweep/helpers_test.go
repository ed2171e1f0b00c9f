package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// A meter is a model at fixed prices: a rollout generates 10 tokens and needs 4 rows, and answers 6 at once.
// It computes fewer, as if other questions had shared them.
type meter struct{}

func (meter) Sample(_ context.Context, requests []engine.SampleRequest) (results []engine.SampleResult, _ error) {
	const text = "So the answer is 6."
	for r, request := range requests {
		result := engine.SampleResult{Usage: engine.Usage{Generated: 10 * len(request.Seeds), Computed: len(request.Seeds)}}
		for i := range request.Seeds {
			result.Paths = append(result.Paths, engine.Path{Tokens: []int32{int32(r<<16 + i), 0, 0, 0}})
			result.Rollouts = append(result.Rollouts, engine.Rollout{Text: text, Pieces: []engine.Piece{{Text: text}}, End: engine.EndOfText})
		}
		results = append(results, result)
	}
	return results, nil
}

// Score judges 30 tokens and needs 8 rows.
func (meter) Score(_ context.Context, requests []engine.ScoreRequest) (results []engine.ScoreResult, _ error) {
	for r, request := range requests {
		result := engine.ScoreResult{Usage: engine.Usage{Prompt: 30, Computed: 1}, Paths: []engine.Path{{Tokens: []int32{int32(r), 0, 0, 0, 0, 0, 0, 0}}}}
		for range request.Labels {
			result.LogProbs = append(result.LogProbs, -2)
		}
		results = append(results, result)
	}
	return results, nil
}

// A rig sweeps into real run directories, with the meter for a model.
type rig struct {
	*testing.T
	Request
	prompter *task.Prompter
	gold     string
	context  int      // chosen from the free memory; 0 for the usual
	solved   []string // "MODEL METHOD WIDTH QUESTIONS", for each evaluation that had some left
	stopAt   int      // the evaluation, from 1, that stops after one question
	log      []string
}

var errStopped = errors.New("stopped")

func newRig(t *testing.T, text string) *rig {
	t.Helper()
	gsm8k, err := task.Load("gsm8k")
	testkit.NoError(t, err)
	r, home := &rig{T: t, gold: "6"}, t.TempDir()
	r.prompter, err = gsm8k.Prompter(task.Plan{}, search.CoT, "")
	testkit.NoError(t, err)
	r.Request = Request{File: filepath.Join(home, "s.yaml"), Out: filepath.Join(home, "out"), Evaluator: r}
	r.Log = func(format string, args ...any) { r.log = append(r.log, fmt.Sprintf(format, args...)) }
	r.write(text)
	return r
}

func (r *rig) write(text string) { testkit.NoError(r.T, os.WriteFile(r.File, []byte(text), 0o666)) }

func (r *rig) Check(_ context.Context, _ string, o session.Options) error {
	return withRigsDefaults(o).Settings.Check()
}

func withRigsDefaults(o session.Options) session.Options {
	for name, value := range map[string]string{"model": "small", "method": "self-consistency", "limit": "2", "full-vote": "true"} {
		if !o.Given(name) {
			_ = o.Set(name, value)
		}
	}
	return o
}

func (r *rig) Describe(_ context.Context, task string, o session.Options) (Description, error) {
	o = withRigsDefaults(o)
	d := Description{InFlight: 1, Load: o.Model, Experiment: run.Experiment{
		Task: task, Style: search.CoT, Settings: o.Settings, ModelSHA256: o.Model, DataSHA256: o.Data, Lang: o.Lang, ServerModel: o.Server,
		Limit: o.Limit, Subset: o.Subset, Repeats: o.Repeats, Questions: o.Limit * o.Repeats, Context: o.Context, Thinking: o.Thinks(),
	}}
	e := &d.Experiment
	for i := range e.Limit {
		d.Questions = append(d.Questions, dataset.Question{ID: strconv.Itoa(i + 1), Number: i + 1, Text: "2 + 4?", Gold: r.gold})
	}
	if !o.Given(contextKey) {
		if e.Context = cmp.Or(r.context, 4096); e.Context < 4096 {
			d.Unfit = badinput.Errorf("too little memory")
		}
		if e.Thinking { // as a preset may do
			e.Context *= 8
		}
	}
	return d, nil
}

func (r *rig) Evaluate(ctx context.Context, task string, o session.Options, path string, only []dataset.Question) (*run.Run, error) {
	d, err := r.Describe(ctx, task, o)
	testkit.NoError(r.T, err)
	e := d.Experiment
	plan := run.Plan{Experiment: e, Data: dataset.Dataset{Questions: d.Questions}, Only: only}
	dir, err := run.Open(path, e)
	testkit.NoError(r.T, err, dir.Close())
	if plan.Only = dir.Remaining(plan.Questions()); len(plan.Only) == 0 {
		return &dir.Run, nil
	}
	if len(r.solved)+1 == r.stopAt {
		plan.Only, err = plan.Only[:1], errStopped
	}
	r.solved = append(r.solved, fmt.Sprintf("%s %s %v %d", e.ModelSHA256, e.Method, width(e), len(plan.Only)))
	solved, failure := run.Evaluate(ctx, path, plan, func(context.Context) (run.Evaluation, error) {
		return run.Evaluation{Prompter: r.prompter, Solver: search.Solver{Generator: meter{}, Settings: e.Settings}}, nil
	})
	testkit.NoError(r.T, failure)
	return solved, err
}

// run sweeps, and leaves in solved only what it solved itself.
func (r *rig) run() Results {
	r.Helper()
	r.solved, r.stopAt = nil, 0
	results, err := Run(r.Context(), r.Request)
	testkit.NoError(r.T, err)
	return results
}

// refused checks that a sweep is bad input, with a text, before anything is solved.
func (r *rig) refused(want string) {
	r.Helper()
	r.solved = nil
	if _, err := Run(r.Context(), r.Request); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
		r.Errorf("got %v, want bad input with %q", err, want)
	}
	testkit.Equal(r.T, r.solved, nil)
}

func labels(results Results) (labels []string) {
	for _, c := range results.Cells {
		labels = append(labels, c.Label)
	}
	return labels
}
