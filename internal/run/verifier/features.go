package verifier

import (
	"math"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/search"
)

// signals is the number of a chain's features that are not states.
const signals = 5

// normalized gives each layer of a state a root mean square of 1. A few rows of a middle layer are far longer than the rest.
func normalized(state engine.State) []float32 {
	values := slices.Clone(state)
	for layer := range slices.Chunk(values, max(1, len(values)/2)) {
		squares := 1e-12
		for _, value := range layer {
			squares += float64(value) * float64(value)
		}
		scale := float32(math.Sqrt(float64(len(layer)) / squares))
		for i := range layer {
			layer[i] *= scale
		}
	}
	return values
}

// chainFeatures are the mean of a chain's states, its last state, and the signals that come free with its text.
func chainFeatures(p *search.Problem, c search.Chain) []float32 {
	steps := float64(len(c.Steps))
	mean, last := make([]float32, len(c.Steps[0].State)), []float32(nil)
	var logP, logCertainty float64
	for _, step := range c.Steps {
		last = normalized(step.State)
		for i, value := range last {
			mean[i] += value / float32(steps)
		}
		logP, logCertainty = logP+boundedLog(step.P), logCertainty+boundedLog(step.Certainty)
	}
	free := [signals]float64{logP / steps, logCertainty, math.Log(p.Soundness(c)), math.Log(steps), math.Log(float64(len(c.Text())))}
	features := slices.Concat(mean, last)
	for _, signal := range free {
		features = append(features, float32(signal))
	}
	return features
}

// boundedLog keeps a probability that underflowed from outweighing all else.
func boundedLog(p float64) float64 { return max(math.Log(p), -50) }
