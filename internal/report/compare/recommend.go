package compare

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/stepbeam/stepbeam/internal/run/stats"
)

// A Choice is the arm that a report supports, and the comparison that says why.
type Choice struct {
	Arm *Arm
	// Verdict is [Better] if it beat the cheapest arm. Otherwise it is the cheapest, and this says whether another could be better.
	Verdict Verdict
	// Gain is that of Arm over the cheapest if it is better, and otherwise that of the most promising rival over Arm.
	Gain Comparison
	// Undecided, if not nil, is the gain over a better Arm of a dearer one, which may be better still.
	Undecided *Comparison
	// QuestionsNeeded would show Gain, allowing for all the comparisons. It is 0 unless there are [TooFew].
	QuestionsNeeded int
}

// compareAllPairs compares each arm with every cheaper one in its group.
func (r *Report) compareAllPairs() {
	for _, group := range r.Groups {
		arms := r.cheapestFirst(group)
		for i, a := range arms {
			for _, cheaper := range arms[:i] {
				r.pair(a, cheaper, false)
			}
		}
	}
	r.conclude()
}

func (r *Report) cheapestFirst(group Group) []*Arm {
	return slices.SortedStableFunc(slices.Values(group.Arms), func(a, b *Arm) int { return cmp.Compare(a.Cost.On(r.Cost), b.Cost.On(r.Cost)) })
}

// Choose goes up the arms of a report of [Options.AllPairs] from the cheapest, and takes a dearer one only if it beats the choice
// so far after Holm's correction. So where no arm is better, any but the cheapest is chosen at most once in 20 times.
// The report must have one group, and a comparison.
func (r *Report) Choose() Choice {
	arms := r.cheapestFirst(r.Groups[0])
	over := func(baseline *Arm) []Comparison {
		return slices.DeleteFunc(slices.Clone(r.Comparisons), func(c Comparison) bool { return c.Theirs != baseline })
	}
	choice := Choice{Arm: arms[0]}
	for _, a := range arms[1:] {
		if slices.ContainsFunc(over(choice.Arm), func(c Comparison) bool { return c.Ours == a && c.Verdict == Better && !c.MayBeChance() }) {
			choice.Arm = a
		}
	}
	rivals := over(choice.Arm)
	open := slices.DeleteFunc(slices.Clone(rivals), func(c Comparison) bool { return c.CI95[1] <= narrow && c.Verdict != Better })
	byGain := func(a, b Comparison) int { return cmp.Compare(a.Mean, b.Mean) }
	switch {
	case choice.Arm != arms[0]:
		gains := over(arms[0])
		choice.Verdict, choice.Gain = Better, gains[slices.IndexFunc(gains, func(c Comparison) bool { return c.Ours == choice.Arm })]
		if len(open) > 0 {
			choice.Undecided = new(slices.MaxFunc(open, byGain))
		}
	case len(open) > 0:
		choice.Verdict, choice.Gain = TooFew, slices.MaxFunc(open, byGain)
		choice.QuestionsNeeded = choice.Gain.neededAmong(len(r.Comparisons))
	default:
		choice.Verdict, choice.Gain = AboutEqual, slices.MaxFunc(rivals, func(a, b Comparison) int { return cmp.Compare(a.CI95[1], b.CI95[1]) })
	}
	return choice
}

// neededAmong scales the questions that would show the gap in one comparison to the level that the first of several must reach.
func (c Comparison) neededAmong(comparisons int) int {
	const power = 0.8
	reach := func(alpha float64) float64 {
		return distuv.UnitNormal.Quantile(1-alpha/2) + distuv.UnitNormal.Quantile(power)
	}
	factor := math.Pow(reach(stats.Alpha/float64(comparisons))/reach(stats.Alpha), 2)
	return roundedUp(max(int(math.Ceil(factor*float64(c.QuestionsToTell(c.Gap())))), c.Questions+1))
}
