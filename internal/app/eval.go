package app

import (
	"context"
	"log"
	"os"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/session"
)

// RunOptions are those of a command that makes a run.
type RunOptions struct {
	session.Options
	Out, CSV string // where the run goes, and its rows
}

// Eval runs a method on a task's questions, or resumes that.
func Eval(ctx context.Context, taskName string, o RunOptions) (Output, error) {
	if err := o.Check(); err != nil {
		return nil, err
	} else if o.Out == "" && !o.PrintPrompts {
		return nil, badinput.Errorf("eval needs --out DIR, where it stores the run")
	}
	t, data, err := o.ReadTask(ctx, taskName)
	if err != nil {
		return nil, err
	} else if err := o.checkCSV(report.CSVStart, data.Paths...); err != nil {
		return nil, err
	}
	setup, err := withBegunContext(o.Options, o.Out).SetUp(ctx, t, data.Questions)
	if err != nil {
		return nil, err
	}
	defer setup.Close()
	if o.PrintPrompts {
		return showPrompts(setup.Prompts(data.Questions[0])), nil
	}
	plan := setup.Plan(t, data)
	if err := setup.CheckShardContext(plan.Experiment.Context); err != nil {
		return nil, err
	} else if err := prepareRoscoe(ctx, setup, plan); err != nil {
		return nil, err
	}

	r, err := run.Evaluate(ctx, o.Out, watched(setup, plan), setup.Evaluation)
	if err != nil {
		if r != nil && (len(r.Results) > 0 || !badinput.Is(err)) {
			log.Printf("%d of %d questions are stored in %s; the same command resumes", len(r.Results), len(plan.Questions()), o.Out)
		}
		return nil, err
	}
	means, scores, err := addRoscoe(ctx, setup, r)
	if err != nil {
		return nil, err
	}
	return o.finish(r, means, scores)
}

// withBegunContext lets the same command resume a run, whatever memory is free now.
func withBegunContext(o session.Options, dir string) session.Options {
	if o.Context == 0 && dir != "" {
		if begun, err := run.ReadExperiment(dir); err == nil && begun.ServerModel == "" { // run.Open tells of any fault
			o.Context = begun.Context
		}
	}
	return o
}

// watched returns a plan that shows its progress. It warns of repeats that would be wasted.
func watched(setup *session.Setup, plan run.Plan) run.Plan {
	if plan.Only == nil && setup.Repeats > 1 && !setup.Random(setup.Prompter.Plan.Method()) {
		log.Printf("warning: %s runs at temperature 0 here, so its repeats will hardly differ", setup.Method)
	}
	plan.Watch = func(questions int, stored run.Summary) run.Progress {
		return report.NewProgress(os.Stderr, questions, stored)
	}
	return plan
}
