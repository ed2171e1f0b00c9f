package run

import (
	"context"
	"math"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Reflexes tell apart the weights of servers, which give no hash. They are the log-probabilities
// of the likeliest token after fixed prompts: every server gives that one, and it does not jump where two tie.
type Reflexes []float64

// reflexPrompts can never change, since runs store what followed them. Most leave a model in doubt.
var reflexPrompts = []string{
	"Question: A crate holds 37 pears. How many do 83 crates hold?\nAnswer:",
	"User: Name a colour.\nAssistant:",
	"def solution():\n    total =",
	"The lighthouse keeper opened the door and saw a",
	"Is 9,973 a prime number? (A) yes (B) no\nThe answer is",
	"Der Zug nach Basel hatte",
	"Step 1: Let x be the",
	"quill marsh 71 oboe, quill marsh",
}

// reflexNoise is the greatest distance that counts as the same weights. Other kernels,
// or F16 for Q8_0, move smollm2-135m by under 0.04, and smollm2-360m is over 0.3 from it.
const reflexNoise = 0.15

// MeasureReflexes draws one token after each of a few short prompts.
func MeasureReflexes(ctx context.Context, model engine.Model) (reflexes Reflexes, _ error) {
	for _, prompt := range reflexPrompts { // in turn, so that they do not share a batch
		results, err := model.Sample(ctx, []engine.SampleRequest{{Prompt: engine.Text(prompt), Seeds: []uint64{0}, MaxTokens: 1}})
		if err != nil {
			return nil, err
		} else if results[0].Err != nil {
			return nil, results[0].Err
		}
		best := 0.0 // the end of the text is no piece
		if pieces := results[0].Rollouts[0].Pieces; len(pieces) > 0 {
			best = pieces[0].RawLogProb
		}
		reflexes = append(reflexes, best)
	}
	return reflexes, nil
}

// distance is the mean difference over the prompts that both have a figure for.
func (r Reflexes) distance(other Reflexes) float64 {
	sum, n := 0.0, 0.0
	for i := range min(len(r), len(other)) {
		if r[i] != 0 && other[i] != 0 {
			sum, n = sum+math.Abs(r[i]-other[i]), n+1
		}
	}
	return sum / max(1, n)
}

// checkSameWeights compares each start with the first that has reflexes.
func checkSameWeights(starts []Environment) error {
	var first Environment
	for _, start := range starts {
		if first.ServerReflexes == nil {
			first = start
		} else if d := first.ServerReflexes.distance(start.ServerReflexes); d > reflexNoise {
			return badinput.Errorf("%s served other weights as %q than %s did when the run began: log-probabilities after fixed prompts differ by %.2f on average. "+
				"Serve the same weights for the whole run, or begin another with a new --out", start.Server, start.Model, first.Server, d)
		}
	}
	return nil
}
