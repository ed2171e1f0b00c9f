// Package runs evaluates a solver on a task into a run directory, as "stepbeam eval" does and
// by the same code. The commands report, regrade, judge and roscoe take such a directory.
package runs

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
	"github.com/stepbeam/stepbeam/search/tasks"
)

// A Plan says what to evaluate. A run resumes only with the same one, though Parallel may differ.
type Plan struct {
	Task      string          // a built-in task's name, or the path of a task file
	Options   tasks.Options   // its Method is the solver's
	Questions tasks.Selection // its Seed is the solver's
	Solver    search.Solver   // its Observe is not called, since the run stores every round

	// A solver does not say what its models and its scorer are, so these stand for them in the run.
	// Give another name to one that has changed.
	Model       string
	ModelSHA256 string // as the store gives it, so that reports match the model with a command's; if "", the name is hashed
	Scorer      string // needed with a [search.Solver.Scorer]

	Repeats  int // how often to solve each question; 0 is once
	Parallel int // the questions in flight; 0 is one
}

// A Run is what a directory holds.
type Run struct {
	Summary Summary
	Results []Result // in the order in which they finished
}

// These have the fields of the JSON that docs/commands.md and docs/runs.md describe.
type (
	// A Summary is a run's accuracy and cost.
	Summary = run.Summary
	// A Result is one question's.
	Result = run.Result
)

// Evaluate starts or resumes a run in a directory. Each question is stored as it finishes.
func Evaluate(ctx context.Context, dir string, p Plan) (Run, error) {
	settings := p.Solver.Settings
	if err := cmp.Or(p.check(), settings.Check()); err != nil {
		return Run{}, err
	}
	t, err := task.Load(p.Task)
	if err != nil {
		return Run{}, err
	}
	chosen := task.Selection{Data: p.Questions.Data, Lang: p.Questions.Lang, Limit: p.Questions.Limit, Subset: p.Questions.Subset}
	data, err := t.Questions(ctx, chosen, settings.Seed)
	if err != nil {
		return Run{}, err
	}
	o := p.Options
	prompter, err := t.PrompterFor(data.Questions, settings.Method, task.Wording{Style: o.Style, Verdict: task.Verdict(o.Verdict), Experts: o.Experts, Shots: o.Shots})
	if err != nil {
		return Run{}, err
	}
	defer prompter.Close()

	plan := run.NewPlan(t, prompter, settings, p.Solver.AsksForVerdicts(), chosen, data, max(1, p.Repeats))
	plan.Experiment.Scorer, plan.Experiment.ModelSHA256 = p.Scorer, cmp.Or(p.ModelSHA256, fmt.Sprintf("%x", sha256.Sum256([]byte(p.Model))))
	r, err := run.Evaluate(ctx, dir, plan, func(ctx context.Context) (run.Evaluation, error) {
		environment := run.Environment{Model: p.Model, Parallel: max(1, p.Parallel)}
		return run.Evaluation{Prompter: prompter, Solver: p.Solver, Environment: environment}, prompter.StartFor(ctx, settings.Method, o.UnsafeNoSandbox)
	})
	if err != nil {
		return Run{}, err
	}
	return Run{r.Summary(), r.Results}, nil
}

func (p Plan) check() error {
	switch method := p.Solver.Settings.Method; {
	case p.Solver.Generator == nil || p.Model == "":
		return errors.New("the plan needs a Generator in its Solver, and that Model's name")
	case (p.Solver.Scorer == nil) != (p.Scorer == ""):
		return errors.New("the plan names a Scorer exactly if its Solver has one")
	case p.Solver.Scorer != nil && p.Solver.ScorerInEffect() == nil:
		return fmt.Errorf("the method %s takes no scorer", method)
	case cmp.Or(p.Options.Method, method) != method || p.Questions.Seed != 0 && p.Questions.Seed != p.Solver.Settings.Seed:
		return errors.New("a run has one method and one seed, which are those of the solver's Settings")
	}
	return nil
}

// Read reads a run, finished or not, without changing it.
func Read(dir string) (Run, error) {
	r, err := run.Read(dir)
	if err != nil {
		return Run{}, err
	}
	return Run{r.Summary(), r.Results}, nil
}
