package search

import "math/rand/v2"

// A particle filter (Puri et al. 2025) is the beam's loop with another rule for what is kept. Each of k
// particles takes one step, and k are then drawn with replacement, by the odds that the scorer gives
// them. A chain that the scorer dislikes thus lives on for a while, which a beam would not let it.

// Scores are held this far from 0 and 1, whose odds would leave no other particle a chance.
const leastDoubt = 1e-3

// particleRollouts gives each particle one step. The particles all start from the prompts.
func (s Settings) particleRollouts(open, step int) int {
	if step == 1 {
		return max(1, s.Beams/open)
	}
	return 1
}

// resample draws systematically: k evenly spaced points, with one random offset, along the summed weights.
// Each chain is kept as often as its share, rounded up or down, which loses fewer than independent draws.
func (s Settings) resample(pool []Chain, _ int, random *rand.Rand) (kept []Chain) {
	weights, total := make([]float64, len(pool)), 0.0
	for i, c := range pool {
		score := min(max(c.Score, leastDoubt), 1-leastDoubt)
		weights[i] = float64(c.Count) * score / (1 - score)
		total += weights[i]
	}
	offset, sum := random.Float64(), 0.0
	for i, c := range pool {
		sum += weights[i]
		for len(kept) < s.Beams && (i == len(pool)-1 || (float64(len(kept))+offset)*total < sum*float64(s.Beams)) {
			kept = append(kept, c)
		}
	}
	return kept
}

// weightOfParticles counts a candidate once for each particle that drew it.
func (s Settings) weightOfParticles(c Chain) float64 {
	s.BeamTemperature = 1
	return s.weightInPool(c)
}
