package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// A Difference is the mean gain of one method over another, on the same questions.
type Difference struct {
	Mean float64    `json:"difference"`
	CI95 [2]float64 `json:"ci95"`
	P    float64    `json:"p_value"` // two-sided, for a true mean of 0

	// Of one question's gain: as seen, and as it would be if the true mean were 0.
	meanSquare, nullVariance float64
}

// Paired estimates the mean of the gains of one or more independent questions. A gain is
// one method's share of right answers to the question less the other's, so from −1 to 1.
//
// The interval inverts a score test: each mean is tested with the variance of the likeliest
// distribution on [−1, 1] that has that mean. Such a distribution may hold losses that were never
// seen, which keeps the coverage where the methods seldom disagree. Where every gain is −1, 0 or 1,
// this is Tango's interval, and P is that of McNemar's exact test.
func Paired(gains []float64) Difference {
	s := sampleOf(gains)
	if s.mean < 0 {
		d := s.negated().difference()
		d.Mean, d.CI95 = -d.Mean, [2]float64{-d.CI95[1], -d.CI95[0]}
		return d
	}
	return s.difference()
}

// Tells reports whether the test and the interval both rule out a true mean of 0.
func (d Difference) Tells() bool { return d.P < Alpha && (d.CI95[0] > 0 || d.CI95[1] < 0) }

// QuestionsToTell returns about how many questions like these would show a true
// mean of gap four times in five. It is Connor's formula with a continuity correction.
func (d Difference) QuestionsToTell(gap float64) int {
	const zPower = 0.8416212335729143
	unseen := max(0, gap-d.nullVariance) // methods that far apart must disagree at least that often
	margin := z*math.Sqrt(d.nullVariance+unseen) + zPower*math.Sqrt(max(0, d.meanSquare+unseen-gap*gap))
	root := (margin + math.Sqrt(margin*margin+4*gap)) / (2 * gap)
	return int(math.Ceil(root * root))
}

// A sample holds each distinct gain once, since there are few of them and many passes.
type sample struct {
	gains, counts []float64
	n, mean       float64
}

func sampleOf(gains []float64) sample {
	counts := map[float64]float64{}
	for _, gain := range gains {
		counts[gain]++
	}
	s := sample{gains: slices.Sorted(maps.Keys(counts)), n: float64(len(gains))}
	var sum float64
	for _, gain := range s.gains {
		s.counts, sum = append(s.counts, counts[gain]), sum+gain*counts[gain]
	}
	if math.Abs(sum) > 1e-9 { // shares such as thirds cancel only to within rounding
		s.mean = sum / s.n
	}
	return s
}

func (s sample) negated() sample {
	s.gains, s.mean = slices.Clone(s.gains), -s.mean
	for i := range s.gains {
		s.gains[i] *= -1
	}
	return s
}

// difference needs a mean that is not negative.
func (s sample) difference() Difference {
	d := Difference{Mean: s.mean, CI95: [2]float64{s.lowerBound(), -s.negated().lowerBound()}, P: 1}
	for i, gain := range s.gains {
		d.meanSquare += s.counts[i] * gain * gain / s.n
	}
	if s.mean == 0 {
		d.nullVariance = d.meanSquare
		return d
	}
	d.nullVariance = s.mean / lastTrue(0, 1, func(tilt float64) bool { return s.tiltsFurther(0, tilt) })
	// So many whole wins and losses would have this mean and variance.
	wins, losses := s.n*(d.nullVariance+s.mean)/2, s.n*(d.nullVariance-s.mean)/2
	d.P = min(1, 2*mathext.RegIncBeta(wins, losses+1, 0.5))
	return d
}

// lowerBound returns the highest mean under the sample's that the score test rejects.
func (s sample) lowerBound() float64 {
	return lastTrue(-1, s.mean, func(mean float64) bool { return s.tiltsFurther(mean, z*z/(s.n*(s.mean-mean))) })
}

// tiltsFurther reports whether λ exceeds tilt, for a mean under the sample's.
//
// The likeliest distribution with that mean weighs each gain by 1/(1 + λ(gain − mean)), where
// λ is the root of the falling sum below. λ stops at 1/(1 + mean), and the weight that is then left
// goes to −1. The variance is (s.mean − mean)/λ, so the score statistic is n·λ·(s.mean − mean).
func (s sample) tiltsFurther(mean, tilt float64) bool {
	if tilt*(1+mean) >= 1 {
		return false
	}
	var sum float64
	for i, gain := range s.gains {
		sum += s.counts[i] * (gain - mean) / (1 + tilt*(gain-mean))
	}
	return sum > 0
}

// lastTrue bisects for the point between low and high at which a test stops holding.
func lastTrue(low, high float64, holds func(float64) bool) float64 {
	for range 64 {
		if middle := (low + high) / 2; holds(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// Holm adjusts p-values for their number. The chance that any true hypothesis gets
// one under [Alpha] is then at most Alpha, however the tests depend on each other.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	adjusted, floor := make([]float64, len(p)), 0.0
	for rank, i := range order {
		floor = max(floor, min(1, float64(len(p)-rank)*p[i]))
		adjusted[i] = floor
	}
	return adjusted
}
