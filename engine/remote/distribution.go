package remote

import (
	"math"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
)

// A candidate is a token with its log-probability under the model's own distribution.
type candidate struct {
	ID      token   `json:"id"`
	Text    []byte  `json:"bytes"` // it need not make whole characters
	LogProb float64 `json:"logprob"`
}

// A draw is a sampled token, with the likeliest ones at its place, the best first.
type draw struct {
	candidate
	Top []candidate `json:"top_logprobs"`
}

// shape applies a sampling to candidates, the best first, and returns the
// probabilities of as many as it keeps.
func shape(candidates []candidate, s engine.Sampling) []float64 {
	if s.Temperature == 0 {
		return []float64{1}
	}
	if s.TopK > 0 {
		candidates = candidates[:min(s.TopK, len(candidates))]
	}
	weights := make([]float64, len(candidates))
	for i, c := range candidates {
		weights[i] = math.Exp((c.LogProb - candidates[0].LogProb) / s.Temperature)
	}
	normalise(weights)
	if s.TopP > 0 && s.TopP < 1 {
		weights = weights[:pick(weights, s.TopP)+1]
		normalise(weights)
	}
	return weights
}

// pick returns the first index at which the weights add up to mass.
func pick(weights []float64, mass float64) (last int) {
	for i, weight := range weights {
		if weight > 0 {
			last = i
		}
		if mass -= weight; mass <= 0 {
			break
		}
	}
	return last
}

func normalise(weights []float64) {
	sum := 0.0
	for _, weight := range weights {
		sum += weight
	}
	for i := range weights {
		weights[i] /= sum
	}
}

func unshaped(s engine.Sampling) bool {
	return s.Temperature == 1 && s.TopK == 0 && (s.TopP == 0 || s.TopP == 1)
}

// piece works out the draw's log-probability under the sampling from the raw
// ones. It is exact if Top holds the whole top-k.
func (d draw) piece(text string, s engine.Sampling) engine.Piece {
	piece := engine.Piece{Text: text, RawLogProb: min(0, d.LogProb)}
	switch {
	case s.Temperature == 0:
	case unshaped(s) || len(d.Top) == 0:
		piece.LogProb = piece.RawLogProb
	default:
		best := max(d.Top[0].LogProb, d.LogProb)
		kept := d.Top[:len(shape(d.Top, s))]
		if d.LogProb < kept[len(kept)-1].LogProb { // it was drawn, so the server kept it
			kept = append(slices.Clip(kept), d.candidate)
		}
		sum := 0.0
		for _, c := range kept {
			sum += math.Exp((c.LogProb - best) / s.Temperature)
		}
		piece.LogProb = min(0, (d.LogProb-best)/s.Temperature-math.Log(sum))
	}
	return piece
}

// temperedPiece is piece for a server that reports log-probabilities after temperature.
// The raw one is an estimate, since what the unlisted tokens had is lost.
func (d draw) temperedPiece(text string, s engine.Sampling) engine.Piece {
	piece := d.piece(text, engine.Sampling{Temperature: 1, TopK: s.TopK, TopP: s.TopP})
	if len(d.Top) > 0 {
		piece.RawLogProb = d.piece(text, engine.Sampling{Temperature: 1 / s.Temperature}).LogProb
	}
	return piece
}

// spelled returns the log-probability of the candidates whose bytes are label.
func spelled(candidates []candidate, label string) (logProb float64, found bool) {
	for _, c := range candidates {
		switch {
		case string(c.Text) != label:
		case found:
			logProb += math.Log1p(math.Exp(c.LogProb - logProb))
		default:
			logProb, found = c.LogProb, true
		}
	}
	return logProb, found
}
