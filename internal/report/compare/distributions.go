package compare

import (
	"math"
	"slices"
)

// Distributions set chains apart by whether their own answer is the gold.
type Distributions struct {
	// Range is the whole tenths that hold every value. A small judge's crowd into one or two.
	Range [2]float64 `json:"range"`
	Right Histogram  `json:"right"`
	Wrong Histogram  `json:"wrong"`
}

// A Histogram counts values in bins of one width.
type Histogram struct {
	Chains int      `json:"chains"`
	Mean   *float64 `json:"mean"`
	Counts []int    `json:"counts"`
}

// measurements are those of some chains, each from 0 to 1.
type measurements struct{ right, wrong []float64 }

func (m *measurements) add(value float64, right bool) {
	if !(value > 0) { // an edited trace can give NaN
		value = 0
	}
	if right {
		m.right = append(m.right, min(1, value))
	} else {
		m.wrong = append(m.wrong, min(1, value))
	}
}

// distributions is nil if nothing was measured.
func (m measurements) distributions() *Distributions {
	all := slices.Concat(m.right, m.wrong)
	if len(all) == 0 {
		return nil
	}
	const fewest, most = 5, 20
	bins := min(most, max(fewest, int(math.Sqrt(float64(len(all))))))
	lowTenth := min(9, math.Floor(10*slices.Min(all)))
	low, high := lowTenth/10, max(lowTenth+1, math.Ceil(10*slices.Max(all)))/10
	histogram := func(values []float64) Histogram {
		h := Histogram{Chains: len(values), Counts: make([]int, bins)}
		var sum float64
		for _, value := range values {
			sum += value
			h.Counts[min(bins-1, int((value-low)/(high-low)*float64(bins)))]++
		}
		if len(values) > 0 {
			h.Mean = new(sum / float64(len(values)))
		}
		return h
	}
	return &Distributions{[2]float64{low, high}, histogram(m.right), histogram(m.wrong)}
}
