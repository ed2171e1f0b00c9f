package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// WithCurves returns the runs, and the curve of each whose samples are a fair pool for smaller votes.
// A question whose trace does not serve is left out, with a warning. Votes on maths need the sandbox.
func WithCurves(ctx context.Context, runs []*Run, unconfined bool) (all []*Run, warnings []string, _ error) {
	all = slices.Clone(runs)
	for _, r := range runs {
		if r.manifest.Method.Traits().Pool && r.manifest.FullVote {
			curve, faults, err := r.curve(ctx, unconfined)
			if err != nil {
				return nil, nil, err
			} else if len(faults) > 0 {
				warnings = append(warnings, fmt.Sprintf("the curve of %s leaves out %d of %d questions; for one, %v", r.path, len(faults), len(r.Results), faults[0]))
			}
			all = append(all, curve...)
		}
	}
	if len(all) == len(runs) {
		return nil, nil, badinput.Errorf("--curve needs a run of self-consistency with --full-vote")
	}
	return all, warnings, nil
}

// Derived reports whether the run is a point of another's curve, and never ran itself.
func (r *Run) Derived() bool { return r.derived }

// curve returns, in memory, the runs that each smaller number of samples and its own would have
// been with early stopping. Each repeats a question with its samples in many orders.
// They have no traces and no seconds.
func (r *Run) curve(ctx context.Context, unconfined bool) (curve []*Run, faults []error, _ error) {
	reader, err := task.NewReader(r.manifest.Answer, r.manifest.Style)
	if err != nil {
		return nil, nil, err
	} else if err := r.manifest.Check(); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", r.file(manifestFile), err)
	} else if err := reader.StartComparing(ctx, unconfined); err != nil {
		return nil, nil, err
	}
	defer reader.Close()
	orders := orderingOf(r.manifest.Samples, max(r.manifest.Questions, len(r.Results)))
	for _, samples := range curveSamples(r.manifest.Samples) {
		point := &Run{manifest: r.manifest, derived: true, Results: make([]Result, 0, len(r.Results)*orders.count)}
		e := &point.manifest.Experiment
		e.Samples, e.FullVote, e.Repeats, e.Questions = samples, false, max(1, e.Repeats)*orders.count, e.Questions*orders.count
		curve = append(curve, point)
	}
	for _, result := range r.Results {
		pool, err := r.samples(result)
		if err != nil {
			faults = append(faults, err)
			continue
		}
		votes, err := newRevote(ctx, result, pool, r.manifest.Settings, reader)
		if err != nil {
			return nil, nil, err
		}
		for i, samples := range inOrders(orders, pool, r.manifest.Seed, result.ID, result.Repeat) {
			for _, point := range curve {
				voted, err := votes.hold(ctx, point.manifest.Settings, samples)
				if err != nil {
					return nil, nil, err
				}
				voted.Repeat = max(0, result.Repeat-1)*orders.count + i + 1
				point.Results = append(point.Results, voted)
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
	}
	return curve, faults, nil
}

// curveSamples are every number up to 10, then about half as many again each time.
func curveSamples(most int) (samples []int) {
	for n := 1; n < most; n++ {
		if samples = append(samples, n); n >= 10 {
			n += n/2 - 1
		}
	}
	return append(samples, most)
}

// samples returns a question's chains in the order in which they were drawn, with their tokens and readings.
func (r *Run) samples(result Result) (pool []search.Chain, _ error) {
	t, err := r.Trace(result)
	if err != nil {
		return nil, err
	}
	read := map[int]search.Chain{}
	for _, c := range t.Chains {
		read[c.ID] = c
	}
	for _, round := range t.Rounds {
		for _, c := range round.Candidates {
			if c.Draws == nil {
				return nil, fmt.Errorf("the trace %s does not record its chains' tokens", result.Trace)
			}
			c.Reading, c.Voices = read[c.ID].Reading, read[c.ID].Voices
			pool = append(pool, c)
		}
	}
	return pool, nil
}
