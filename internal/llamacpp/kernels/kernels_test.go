package kernels_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

// eachSet runs a test under every set that this machine can, each time from the same seed.
func eachSet(t *testing.T, test func(t *testing.T, set string, random *rand.Rand)) {
	if len(kernels.Names()) == 0 {
		t.Skip("no kernels run with this CPU and this build of llama.cpp")
	}
	for _, set := range kernels.Names() {
		t.Run(set, func(t *testing.T) { test(t, set, rand.New(rand.NewPCG(1, 2))) })
	}
}

func normal(random *rand.Rand, n int, deviation float64) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64() * deviation)
	}
	return values
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// within is false for a NaN.
func within(got float32, want, tolerance float64) bool {
	return math.Abs(float64(got)-want) <= tolerance
}

func TestChoose(t *testing.T) {
	for _, name := range append(kernels.Names(), kernels.Off) {
		if got, err := kernels.Choose(name); got != name || err != nil {
			t.Errorf("%s gave %q, %v", name, got, err)
		}
	}
	want := append(kernels.Names(), kernels.Off)[0]
	for _, name := range []string{"", kernels.Auto} {
		if got, err := kernels.Choose(name); got != want || err != nil {
			t.Errorf("%q gave %q, %v, not %s", name, got, err, want)
		}
	}
	if _, err := kernels.Choose("mmx"); err == nil || !strings.Contains(err.Error(), `llama, not "mmx"`) {
		t.Errorf("an unknown name gave %v", err)
	}
}
