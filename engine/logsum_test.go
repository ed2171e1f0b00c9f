package engine

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomLogits(n int, spread float64) []float32 {
	random, logits := rand.New(rand.NewPCG(1, 2)), make([]float32, n)
	for i := range logits {
		logits[i] = float32(random.NormFloat64() * spread)
	}
	return logits
}

func plainLogSumExp(logits []float32) (float32, float64) {
	highest, sum := slices.Max(logits), 0.0
	for _, logit := range logits {
		sum += math.Exp(float64(logit - highest))
	}
	return highest, float64(highest) + math.Log(sum)
}

func TestLogSumExpAgreesWithThePlainSum(t *testing.T) {
	for _, spread := range []float64{0, 0.01, 3, 50} {
		logits := append(randomLogits(5000, spread), float32(math.Inf(-1)))
		highest, got := logSumExp(logits)
		if wantHighest, want := plainLogSumExp(logits); highest != wantHighest || !(math.Abs(got-want) < 1e-8) {
			t.Errorf("spread %v: got %v, want %v", spread, got, want)
		}
	}
}

func TestBrokenLogitsAreNotValid(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, logits := range [][]float32{{nan, 1}, {1, nan}, {1, inf}, {-inf, -inf}} {
		if newPrediction(logits, nil).valid() {
			t.Errorf("%v passed", logits)
		}
	}
}

func BenchmarkLogSumExp(b *testing.B) {
	logits := randomLogits(49152, 3)
	for name, f := range map[string]func([]float32) (float32, float64){"table": logSumExp, "plain": plainLogSumExp} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f(logits)
			}
		})
	}
}
