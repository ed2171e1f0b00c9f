package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// WithCurves returns the runs, and those that can be derived from each whose samples are a fair pool. Such a run also gets
// its [Run.Picks]. A question or a scorer that does not serve is left out, with a warning. Votes on maths need the sandbox.
func WithCurves(ctx context.Context, runs []*Run, unconfined bool) (all []*Run, warnings []string, _ error) {
	all = slices.Clone(runs)
	for _, r := range runs {
		if r.manifest.Method.Traits().Pool && r.manifest.FullVote {
			curve, omissions, err := r.curve(ctx, unconfined)
			if err != nil {
				return nil, nil, err
			}
			all = append(all, curve...)
			for _, omission := range omissions {
				warnings = append(warnings, fmt.Sprintf("the curve of %s leaves out %s", r.path, omission))
			}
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
// been with early stopping, and those that its stored scorers would have given. It sets the run's picks.
func (r *Run) curve(ctx context.Context, unconfined bool) (curve []*Run, omissions []string, _ error) {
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
		e := r.manifest.Experiment
		e.Samples, e.FullVote = samples, false
		curve = append(curve, r.derive(e, orders))
	}
	scorers, omissions := r.poolScorers(orders)
	var faults []error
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
		ordered := inOrders(orders, places(len(pool)), r.manifest.Seed, result.ID, result.Repeat)
		if err := votes.addTo(ctx, curve, pool, ordered, search.Cost{}); err != nil {
			return nil, nil, err
		} else if err := cmp.Or(replayScorers(ctx, scorers, votes, pool, ordered), ctx.Err()); err != nil {
			return nil, nil, err
		}
	}
	if len(faults) > 0 {
		omissions = append(omissions, fmt.Sprintf("%d of %d questions; for one, %v", len(faults), len(r.Results), faults[0]))
	}
	r.picks = nil
	for _, s := range scorers {
		if s.unfit != nil {
			omissions = append(omissions, fmt.Sprintf("the scorer %s: %v", s.Label(), s.unfit))
		} else if s.Questions > 0 {
			curve, r.picks = append(curve, s.runs...), append(r.picks, s.Picks)
		}
	}
	return curve, omissions, nil
}

// derive returns a run with no results yet, which will have no traces and no seconds. Where
// its votes may stop early, their order matters, so it repeats each question in many.
func (r *Run) derive(e Experiment, orders ordering) *Run {
	if e.FullVote {
		orders.count = 1
	}
	derived := &Run{manifest: r.manifest, derived: true, Results: make([]Result, 0, len(r.Results)*orders.count)}
	e.Repeats, e.Questions = max(1, e.Repeats)*orders.count, e.Questions*orders.count
	derived.manifest.Experiment = e
	return derived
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
			if slices.ContainsFunc(pool, func(other search.Chain) bool { return other.ID == c.ID }) {
				return nil, fmt.Errorf("the trace %s has chain %d twice", result.Trace, c.ID)
			}
			c.Reading, c.Voices = read[c.ID].Reading, read[c.ID].Voices
			pool = append(pool, c)
		}
	}
	return pool, nil
}
