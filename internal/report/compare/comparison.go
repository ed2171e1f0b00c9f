package compare

import (
	"maps"
	"slices"

	"github.com/stepbeam/stepbeam/internal/run/stats"
)

// A Comparison is an arm's gain over a baseline, on the graded questions that they share.
type Comparison struct {
	Run         string `json:"run"`
	Baseline    string `json:"baseline"`
	NearestCost bool   `json:"nearest_cost"` // the baseline was chosen for costing about the same

	Questions        int     `json:"questions"` // independent ones
	Wins             int     `json:"wins"`
	Losses           int     `json:"losses"`
	Accuracy         float64 `json:"accuracy"`
	BaselineAccuracy float64 `json:"baseline_accuracy"`
	stats.Difference
	CostRatio *float64 `json:"cost_ratio"` // on the report's axis

	HolmP           float64  `json:"p_holm"`
	Verdict         Verdict  `json:"verdict"`
	QuestionsNeeded *int     `json:"questions_needed"` // in all; only where there are too few
	RulesOut        *float64 `json:"rules_out"`        // any larger difference, either way; only where the two are about equal

	ByLength []LengthBin `json:"by_length,omitempty"`

	Ours, Theirs *Arm `json:"-"`
}

// A pairing is how two arms did on one independent question, on average over its translations.
type pairing struct {
	ours, theirs float64 // shares right
	lines        float64 // midway between the two arms' chains
}

// gain is exactly 0 for a tie, however the shares were rounded.
func (p pairing) gain() float64 {
	const rounding = 1e-12
	if gain := p.ours - p.theirs; gain > rounding || gain < -rounding {
		return gain
	}
	return 0
}

// pair adds a comparison, if there is a baseline and it shares a graded question with the arm.
func (r *Report) pair(a, baseline *Arm, nearestCost bool) {
	if baseline == nil {
		return
	}
	pairings := pairingsOf(a, baseline)
	if len(pairings) == 0 {
		return
	}
	c := Comparison{
		Ours: a, Theirs: baseline, Run: a.Name, Baseline: baseline.Name, NearestCost: nearestCost,
		Questions: len(pairings), Difference: differenceOf(pairings),
	}
	for _, p := range pairings {
		c.Accuracy, c.BaselineAccuracy = c.Accuracy+p.ours, c.BaselineAccuracy+p.theirs
		if p.gain() > 0 {
			c.Wins++
		} else if p.gain() < 0 {
			c.Losses++
		}
	}
	c.Accuracy, c.BaselineAccuracy = c.Accuracy/float64(c.Questions), c.BaselineAccuracy/float64(c.Questions)
	c.CostRatio = c.CostRatioOn(r.Cost)
	if a.hasChains() && baseline.hasChains() {
		c.ByLength = byLength(pairings)
	}
	r.Comparisons = append(r.Comparisons, c)
}

// CostRatioOn is nil unless both costs are known.
func (c Comparison) CostRatioOn(axis Axis) *float64 {
	if ours, theirs := c.Ours.costBeside(c.Theirs, axis), c.Theirs.costBeside(c.Ours, axis); ours > 0 && theirs > 0 {
		return new(ours / theirs)
	}
	return nil
}

func pairingsOf(a, b *Arm) []pairing {
	var sums []pairing
	var translations []float64
	index := map[string]int{}
	for _, question := range slices.Sorted(maps.Keys(a.marks)) {
		ours, theirs := a.marks[question], b.marks[question]
		if ours.graded == 0 || theirs.graded == 0 {
			continue
		}
		i, seen := index[ours.origin]
		if !seen {
			i, index[ours.origin] = len(sums), len(sums)
			sums, translations = append(sums, pairing{}), append(translations, 0)
		}
		sums[i].ours += ours.correct / ours.graded
		sums[i].theirs += theirs.correct / theirs.graded
		sums[i].lines += (ours.lines/ours.attempts + theirs.lines/theirs.attempts) / 2
		translations[i]++
	}
	for i, n := range translations {
		sums[i] = pairing{sums[i].ours / n, sums[i].theirs / n, sums[i].lines / n}
	}
	return sums
}

func differenceOf(pairings []pairing) stats.Difference {
	gains := make([]float64, len(pairings))
	for i, p := range pairings {
		gains[i] = p.gain()
	}
	return stats.Paired(gains)
}

func (a *Arm) hasChains() bool {
	return slices.ContainsFunc(a.Attempts, func(attempt Attempt) bool { return attempt.Chain != "" })
}
