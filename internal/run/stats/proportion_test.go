package stats

import (
	"math"
	"testing"
)

// The values are scipy.stats.binomtest(k, n).proportion_ci(method="wilson"), from SciPy 1.17.1.
func TestWilson(t *testing.T) {
	for kn, want := range map[[2]int][2]float64{
		{0, 1}:      {0, 0.7934506856227626},
		{1, 1}:      {0.20654931437723745, 1},
		{1, 3}:      {0.06149194472039626, 0.7923403991979523},
		{0, 20}:     {0, 0.16112515805281935},
		{5, 20}:     {0.11186170140766571, 0.468700877618744},
		{20, 20}:    {0.8388748419471808, 1},
		{608, 1319}: {0.43420655944985587, 0.4879307463374726},
	} {
		if got := Wilson(float64(kn[0])/float64(kn[1]), float64(kn[1])); math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) > 1e-12 {
			t.Errorf("%d of %d: got %v, want %v", kn[0], kn[1], got, want)
		}
	}
}

// The values are from statsmodels 0.15.0: proportion_confint(method="wilson") for the
// n that has the margin of OLS(y, 1).fit(cov_type="cluster", use_t=True).
func TestProportionOfClusters(t *testing.T) {
	clusters := make([]Cluster, 10)
	for i, correct := range []int{3, 0, 1, 2, 2, 1, 0, 2, 1, 1} {
		for repeat := range 3 {
			clusters[i].Add(1, repeat < correct)
		}
	}
	p, interval := Proportion(clusters)
	near(t, 1e-12, []float64{p, interval[0], interval[1]}, 13.0/30, 0.2387228313280607, 0.6509383441497432)
}

func near(t *testing.T, tolerance float64, got []float64, want ...float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= tolerance) {
			t.Errorf("got %v, want %v", got, want)
			return
		}
	}
}
