package compare

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/stats"
)

// compareWithBaselines makes at most two comparisons for each arm. No baseline is chosen
// by its accuracy, which would bias every difference from it.
func (r *Report) compareWithBaselines(chosen string) error {
	named := r.called(chosen)
	if chosen != "" && len(named) == 0 {
		return badinput.Errorf("--baseline %q is none of these runs; give its directory, its method, or its name or number in the table", chosen)
	}
	for _, group := range r.Groups {
		baselines, order := only(group.Arms, func(a *Arm) bool { return slices.Contains(named, a) }), slices.Clone(group.Arms)
		slices.SortStableFunc(order, func(a, b *Arm) int {
			return cmp.Or(trueFirst(slices.Contains(baselines, a), slices.Contains(baselines, b)), trueFirst(!a.Derived, !b.Derived), trueFirst(a.Finished, b.Finished))
		})
		curve := only(group.Arms, func(a *Arm) bool { return a.Derived })
		for _, a := range only(group.Arms, func(a *Arm) bool { return !a.Derived || !a.Method.Traits().Pool }) { // smaller votes only serve as baselines
			candidates := order[:slices.Index(order, a)] // so no two arms are each other's baseline
			if len(baselines) > 0 {
				candidates = candidates[:min(len(candidates), len(baselines))]
			}
			baseline, matched := a.likest(candidates), a.samplingAtItsCost(slices.Concat(candidates, curve), r.Cost)
			if len(baselines) > 0 {
				matched = nil
			} else if a.Derived && matched != nil { // it was derived for this comparison, and each further one weakens the rest
				baseline = nil
			}
			if r.pair(a, baseline, false); matched != baseline {
				r.pair(a, matched, true)
			}
		}
	}
	r.conclude()
	return nil
}

// conclude gives each comparison its verdict.
func (r *Report) conclude() {
	p := make([]float64, len(r.Comparisons))
	for i, c := range r.Comparisons {
		p[i] = c.P
	}
	for i, adjusted := range stats.Holm(p) {
		r.Comparisons[i].conclude(adjusted)
	}
}

// called returns the arms that a text means, in the first of its senses that fits any.
func (r *Report) called(text string) []*Arm {
	for _, fits := range []func(*Arm) bool{
		func(a *Arm) bool {
			return slices.ContainsFunc(a.runs, func(member *run.Run) bool { return member.IsAt(text) })
		},
		func(a *Arm) bool { return a.Name == text || strconv.Itoa(a.Number) == text },
		func(a *Arm) bool { return string(a.Method) == text && !a.Derived },
	} {
		if arms := only(r.Arms, fits); text != "" && len(arms) > 0 {
			return arms
		}
	}
	return nil
}

// likest returns the first of the candidates whose circumstances are nearest the arm's, or nil.
func (a *Arm) likest(candidates []*Arm) *Arm {
	if candidates = only(candidates, a.sharesAQuestion); len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(x, y *Arm) int {
		return cmp.Or(trueFirst(a.hasSameModel(x), a.hasSameModel(y)),
			trueFirst(a.agrees(x, "style"), a.agrees(y, "style")),
			trueFirst(a.agrees(x, "thinking"), a.agrees(y, "thinking")),
			trueFirst(a.hasSameQuestions(x), a.hasSameQuestions(y)))
	})
}

// samplingAtItsCost returns the self-consistency of the arm's model, style and thinking whose cost
// is nearest by ratio. It is nil if there is none, or the arm's method is a plain one itself.
func (a *Arm) samplingAtItsCost(candidates []*Arm, axis Axis) *Arm {
	candidates = only(candidates, func(b *Arm) bool {
		return b.Method.Traits().Pool && b.Cost.On(axis) > 0 && a.hasSameModel(b) && a.agrees(b, "style", "thinking") && a.sharesAQuestion(b)
	})
	if a.Method.Traits().Baseline > 0 || a.Cost.On(axis) == 0 || len(candidates) == 0 {
		return nil
	}
	distance := func(b *Arm) float64 { return math.Abs(math.Log(b.Cost.On(axis) / a.Cost.On(axis))) }
	return slices.MinFunc(candidates, func(x, y *Arm) int { return cmp.Compare(distance(x), distance(y)) })
}

func only(arms []*Arm, test func(*Arm) bool) []*Arm {
	return slices.DeleteFunc(slices.Clone(arms), func(a *Arm) bool { return !test(a) })
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
