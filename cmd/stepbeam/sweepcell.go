package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/app/sweep"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// A cellEvaluator does for a sweep's cells what eval does, and keeps what they share.
type cellEvaluator struct {
	pool          *modelPool
	questions     map[string]chosenQuestions
	shard         run.Shard // of every cell
	sandboxStarts bool
}

type chosenQuestions struct {
	task *task.Task
	data dataset.Dataset
}

// A preparedCell is ready to be evaluated. Nothing is loaded yet.
type preparedCell struct {
	*evalFlags
	from    setup
	chosen  dataset.Dataset // with its repeats
	once    []dataset.Question
	planned run.Experiment
}

func newCellEvaluator(part run.Shard) *cellEvaluator {
	return &cellEvaluator{pool: newSharedPool(), questions: map[string]chosenQuestions{}, shard: part}
}

// newEvalFlags returns eval's settings at their defaults, and the flags that set them.
func newEvalFlags() (*evalFlags, *pflag.FlagSet) {
	f, cmd := new(evalFlags), new(cobra.Command)
	f.registerExperiment(cmd)
	return f, cmd.Flags()
}

func (e *cellEvaluator) parse(flags sweep.Flags) (*evalFlags, error) {
	f, set := newEvalFlags()
	if err := set.Parse(flags.Args()); err != nil {
		return nil, badinput.Errorf("%w", err)
	}
	f.model.pool, f.shard, f.model.sameOnEveryNode = e.pool, e.shard, !e.shard.IsZero()
	f.forSeveralMethods = true
	return f, f.checkExperiment()
}

func (e *cellEvaluator) Check(ctx context.Context, flags sweep.Flags) error {
	f, err := e.parse(flags)
	if err != nil {
		return err
	}
	if f.settings.Method.Guided() && f.judgeModel == "" {
		e.pool.roomForJudge = true
	}
	// A misspelt task must not wait behind another cell's download of a model.
	_, err = e.read(ctx, &f.data, flags.Value(sweep.TaskKey), f.settings.Seed)
	return err
}

func (e *cellEvaluator) Describe(ctx context.Context, flags sweep.Flags) (d sweep.Description, _ error) {
	c, err := e.prepare(ctx, flags)
	if err != nil {
		return d, err
	}
	defer c.close()
	if c.scored {
		if _, err := c.roscoe.prepare(ctx, c.planned); err != nil {
			return d, err
		}
	}
	if c.planned.Answer.Type == answer.Math || !e.sandboxStarts && c.planned.Style != search.CoT && c.planned.Method != search.Direct {
		if err := c.startSandbox(ctx, c.from); err != nil {
			return d, err
		}
		e.sandboxStarts = true
	}
	return sweep.Description{
		Experiment: c.planned, Questions: c.once, InFlight: c.questionsInFlight(), Load: c.from.generator.key(),
		Unfit: c.checkShardContext(c.planned.Context),
	}, nil
}

func (e *cellEvaluator) Evaluate(ctx context.Context, flags sweep.Flags, path string, only []dataset.Question) (*run.Run, error) {
	c, err := e.prepare(ctx, flags)
	if err != nil {
		return nil, err
	}
	defer c.close()
	dir, err := run.Open(path, c.planned)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	if only != nil {
		c.chosen.Questions = only
	} else {
		c.whole, c.chosen.Questions = c.chosen.Questions, run.Deal(c.shard, c.chosen.Questions)
		c.warnOfIdleRepeats(c.from.poser.Plan)
	}
	if len(dir.Remaining(c.chosen.Questions)) > 0 {
		err = c.evaluate(ctx, dir, c.from, c.chosen)
	}
	if err == nil && c.scored && only == nil && len(dir.Results) > 0 {
		_, _, err = c.roscoe.score(ctx, &dir.Run, c.model.threads)
	}
	return &dir.Run, err
}

func (e *cellEvaluator) prepare(ctx context.Context, flags sweep.Flags) (c preparedCell, err error) {
	if c.evalFlags, err = e.parse(flags); err != nil {
		return c, err
	}
	chosen, err := e.read(ctx, &c.data, flags.Value(sweep.TaskKey), c.settings.Seed)
	if err != nil {
		return c, err
	}
	if c.from, err = c.setUp(ctx, chosen.task, chosen.data.Questions); err != nil {
		return c, err
	}
	c.chosen, c.once = chosen.data, chosen.data.Questions
	c.chosen.Questions = run.Repeated(c.once, c.repeats)
	c.planned = c.experiment(chosen.task, c.from, c.chosen)
	return c, nil
}

// read reads each file once, so that its notes are not repeated for every cell.
func (e *cellEvaluator) read(ctx context.Context, f *dataFlags, taskName string, seed uint64) (all chosenQuestions, err error) {
	reading := *f
	reading.answers.given = nil
	key := fmt.Sprintf("%q %#v %t %t", taskName, reading, f.answers.given("tolerance"), f.answers.given(shuffleFlag))
	all, ok := e.questions[key]
	if !ok {
		if all.task, all.data, err = f.readAll(ctx, taskName); err != nil {
			return all, err
		}
		e.questions[key] = all
	}
	return chosenQuestions{all.task, f.choose(all.task, all.data, seed)}, nil
}

// close ends what a session would have ended. Both may be closed twice.
func (c preparedCell) close() {
	_ = c.from.poser.Close()
	if c.from.server != nil {
		_ = c.from.server.Close()
	}
}
