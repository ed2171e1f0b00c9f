package sweep

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestNearestSizeFindsTheBestOfRisingCostsWithFewPilots(t *testing.T) {
	testkit.SeedProperties(t, 300)
	rapid.Check(t, func(t *rapid.T) {
		fixed, power := rapid.Float64Range(0, 500).Draw(t, "fixed"), rapid.Float64Range(0.2, 2).Draw(t, "power")
		target := rapid.Float64Range(1, 1e5).Draw(t, "target")
		price := func(size int) float64 { return fixed + 50*math.Pow(float64(size), power) }
		pilots := 0
		got, _ := nearestSize(target, func(size int) (float64, error) { pilots++; return price(size), nil })

		miss, least := math.Abs(price(got)-target), math.Inf(1)
		for size := 1; size <= maxSize; size++ {
			least = min(least, math.Abs(price(size)-target))
		}
		if miss > max(least, closeEnough*target) || pilots > maxGuesses+18 {
			t.Fatalf("size %d misses by %v after %d pilots, and the best by %v", got, miss, pilots, least)
		}
	})
}

func TestNearestSizeEndsWhateverTheCosts(t *testing.T) {
	testkit.SeedProperties(t, 300)
	rapid.Check(t, func(t *rapid.T) {
		tried := map[int]bool{}
		got, _ := nearestSize(rapid.SampledFrom([]float64{0, 100}).Draw(t, "target"), func(size int) (float64, error) {
			if tried[size] || size < 1 || size > maxSize {
				t.Fatalf("size %d after %v", size, tried)
			}
			tried[size] = true
			return rapid.SampledFrom([]float64{0, 1, 90, 110, 1e9}).Draw(t, "cost"), nil
		})
		if !tried[got] {
			t.Fatalf("size %d was never measured", got)
		}
	})
}
