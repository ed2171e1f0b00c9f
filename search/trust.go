package search

import (
	"context"
	"math"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// Trust is a [Scorer] that needs no model. A step's C falls with the generator's own doubt about
// its figures, and if it is miscalculated. A whole chain counts for its [Problem.Trust].
type Trust struct{}

// Rate implements [Scorer].
func (Trust) Rate(_ context.Context, candidates []Candidate) ([]Rating, error) {
	ratings := make([]Rating, len(candidates))
	for i, c := range candidates {
		ratings[i].Score = new(c.Problem.Trust(c.Chain))
		for _, step := range c.Chain.Steps[c.From:] {
			ratings[i].C = append(ratings[i].C, c.Problem.Trust(Chain{Steps: []Step{step}}))
		}
	}
	return ratings, nil
}

// These were fitted to GSM8K's training questions; docs/methods.md gives the method.
const (
	wordWeight  = 0.25 // of a token's log-probability, where it is no figure
	faultFactor = 0.6  // for each miscalculation and for an implausible answer
	trustRoot   = 6
)

// certainty multiplies the model's own probabilities of a step's pieces.
// Wording may vary freely, so it counts for less than the digits and operators.
func certainty(pieces []engine.Piece) float64 {
	var sum float64
	for _, piece := range pieces {
		if strings.ContainsAny(piece.Text, "0123456789+-*/") {
			sum += piece.RawLogProb
		} else {
			sum += wordWeight * piece.RawLogProb
		}
	}
	return math.Exp(sum)
}

// Trust is what the scorer [Trust] gives a chain that has been read.
// Unlike E it is no mean, so each doubtful figure lowers it however many sure ones there are.
func (p Problem) Trust(c Chain) float64 {
	trust := p.Soundness(c)
	for _, step := range c.Steps {
		trust *= math.Pow(step.Certainty, 1.0/trustRoot)
	}
	return min(1, trust) // a server's log-probability may round to above 0
}

// Soundness is the factor of [Problem.Trust] that comes from checking the chain's text and answer: 1 if they show no fault.
func (p Problem) Soundness(c Chain) float64 {
	faults := 0.0
	for _, step := range c.Steps {
		if step.Miscalculated != "" || p.miscalculates(step.Text) {
			faults++
		}
	}
	if c.Answer != "" && p.Plausible != nil && !p.Plausible(c.VotesAs()) {
		faults++
	}
	return math.Pow(faultFactor, faults)
}

func (p Problem) miscalculates(step string) bool { return p.Correct != nil && p.Correct(step) != step }
