package stats

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func gainsOf(counts map[float64]int) (gains []float64) {
	for gain, n := range counts {
		gains = append(gains, slices.Repeat([]float64{gain}, n)...)
	}
	return gains
}

// The bounds are the roots of Tango's closed-form statistic, by scipy.optimize.brentq from
// SciPy 1.17.1. The p-values are mcnemar(table, exact=True), from statsmodels 0.15.0.
func TestPairedIsTangosIntervalAndMcNemarsTest(t *testing.T) {
	for _, c := range []struct {
		wins, losses, n int
		low, high, p    float64
	}{
		{0, 0, 20, -0.1611251581, 0.1611251581, 1},
		{3, 0, 20, -0.0352939318, 0.3604188647, 0.25},
		{4, 0, 20, 0.0066498103, 0.4160174323, 0.125},
		{3, 1, 20, -0.1241183151, 0.3264278771, 0.625},
		{6, 0, 20, 0.0905372945, 0.5189728184, 0.03125},
		{2, 2, 60, -0.0859693656, 0.0859693656, 1},
		{1, 7, 21, -0.5172322764, -0.0260030325, 0.0703125},
		{20, 0, 20, 0.6777496839, 1, 1.907348633e-06},
		{0, 1, 1, -1, 0.5869013712, 1},
		{1, 0, 1319, -0.0021479965, 0.0042819973, 1},
		{150, 110, 1319, 0.0064064516, 0.0544246110, 0.01541558283},
	} {
		d := Paired(gainsOf(map[float64]int{1: c.wins, -1: c.losses, 0: c.n - c.wins - c.losses}))
		near(t, 1e-9, []float64{d.Mean, d.CI95[0], d.CI95[1], d.P}, float64(c.wins-c.losses)/float64(c.n), c.low, c.high, c.p)
		if d.Tells() != (c.p < Alpha) {
			t.Errorf("%+v: Tells is %v", c, d.Tells())
		}
	}
}

// The bounds are from SciPy 1.17.1, with none of Paired's algebra: minimize(method="SLSQP")
// finds the likeliest distribution for each mean, and brentq the means whose score is ±z.
func TestPairedShares(t *testing.T) {
	d := Paired(gainsOf(map[float64]int{-0.25: 3, 0: 10, 0.25: 4, 0.5: 3}))
	near(t, 1e-6, []float64{d.Mean, d.CI95[0], d.CI95[1]}, 0.0875, -0.0877236, 0.2345267)
	d = Paired(gainsOf(map[float64]int{-1: 2, -0.25: 10, 0: 50, 0.25: 20, 0.5: 12, 1: 6}))
	near(t, 1e-6, []float64{d.Mean, d.CI95[0], d.CI95[1]}, 0.125, 0.0551529, 0.1964654)
	d = Paired([]float64{0.1, 0.2, -0.3})
	near(t, 0, []float64{d.Mean, d.P}, 0, 1)
}

// A population has kinds of question: how common each is, and each method's chance on it.
type population []struct{ share, ours, theirs float64 }

func (p population) truth() (gain float64) {
	for _, kind := range p {
		gain += kind.share * (kind.ours - kind.theirs)
	}
	return gain
}

func (p population) draw(random *rand.Rand, questions, repeats int) Difference {
	gains := make([]float64, questions)
	for q := range gains {
		k := 0
		for u := random.Float64(); k < len(p)-1 && u >= p[k].share; k++ {
			u -= p[k].share
		}
		for range repeats {
			if random.Float64() < p[k].ours {
				gains[q]++
			}
			if random.Float64() < p[k].theirs {
				gains[q]--
			}
		}
		gains[q] /= float64(repeats)
	}
	return Paired(gains)
}

var populations = map[string]population{
	"equal":           {{0.3, 0.05, 0.05}, {0.4, 0.5, 0.5}, {0.3, 0.95, 0.95}},
	"better":          {{0.3, 0.1, 0.05}, {0.4, 0.65, 0.4}, {0.3, 0.95, 0.9}},
	"seldom disagree": {{0.97, 1, 1}, {0.02, 1, 0}, {0.01, 0, 1}},
	"rare collapse":   {{0.92, 0.9, 0.85}, {0.08, 0, 1}}, // a sample of 20 often holds none
}

// With few disagreements the data take few values, so no interval can be exact, and this one errs wide.
func TestPairedCoversTheTruth(t *testing.T) {
	const trials = 1000
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"equal", "better", "seldom disagree", "rare collapse"} {
		p := populations[name]
		for _, size := range []struct{ questions, repeats int }{{20, 1}, {20, 8}, {60, 1}, {60, 8}, {250, 3}, {1319, 1}} {
			var covered, told float64
			for range trials {
				d := p.draw(random, size.questions, size.repeats)
				if d.CI95[0] <= p.truth() && p.truth() <= d.CI95[1] {
					covered++
				}
				if d.Tells() {
					told++
				}
			}
			covered, told = covered/trials, told/trials
			t.Logf("%-15s %+v: covered %.1f%%, told %.1f%%", name, size, 100*covered, 100*told)
			if covered < 0.93 || size.questions >= 250 && covered > 0.975 || p.truth() == 0 && told > 0.06 {
				t.Errorf("%s, %+v: covered %.3f, told %.3f", name, size, covered, told)
			}
		}
	}
}

func TestQuestionsToTellAreEnoughFourTimesInFive(t *testing.T) {
	const trials = 500
	random := rand.New(rand.NewPCG(3, 4))
	p := populations["better"]
	for _, repeats := range []int{1, 3} {
		needed, told := p.draw(random, 50_000, repeats).QuestionsToTell(p.truth()), 0.0
		for range trials {
			if p.draw(random, needed, repeats).Tells() {
				told++
			}
		}
		t.Logf("%d repeats: %d questions told %.0f%% of the time", repeats, needed, 100*told/trials)
		if power := told / trials; power < 0.77 || power > 0.95 {
			t.Errorf("%d repeats: the power is %.2f", repeats, power)
		}
	}
}
