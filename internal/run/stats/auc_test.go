package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func inThrees(right string, scores ...float64) AUC {
	var attempts []Scored
	for i, score := range scores {
		attempts = append(attempts, Scored{Question: i / 3, Right: right[i] == '1', Score: score})
	}
	auc, _ := AUCOf(attempts)
	return auc
}

// The areas are from SciPy 1.17.1's mannwhitneyu. The variances are statsmodels 0.15.0's, for the sum of the
// coefficients in OLS(placement values, [right, wrong]).fit(cov_type="cluster"), corrected by 8/7 alone.
func TestAUCOfClusters(t *testing.T) {
	const right = "111110100000010101000011"
	a := inThrees(right, 9, 8, 8, 7, 6, 6, 5, 7, 2, 3, 1, 4, 5, 9, 2, 6, 3, 4, 8, 2, 1, 4, 7, 5)
	b := inThrees(right, 5, 6, 9, 4, 7, 6, 3, 7, 5, 2, 6, 4, 5, 8, 6, 3, 3, 7, 8, 1, 5, 6, 4, 9)
	gain, interval := a.GainOver(b)
	near(t, 1e-9, []float64{a.Area, a.CI95()[0], a.CI95()[1]}, 0.8531468531468532, 0.5994878448921361, 0.9575343316938296)
	near(t, 1e-9, []float64{gain, interval[0], interval[1]}, 0.23776223776223782, 0.11840709850028289, 0.3571173770241928)
}

func TestAnAUCOfFewQuestionsIsNeverCertain(t *testing.T) {
	if _, ok := AUCOf([]Scored{{Right: true}, {Question: 1, Right: true}}); ok {
		t.Error("there is an AUC with no wrong attempt")
	}
	perfect, even := inThrees("100100", 9, 1, 2, 8, 3, 4), inThrees("100100", 1, 1, 1, 1, 1, 1)
	near(t, 1e-12, []float64{perfect.Area, perfect.CI95()[0], even.Area, even.CI95()[0]}, 1, Wilson(1, 2)[0], 0.5, Wilson(0.5, 2)[0])
	if _, interval := perfect.GainOver(even); interval[0] > 0 {
		t.Errorf("two questions show a gain of %v", interval)
	}
}

// A question's attempts share its difficulty and a shift of their scores, as a model's chains do.
func TestAUCIntervalsCoverTheTruth(t *testing.T) {
	const trials, attempts = 1000, 4
	random := rand.New(rand.NewPCG(7, 7))
	for _, c := range []struct {
		questions  int
		separation float64
	}{{25, 0}, {25, 1.2}, {50, 1.7}} {
		truth := func(separation float64) float64 { return distuv.UnitNormal.CDF(separation / math.Sqrt2) }
		var areas, gains float64
		for range trials {
			var better, worse []Scored
			for question := range c.questions {
				chance, shift := math.Pow(random.Float64(), 2), 0.7*random.NormFloat64()
				for range attempts {
					right, lead := random.Float64() < chance, 0.0
					if right {
						lead = c.separation
					}
					better = append(better, Scored{question, right, lead + shift + math.Sqrt(0.51)*random.NormFloat64()})
					worse = append(worse, Scored{question, right, lead/2 + shift + math.Sqrt(0.51)*random.NormFloat64()})
				}
			}
			a, _ := AUCOf(better)
			b, _ := AUCOf(worse)
			if interval := a.CI95(); interval[0] <= truth(c.separation) && truth(c.separation) <= interval[1] {
				areas++
			}
			want := truth(c.separation) - truth(c.separation/2)
			if _, interval := a.GainOver(b); interval[0] <= want && want <= interval[1] {
				gains++
			}
		}
		t.Logf("%+v: %.1f%% of areas and %.1f%% of gains are covered", c, 100*areas/trials, 100*gains/trials)
		near(t, 0.025, []float64{areas / trials, gains / trials}, 0.955, 0.955)
	}
}

func TestTheIntervalOfAMeanAUCCovers(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, questions := range []int{10, 40, 200} {
		const trials, truth = 1000, 0.75
		covered := 0
		for range trials {
			areas := make([]float64, questions)
			for i := range areas { // a question has from one to four pairs
				pairs := 1 + random.IntN(4)
				for range pairs {
					if random.Float64() < truth {
						areas[i] += 1 / float64(pairs)
					}
				}
			}
			if interval := MeanCI95(areas); interval[0] <= truth && truth <= interval[1] {
				covered++
			}
		}
		if covered < 930 || covered > 985 {
			t.Errorf("with %d questions it covered %d times in %d", questions, covered, trials)
		}
	}
}
