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

	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// evalFlags stands in for eval's, with one of each kind.
func evalFlags(e *run.Experiment) *pflag.FlagSet {
	e.Settings = search.DefaultSettings()
	flags := pflag.NewFlagSet("eval", pflag.ContinueOnError)
	flags.StringVar(&e.ModelSHA256, "model", "small", "")
	flags.StringVar(&e.DataSHA256, "data", "", "a `FILE`")
	flags.StringVar(&e.Lang, "lang", "", "the `LANGUAGES`")
	flags.StringVar(&e.ServerModel, "server", "", "a `URL`")
	flags.StringVar((*string)(&e.Method), "method", "self-consistency", "")
	flags.IntVar(&e.Limit, "limit", 2, "")
	flags.IntVar(&e.Subset, "subset", 0, "")
	flags.IntVar(&e.Repeats, "repeats", 1, "")
	flags.IntVar(&e.Context, "context", 4096, "")
	flags.IntVar(&e.Samples, "samples", 10, "")
	flags.IntVar(&e.Beams, "beams", 5, "")
	flags.Uint64Var(&e.Seed, "seed", 0, "")
	flags.Float64Var(&e.JudgeWeight, "judge-weight", 0.5, "")
	flags.BoolVar(&e.FullVote, "full-vote", true, "")
	flags.BoolVar(&e.Thinking, "thinking", false, "")
	return flags
}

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
	poser   *task.Poser
	gold    string
	context int      // chosen from the free memory; 0 for the usual
	solved  []string // "MODEL METHOD WIDTH QUESTIONS", for each evaluation that had some left
	stopAt  int      // the evaluation, from 1, that stops after one question
	log     []string
}

var errStopped = errors.New("stopped")

func newRig(t *testing.T, text string) *rig {
	t.Helper()
	gsm8k, err := task.Load("gsm8k")
	testkit.NoError(t, err)
	r, home := &rig{T: t, gold: "6"}, t.TempDir()
	r.poser, err = gsm8k.Poser(task.Plan{}, search.CoT, "")
	testkit.NoError(t, err)
	r.Request = Request{File: filepath.Join(home, "s.yaml"), Out: filepath.Join(home, "out"), Keys: evalFlags(new(run.Experiment)), Evaluator: r}
	r.Log = func(format string, args ...any) { r.log = append(r.log, fmt.Sprintf(format, args...)) }
	r.write(text)
	return r
}

func (r *rig) write(text string) { testkit.NoError(r.T, os.WriteFile(r.File, []byte(text), 0o666)) }

func (r *rig) Check(ctx context.Context, flags Flags) error {
	d, err := r.Describe(ctx, flags)
	return errors.Join(err, d.Experiment.Check())
}

func (r *rig) Describe(_ context.Context, flags Flags) (Description, error) {
	d := Description{Experiment: run.Experiment{Task: flags.Value(TaskKey), Style: search.CoT}, InFlight: 1}
	e := &d.Experiment
	err := evalFlags(e).Parse(flags.Args())
	for i := range e.Limit {
		d.Questions = append(d.Questions, dataset.Question{ID: strconv.Itoa(i + 1), Number: i + 1, Text: "2 + 4?", Gold: r.gold})
	}
	if !flags.has(contextKey) {
		e.Context = cmp.Or(r.context, e.Context)
		if e.Context < 4096 {
			d.Unfit = badinput.Errorf("too little memory")
		}
		if e.Thinking { // as a preset may do
			e.Context *= 8
		}
	}
	e.Questions, d.Load = e.Limit*e.Repeats, e.ModelSHA256
	return d, err
}

func (r *rig) Evaluate(ctx context.Context, flags Flags, path string, only []dataset.Question) (*run.Run, error) {
	d, err := r.Describe(ctx, flags)
	testkit.NoError(r.T, err)
	e := d.Experiment
	dir, err := run.Open(path, e)
	testkit.NoError(r.T, err)
	defer dir.Close()
	if only == nil {
		only = run.Repeated(d.Questions, e.Repeats)
	}
	if only = dir.Remaining(only); len(only) == 0 {
		return &dir.Run, nil
	}
	if len(r.solved)+1 == r.stopAt {
		only, err = only[:1], errStopped
	}
	r.solved = append(r.solved, fmt.Sprintf("%s %s %v %d", e.ModelSHA256, e.Method, width(e), len(only)))
	testkit.NoError(r.T, dir.Evaluate(ctx, only, run.Evaluation{Poser: r.poser, Solver: search.Solver{Generator: meter{}, Settings: e.Settings}}))
	return &dir.Run, err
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
