package compare

import (
	"slices"

	"github.com/stepbeam/stepbeam/internal/run"
)

// A Curve is how the ways of picking from an arm's pool do with one scorer.
type Curve struct {
	Run    string       `json:"run"`
	Scorer string       `json:"scorer"` // with the start of its hash, if the pool has several of that name
	Points []CurvePoint `json:"points"` // for each k from 1
}

// A CurvePoint has the accuracies that k samples give.
type CurvePoint struct {
	K        int      `json:"k"`
	Cost     *float64 `json:"cost"` // of a question, on the report's axis; nil in seconds
	Vote     float64  `json:"vote"`
	Best     float64  `json:"best"`
	Weighted float64  `json:"weighted"`
	Pass     float64  `json:"pass"` // the chance that any of them is right
}

func (a *Arm) curves(axis Axis) (curves []Curve) {
	all := a.picks()
	for _, picks := range all {
		c, n := Curve{Run: a.Name, Scorer: oneLine(picks.Scorer)}, float64(picks.Questions)
		if slices.ContainsFunc(all, func(p run.Picks) bool { return p.Scorer == picks.Scorer && p.SHA256 != picks.SHA256 }) {
			c.Scorer = oneLine(picks.Label())
		}
		for i, sums := range picks.Sums {
			p := CurvePoint{K: i + 1, Vote: sums.Vote / n, Best: sums.Best / n, Weighted: sums.Weighted / n, Pass: sums.Pass / n}
			if cost := map[Axis]float64{PaperTokens: sums.PaperTokens, ComputedTokens: sums.ChargedTokens}[axis]; cost > 0 {
				p.Cost = new(cost / n)
			}
			c.Points = append(c.Points, p)
		}
		curves = append(curves, c)
	}
	return curves
}

// picks adds up each scorer's over the seeds that it has rated.
func (a *Arm) picks() (all []run.Picks) {
	for _, r := range a.runs {
		for _, picks := range r.Picks() {
			i := slices.IndexFunc(all, func(p run.Picks) bool { return p.Scorer == picks.Scorer && p.SHA256 == picks.SHA256 })
			if i < 0 {
				picks.Sums = slices.Clone(picks.Sums)
				all = append(all, picks)
				continue
			}
			all[i].Questions += picks.Questions
			for k, sums := range picks.Sums {
				all[i].Sums[k].Add(sums)
			}
		}
	}
	return all
}
