// Package compare sets runs side by side: their accuracy against their cost, their
// paired differences, and what explains them. docs/reports.md gives the methods.
package compare

import (
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
)

// Options are the choices that a reader has.
type Options struct {
	Cost     Axis   // for the frontier, and for matching a search with its baseline
	Baseline string // a run's directory, name or number, or a method; "" chooses by itself
	AllPairs bool   // compare each arm with every cheaper one instead
}

// A Report is what some runs show.
type Report struct {
	Cost        Axis         `json:"cost_axis"`
	Groups      []Group      `json:"groups"`
	Arms        []*Arm       `json:"runs"` // group by group
	Comparisons []Comparison `json:"comparisons"`
	Curves      []Curve      `json:"curves,omitempty"`

	Questions []Question `json:"-"` // of all the runs, each once
}

// Runs compares runs, which may be only in memory. It reads no traces: see [Report.ReadTraces].
func Runs(runs []*run.Run, o Options) (*Report, error) {
	if !slices.Contains(Axes, o.Cost) {
		return nil, badinput.Errorf("--cost must be one of %v, not %q", Axes, o.Cost)
	}
	r := &Report{Cost: o.Cost, Comparisons: []Comparison{}}
	arms := armsOf(runs)
	r.Questions = numberQuestions(arms)
	name(arms)
	r.Groups = groupsOf(arms)
	for i, group := range r.Groups {
		markFrontier(group.Arms, o.Cost)
		r.Groups[i].Warnings = group.caveats()
		for _, a := range group.Arms {
			r.Arms = append(r.Arms, a)
			a.Number, a.Group = len(r.Arms), group.Title
			a.Curves = a.curves(o.Cost)
			r.Curves = append(r.Curves, a.Curves...)
		}
	}
	if o.AllPairs {
		r.compareAllPairs()
	} else if err := r.compareWithBaselines(o.Baseline); err != nil {
		return nil, err
	}
	return r, nil
}
