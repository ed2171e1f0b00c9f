package stats

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
)

// A Scored is an attempt at a question, with a score that should be higher if it is right.
type Scored struct {
	Question int // from 0; attempts at one question are not independent
	Right    bool
	Score    float64
}

// An AUC is the chance that a right attempt outscores a wrong one, with a tie as half.
type AUC struct {
	Area float64

	// How far each question pulls the area from its value (Obuchowski 1997). With one
	// attempt at each question, their squares add up to about DeLong's variance.
	pulls []float64
	// The questions that have a right attempt or those that have a wrong one, whichever are fewer.
	scarce float64
}

// AUCOf returns false unless there are both right and wrong attempts.
func AUCOf(attempts []Scored) (AUC, bool) {
	scores, questions := map[bool][]float64{}, map[bool]map[int]bool{true: {}, false: {}}
	var a AUC
	for _, at := range attempts {
		scores[at.Right], questions[at.Right][at.Question] = append(scores[at.Right], at.Score), true
		a.pulls = append(a.pulls, make([]float64, max(0, at.Question+1-len(a.pulls)))...)
	}
	if a.scarce = float64(min(len(questions[true]), len(questions[false]))); a.scarce == 0 {
		return AUC{}, false
	}
	slices.Sort(scores[true])
	slices.Sort(scores[false])

	for _, score := range scores[true] {
		a.Area += shareUnder(score, scores[false])
	}
	a.Area /= float64(len(scores[true]))
	for _, at := range attempts {
		wellRanked := shareUnder(at.Score, scores[!at.Right])
		if !at.Right {
			wellRanked = 1 - wellRanked
		}
		a.pulls[at.Question] += (wellRanked - a.Area) / float64(len(scores[at.Right]))
	}
	return a, true
}

// shareUnder counts a tie as half.
func shareUnder(score float64, sorted []float64) float64 {
	under := sort.SearchFloat64s(sorted, score)
	notOver := sort.Search(len(sorted), func(i int) bool { return sorted[i] > score })
	return float64(under+notOver) / float64(2*len(sorted))
}

// CI95 is the Wilson interval of a proportion that varies as much as the area does.
// An area of 0 or 1 shows no variance, so it gets the most that an area can have.
func (a AUC) CI95() [2]float64 {
	trials := a.scarce
	if margin := a.margin(a.pulls); margin > 0 && a.Area > 0 && a.Area < 1 {
		trials = max(trials, a.Area*(1-a.Area)*z*z/(margin*margin))
	}
	return Wilson(a.Area, trials)
}

// GainOver returns the difference from the AUC of other scores of the same attempts, and its 95% interval.
func (a AUC) GainOver(other AUC) (gain float64, interval [2]float64) {
	pulls := slices.Clone(a.pulls)
	for question, pull := range other.pulls {
		pulls[question] -= pull
	}
	gain, margin := a.Area-other.Area, a.margin(pulls)
	if margin < 1e-9 { // no variance was seen, yet questions that were not drawn may differ
		margin = 1 - Wilson(1, a.scarce)[0]
	}
	return gain, [2]float64{max(-1, gain-margin), min(1, gain+margin)}
}

// margin is half the width of Student's interval. It is infinite where one question has all of a kind of attempt.
func (a AUC) margin(pulls []float64) float64 {
	if a.scarce < 2 {
		return math.Inf(1)
	}
	var variance float64
	for _, pull := range pulls {
		variance += pull * pull
	}
	n := float64(len(pulls))
	return student(a.scarce-1) * math.Sqrt(variance*n/(n-1))
}

// MeanCI95 is the interval for the mean of independent values from 0 to 1, such as questions' own AUCs. It is
// Wilson's, for a proportion that varies as much. Values that show no variance get the most that they can have.
func MeanCI95(values []float64) [2]float64 {
	mean, variance := stat.MeanVariance(values, nil)
	n := float64(len(values))
	if n < 2 || variance < 1e-12 {
		return Wilson(mean, n)
	}
	widened := student(n-1) / z
	return Wilson(mean, max(n, n*mean*(1-mean)/(variance*widened*widened)))
}
