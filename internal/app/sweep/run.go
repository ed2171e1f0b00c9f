package sweep

import (
	"context"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// A runner works through a plan.
type runner struct {
	*plan
	finished map[*experiment]Result
}

// Run checks every experiment, and then runs what is not yet stored.
func Run(ctx context.Context, request Request) (Results, error) {
	p, err := newPlan(ctx, request)
	if err != nil {
		return Results{}, err
	}
	lock, err := run.Lock(p.Out)
	if err != nil {
		return Results{}, err
	}
	defer lock.Close()
	if err := p.readFolder(); err != nil {
		return Results{}, err
	}
	if err := p.declareShards(); err != nil {
		return Results{}, err
	}
	r := runner{plan: p, finished: map[*experiment]Result{}}
	for _, c := range inRunningOrder(p.experiments) {
		if err := r.finish(ctx, c); err != nil {
			p.Log("%d of %s finished in %s; the same command resumes", len(r.finished), count(len(p.experiments), "cell"), p.Out)
			return Results{}, fmt.Errorf("%s: %w", c.label(), err)
		}
	}
	return r.results(), nil
}

// finish runs an experiment to its end, after any whose cost it matches.
func (r *runner) finish(ctx context.Context, c *experiment) (err error) {
	if _, done := r.finished[c]; done {
		return nil
	}
	sized, target := c, float64(c.budget.tokens)
	if other := c.budget.matches; other != nil {
		if err := r.finish(ctx, other); err != nil {
			return err
		}
		target = costOf(r.finished[other].Summary).in(c.budget.unit)
	}
	if c.budgeted() {
		sized, err = r.fit(ctx, c, target, func(pilot *experiment, questions []dataset.Question) (cost, error) {
			r.Log("pilot on %s, for a budget of %.0f: %s", count(len(questions), "question"), target, pilot.label())
			return r.runPilot(ctx, pilot, questions)
		})
		if err != nil {
			return err
		}
	}
	stored, err := r.folder.claim(sized)
	if err != nil {
		return err
	}
	if stored.left() > 0 {
		r.Log("cell %d of %d: %s", len(r.finished)+1, len(r.experiments), sized.label())
	}
	if err := r.solve(ctx, sized, stored, nil); err != nil {
		return err
	}
	result := Result{Label: sized.label(), Dir: stored.dir, Summary: stored.summary}
	if c.budgeted() {
		result.Budget = &Budget{Unit: c.budget.unit, Target: target, Spent: costOf(stored.summary).in(c.budget.unit)}
	}
	r.finished[c] = result
	return nil
}

func (r *runner) runPilot(ctx context.Context, pilot *experiment, questions []dataset.Question) (cost, error) {
	if err := r.solve(ctx, pilot, r.folder.runOf(pilot), questions); err != nil {
		return cost{}, err
	}
	spent, _, err := r.storedCost(pilot, questions)
	return spent, err
}

func (r *runner) solve(ctx context.Context, c *experiment, stored *storedRun, only []dataset.Question) error {
	solved, err := r.evaluate(ctx, c, stored.dir, only)
	if err == nil {
		stored.summary = solved.Summary()
	}
	return err
}

func (r *runner) results() (results Results) {
	for _, c := range r.experiments {
		results.Cells = append(results.Cells, r.finished[c])
	}
	for _, stored := range r.folder.runs {
		if !stored.pilot && !slices.ContainsFunc(results.Cells, func(c Result) bool { return c.Dir == stored.dir }) {
			results.otherRuns = append(results.otherRuns, stored.dir)
		}
	}
	return results
}
