package app

import (
	"context"
	"fmt"
	"log"

	"github.com/stepbeam/stepbeam/internal/app/sweep"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// SweepOptions are those of [Sweep]. Each option that is given replaces the file's.
type SweepOptions struct {
	session.Options
	Task, Out string
	DryRun    bool
	Probe     int
}

// Sweep runs a file's experiments, or estimates their time.
func Sweep(ctx context.Context, file string, o SweepOptions) (Output, error) {
	switch {
	case o.Out == "" && !o.DryRun:
		return nil, badinput.Errorf("sweep needs --out DIR, where it stores the runs")
	case o.Probe < 0:
		return nil, badinput.Option("probe", "cannot be negative")
	case o.Given("print-prompts"):
		return nil, badinput.Option("print-prompts", "is for eval, which shows the prompts of one cell")
	}
	evaluator := &sweepEvaluator{use: session.Use{SeveralMethods: true, Shard: o.Shard, Pool: session.NewPool()}, read: map[string]readTask{}}
	defer evaluator.use.Pool.Close()
	request := sweep.Request{File: file, Out: o.Out, Evaluator: evaluator, Log: log.Printf}
	for _, name := range o.AllGiven() {
		request.Overrides = append(request.Overrides, sweep.Flag{Name: name, Value: o.Get(name)})
	}
	if o.Task != "" {
		request.Overrides = append(request.Overrides, sweep.Flag{Name: sweep.TaskKey, Value: o.Task})
	}

	if o.DryRun {
		forecast, err := sweep.DryRun(ctx, request, o.Probe)
		if err != nil {
			return nil, err
		}
		return show(forecast, forecast.Text()), nil
	}
	results, err := sweep.Run(ctx, request)
	if err != nil {
		return nil, err
	}
	warn(results.Warnings())
	return show(results, results.Text()), nil
}

// A sweepEvaluator does for a sweep's experiments what eval does, and keeps what they share.
type sweepEvaluator struct {
	use           session.Use
	read          map[string]readTask
	sandboxStarts bool
}

type readTask struct {
	task *task.Task
	all  dataset.Dataset
}

// Check also reads the task, since a misspelt one must not wait behind another experiment's download of a model.
func (e *sweepEvaluator) Check(ctx context.Context, taskName string, o session.Options) error {
	if err := o.Check(); err != nil {
		return err
	}
	if o.UsesJudge() && o.JudgeModel == "" {
		e.use.Pool.RoomForJudge = true
	}
	_, err := e.readOnce(ctx, taskName, o)
	return err
}

func (e *sweepEvaluator) Describe(ctx context.Context, taskName string, o session.Options) (d sweep.Description, _ error) {
	setup, plan, err := e.setUp(ctx, taskName, o)
	if err != nil {
		return d, err
	}
	defer setup.Close()
	if err := prepareRoscoe(ctx, setup, plan); err != nil {
		return d, err
	}
	x := plan.Experiment
	if x.Answer.NeedsAlgebra() || !e.sandboxStarts && x.Style != search.CoT && !x.Method.Traits().AnswerOnly {
		if err := setup.StartSandbox(ctx); err != nil {
			return d, err
		}
		e.sandboxStarts = true
	}
	return sweep.Description{
		Experiment: x, Questions: plan.Data.Questions, InFlight: setup.QuestionsInFlight(), Load: setup.Generator.Key(),
		Unfit: setup.CheckShardContext(x.Context),
	}, nil
}

func (e *sweepEvaluator) Evaluate(ctx context.Context, taskName string, o session.Options, dir string, only []dataset.Question) (*run.Run, error) {
	setup, plan, err := e.setUp(ctx, taskName, o)
	if err != nil {
		return nil, err
	}
	defer setup.Close()
	plan.Only = only
	r, err := run.Evaluate(ctx, dir, watched(setup, plan), setup.Evaluation)
	if err == nil && only == nil {
		_, _, err = addRoscoe(ctx, setup, r)
	}
	return r, err
}

func (e *sweepEvaluator) setUp(ctx context.Context, taskName string, o session.Options) (*session.Setup, run.Plan, error) {
	read, err := e.readOnce(ctx, taskName, o)
	if err != nil {
		return nil, run.Plan{}, err
	}
	data := read.task.Choose(read.all, o.Selection, o.Seed)
	o.Use = e.use
	setup, err := o.SetUp(ctx, read.task, data.Questions)
	if err != nil {
		return nil, run.Plan{}, err
	}
	return setup, setup.Plan(read.task, data), nil
}

// readOnce keeps a file's notes from being repeated for every experiment.
func (e *sweepEvaluator) readOnce(ctx context.Context, taskName string, o session.Options) (read readTask, err error) {
	key := fmt.Sprintf("%#v", []any{taskName, o.Selection, o.AnswerType, o.Tolerance, o.Given("tolerance"), o.ShuffleOptions, o.Given("shuffle-options")})
	if read, ok := e.read[key]; ok {
		return read, nil
	}
	if read.task, err = o.LoadTask(taskName); err != nil {
		return read, err
	}
	if read.all, err = read.task.AllQuestions(ctx, o.Selection); err == nil {
		e.read[key] = read
	}
	return read, err
}
