package sweep

import "math"

const (
	maxSize = 1000 // the most samples or beams that a method takes
	// A pilot is not this precise, so a further one would only fit its noise.
	closeEnough = 0.05
	// A small size says little about a much larger one, and a pilot far over the target is dear.
	maxGrowth = 8
	// After so many guesses the cost is plainly not linear, and doubling or halving takes over.
	maxGuesses = 6
)

type measured struct{ size, cost float64 }

// nearestSize returns the size whose cost is nearest to a target, among those that it measures.
// It ends once two adjacent sizes enclose the target, or one is close enough. So it finds the
// nearest of all if cost rises with size, and it ends whatever the costs are.
func nearestSize(target float64, costOf func(size int) (float64, error)) (int, error) {
	var under, over, best measured // a size of 0 is none yet
	for size, guesses := 1.0, 1; ; guesses++ {
		cost, err := costOf(int(size))
		if err != nil {
			return 0, err
		}
		miss := math.Abs(cost - target)
		if best.size == 0 || miss < math.Abs(best.cost-target) {
			best = measured{size, cost}
		}
		if cost <= target {
			under = measured{size, cost}
		} else {
			over = measured{size, cost}
		}
		if miss <= closeEnough*target || under.size == maxSize || over.size == under.size+1 {
			return int(best.size), nil
		}
		size = nextSize(target, under, over, guesses >= maxGuesses)
	}
}

// nextSize returns a size strictly between under's and over's.
func nextSize(target float64, under, over measured, blind bool) float64 {
	guess, most := under.size*target/under.cost, min(maxSize, maxGrowth*under.size)
	switch {
	case over.size == 0 && blind:
		guess = 2 * under.size
	case blind:
		guess = (under.size + over.size) / 2
	case over.size > 0:
		guess, most = under.size+(over.size-under.size)*(target-under.cost)/(over.cost-under.cost), over.size-1
	}
	return max(under.size+1, min(most, math.Round(guess)))
}
