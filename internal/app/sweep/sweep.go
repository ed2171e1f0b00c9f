// Package sweep runs a file's grids of evaluations, each experiment as a run directory of its
// own. It can size an experiment to a budget of tokens. docs/runs.md is the manual.
//
// A file is read into grids, which expand to points: one value for each key. Points that come to
// the same settings are one experiment, which the output calls a cell. A sweep stores nothing
// but runs, so what it has done and what it has chosen are both read off them.
package sweep

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// A Request is a sweep as the user asks for it.
type Request struct {
	File, Out string
	Overrides Flags // they replace the file's keys in every grid
	Evaluator Evaluator
	Log       func(format string, args ...any)
}

// An Evaluator does what eval does. It keeps a model loaded until an experiment needs another.
type Evaluator interface {
	// Check refuses what it can without a model. It sees every point before any is described.
	Check(ctx context.Context, task string, o session.Options) error
	// Describe fetches and checks all that the options need, and loads no model.
	Describe(ctx context.Context, task string, o session.Options) (Description, error)
	// Evaluate starts or resumes a run in a directory, on only some of its questions or, for nil, on all.
	Evaluate(ctx context.Context, task string, o session.Options, dir string, only []dataset.Question) (*run.Run, error)
}

// A Description is what some options come to.
type Description struct {
	Experiment run.Experiment
	Questions  []dataset.Question // without their repeats
	InFlight   int                // how many are solved at once
	Load       string             // the same for experiments that can share a loaded generator
	Unfit      error              // why a run cannot begin with the context that the free memory chose, or nil
}

// sample returns up to n random questions, in their order and each as its first repeat.
// They depend only on the number of questions, so experiments on the same questions get the same.
func (d Description) sample(n int) (sample []dataset.Question) {
	chosen := rand.New(rand.NewPCG(0, 0)).Perm(len(d.Questions))[:min(n, len(d.Questions))]
	slices.Sort(chosen)
	for _, i := range chosen {
		sample = append(sample, d.Questions[i])
	}
	return run.Repeated(sample, d.Experiment.Repeats)[:len(sample)]
}

func (r Request) evaluate(ctx context.Context, c *experiment, dir string, only []dataset.Question) (*run.Run, error) {
	return r.Evaluator.Evaluate(ctx, c.flags.Value(TaskKey), c.flags.options(), dir, only)
}
