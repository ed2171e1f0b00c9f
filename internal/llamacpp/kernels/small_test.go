package kernels_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels/graphtest"
)

func TestNormAgreesWithFloat64(t *testing.T) {
	const epsilon = 1e-5
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		for _, size := range []int{16, 23, 80, 960, 5120} { // 23 stays with ggml
			var rows []float32
			for _, deviation := range []float64{0, 1e-4, 1, 1e15, 30} {
				rows = append(rows, normal(random, size, deviation)...)
			}
			weights := normal(random, size, 1)
			got := graphtest.Compute(set, pick(random, 1, 2, 7), func(g *graphtest.Graph) graphtest.Tensor {
				return g.Norm(graphtest.Input(g, llamacpp.F32, rows, size, len(rows)/size), graphtest.Input(g, llamacpp.F32, weights, size), epsilon)
			})
			for first := 0; first < len(rows); first += size {
				var meanSquare float64
				for _, x := range rows[first : first+size] {
					meanSquare += float64(x) * float64(x) / float64(size)
				}
				for i, weight := range weights {
					if want := float64(rows[first+i]) * float64(weight) / math.Sqrt(meanSquare+epsilon); !within(got[first+i], want, 1e-6*math.Abs(want)) {
						t.Fatalf("rows of %d: number %d is %g, not %g", size, first+i, got[first+i], want)
					}
				}
			}
		}
	})
}

func TestAProductMayFollowItsNormAtOnce(t *testing.T) {
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		const size, count = 256, 37
		m, rows, weights := randomMatrix(random, formats[0], size, 40), normal(random, count*size, 1), normal(random, size, 1)
		norm := func(g *graphtest.Graph) graphtest.Tensor {
			return g.Norm(graphtest.Input(g, llamacpp.F32, rows, size, count), graphtest.Input(g, llamacpp.F32, weights, size), 1e-5)
		}
		together := graphtest.Compute(set, 3, func(g *graphtest.Graph) graphtest.Tensor { return g.Product(m.in(g), norm(g)) })
		if !slices.Equal(together, m.times(set, 1, graphtest.Compute(set, 1, norm))) {
			t.Error("one graph gives other bits than two")
		}
	})
}

func TestLogSumAgreesWithFloat64(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		all := [][]float32{{-3e38}, {3e38, -3e38}, {-inf, 2}, append([]float32{0}, slices.Repeat([]float32{-17}, 150_000)...)}
		for _, count := range []int{1, 15, 16, 257, 32001} {
			all = append(all, normal(random, count, 0.01), normal(random, count, 3), normal(random, count, 80))
		}
		for _, logits := range all {
			wantHighest, sum := slices.Max(logits), 0.0
			for _, logit := range logits {
				sum += math.Exp(float64(logit) - float64(wantHighest))
			}
			highest, got := kernels.LogSum(set)(logits)
			if want := float64(wantHighest) + math.Log(sum); highest != wantHighest || !(math.Abs(got-want) < 2e-6) {
				t.Errorf("%d logits gave %v and %v, not %v and %v", len(logits), highest, got, wantHighest, want)
			}
		}
		for _, broken := range [][]float32{{nan, 1}, {1, nan}, {1, inf}, {-inf, -inf}, append(normal(random, 99, 1), nan), append([]float32{nan}, normal(random, 99, 1)...)} {
			if _, got := kernels.LogSum(set)(broken); !math.IsNaN(got) && !math.IsInf(got, 0) {
				t.Errorf("%v gave %v", broken, got)
			}
		}
	})
}
