package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/badinput/recovered"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// An Evaluation is one start of a run.
type Evaluation struct {
	Prompter    *task.Prompter
	Solver      search.Solver
	Environment Environment   // Parallel questions are in flight at once
	LoadTime    time.Duration // what loading the model took
	// Close, if not nil, is called by [Evaluate] once no model is needed.
	Close func()
}

// solveRemaining solves the questions that have no result yet, and stores each as it finishes.
// A question that fails gets no result. Unless the setup is to blame the others go on, and the error names it.
func (d *Dir) solveRemaining(ctx context.Context, p Plan, e Evaluation) error {
	questions, tell := p.Questions(), func(Result) {}
	if p.Watch != nil {
		progress := p.Watch(len(questions), d.Summary())
		defer progress.Close()
		tell = progress.Add
	}
	begun := len(d.Results)+len(d.outgrown) > 0
	someFit := begun
	if !begun || d.resized { // otherwise it has been checked, and cannot change its context
		fits, err := e.checkFit(ctx, d.Experiment(), p.ofAllShards())
		switch someFit = someFit || fits; {
		case badinput.Is(err) && begun:
			return fmt.Errorf("%w; a run keeps its context, so that needs another --out", err)
		case badinput.Is(err):
			return errors.Join(err, d.forget())
		case err != nil:
			return err
		}
	}
	if err := d.begin(append(d.manifest.Environments, e.Environment)); err != nil {
		return err
	}
	outgrown := byKey(d.outgrown)
	earlier, start := SummaryOf(slices.Concat(d.outgrown, d.Results)).Cost, time.Now().Add(-e.LoadTime)
	var storing sync.Mutex
	var failed failures
	var unstored []Result
	store := func() error {
		for ; len(unstored) > 0; unstored = unstored[1:] {
			r := unstored[0]
			r.RunSeconds = earlier.Seconds + time.Since(start).Seconds()
			r.RunLoadSeconds = earlier.LoadSeconds + e.LoadTime.Seconds()
			if err := d.appendResult(r); err != nil {
				return err
			}
			tell(r)
		}
		return nil
	}

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, e.Environment.Parallel))
	for _, q := range d.Remaining(questions) {
		group.Go(func() error {
			var r Result
			var t Trace
			var paid search.Cost
			e := e
			if smaller, grows := outgrown[key{q.ID, q.Repeat}]; grows {
				e.Solver.Earlier, paid = d.recordingOf(smaller)
			}
			if err := recovered.Call(func() (err error) { r, t, err = e.solve(ctx, q); return err }); err != nil {
				if err = fmt.Errorf("question %s: %w", q.ID, err); e.blamesSetup(ctx, err) {
					return err
				}
				storing.Lock()
				defer storing.Unlock()
				failed.add(q, err)
				return nil
			}
			r.Cost.Add(paid)
			// The trace goes first, so that every result has one.
			if err := d.writeTrace(r.Trace, t); err != nil {
				return err
			}
			if e.Solver.KeepStates {
				if err := d.WriteStates(r, t.Chains); err != nil {
					return err
				}
			}
			storing.Lock()
			defer storing.Unlock()
			// Until some question has fitted, it may be the examples that are too long.
			if unstored = append(unstored, r); r.Status == search.TooLong && !someFit && len(d.Results) == 0 {
				return nil
			}
			return store()
		})
	}
	if err := cmp.Or(group.Wait(), failed.err()); err != nil {
		return err
	}
	if len(unstored) > 1 || len(unstored) == 1 && d.manifest.Questions == 1 { // a shard's only question shows nothing of the rest
		return errors.Join(badinput.Errorf("no question fits; for one, %s", unstored[0].Error), d.forget())
	}
	return store()
}

func (e Evaluation) solve(ctx context.Context, q dataset.Question) (Result, Trace, error) {
	t := Trace{ID: q.ID, Rounds: []search.Round{}}
	if err := ctx.Err(); err != nil {
		return Result{}, t, err
	}
	e.Solver.Observe = func(round search.Round) { t.Rounds = append(t.Rounds, round) }
	problem := e.Prompter.Problem(q)
	if q.Repeat > 1 { // the first draws what a run without repeats does
		problem.ID += fmt.Sprintf("\x00repeat %d", q.Repeat)
		problem.Direct.ID = problem.ID
	}
	solved, err := e.Solver.Solve(ctx, problem)
	_, tooLong := errors.AsType[*engine.TooLongError](err)
	if err != nil && !tooLong {
		return Result{}, t, err
	}
	r := Result{
		ID: q.ID, Repeat: q.Repeat, Lang: q.Lang, Record: q.Number, Question: q.Text, Options: q.Options, Gold: q.Gold, Type: q.Type, Unit: q.Unit, Category: q.Category,
		Cost: solved.Cost, Health: Examine(t.Rounds, solved), Trace: traceName(q),
	}
	if tooLong {
		solved.Chain.Failure = err.Error()
	}
	if err := r.grade(ctx, solved, e.Prompter.Reader); err != nil {
		return r, t, err
	}
	err = t.conclude(ctx, solved, q, e.Prompter.Reader)
	return r, t, err
}
