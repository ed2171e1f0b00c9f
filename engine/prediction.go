package engine

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/stepbeam/stepbeam/internal/backend"
)

var errNotANumber = errors.New("the model's logits are not numbers: its weights may be damaged")

// A prediction is the model's distribution of the next token after one row. It
// is valid until the next batch.
type prediction struct {
	row     int       // of its batch
	logits  []float32 // by token
	highest float32
	logSum  float64 // of exp(logit), over the whole vocabulary
	shaped  map[shape][]choice
}

// A shape is everything that turns a prediction into a distribution to draw from.
type shape struct {
	Sampling
	healing string // text that the token must agree with
}

// A choice is a token that may be drawn.
type choice struct {
	token  token
	logit  float32
	weight float64 // its probability, once the choices are normalised
}

// newPrediction takes a backend's LogSum, which may be nil.
func newPrediction(logits []float32, logSum func([]float32) (float32, float64)) *prediction {
	if logSum == nil {
		logSum = logSumExp
	}
	p := &prediction{logits: logits, shaped: map[shape][]choice{}}
	p.highest, p.logSum = logSum(logits)
	return p
}

func (p *prediction) valid() bool { return !math.IsNaN(p.logSum) && !math.IsInf(p.logSum, 0) }

// logProb returns the raw log-probability that the next token is one of tokens.
func (p *prediction) logProb(tokens ...token) float64 {
	highest, sum := math.Inf(-1), 0.0
	for _, t := range tokens {
		highest = max(highest, float64(p.logits[t]))
	}
	if math.IsInf(highest, -1) {
		return highest
	}
	for _, t := range tokens {
		sum += math.Exp(float64(p.logits[t]) - highest)
	}
	return highest + math.Log(sum) - p.logSum
}

// shape returns the distribution to draw from, and keeps it for other rollouts.
func (p *prediction) shape(s shape, vocabulary *backend.Vocabulary) []choice {
	if p.shaped[s] == nil {
		p.shaped[s] = p.choices(s.Sampling, agreeing(vocabulary, s.healing))
	}
	return p.shaped[s]
}

// draw turns a uniform number in [0, 1) into a token and its log-probability.
func draw(choices []choice, uniform float64) (token, float64) {
	var drawn choice
	for _, c := range choices {
		if c.weight > 0 { // rounding may leave a little of uniform after the last choice
			drawn = c
		}
		if uniform -= c.weight; uniform < 0 {
			break
		}
	}
	return drawn.token, math.Log(drawn.weight)
}

// choices applies the mask, the temperature, top-k and top-p. allowed is nil for all tokens.
func (p *prediction) choices(s Sampling, allowed []token) []choice {
	var choices []choice
	switch {
	case s.Temperature == 0:
		return []choice{{token: p.top(1, allowed)[0].token, weight: 1}}
	case s.TopK == 0 && allowed == nil:
		choices = p.possible(s.Temperature)
	default:
		choices = p.top(min(cmp.Or(s.TopK, len(p.logits)), len(p.logits)), allowed)
	}
	highest := slices.MaxFunc(choices, func(a, b choice) int { return cmp.Compare(a.logit, b.logit) }).logit
	for i, c := range choices {
		choices[i].weight = math.Exp(float64(c.logit-highest) / s.Temperature)
	}
	normalise(choices)
	if s.TopP > 0 && s.TopP < 1 {
		choices = nucleus(choices, s.TopP)
		normalise(choices)
	}
	return choices
}

// possible returns the tokens that are not negligible at a temperature. A draw needs them in no order.
func (p *prediction) possible(temperature float64) (choices []choice) {
	for t, logit := range p.logits {
		if float64(p.highest-logit) <= negligible*temperature {
			choices = append(choices, choice{token: token(t), logit: logit})
		}
	}
	return choices
}

// nucleus returns the fewest choices that have a mass between them, the best first.
func nucleus(choices []choice, mass float64) []choice {
	// Those under this bar have less than 1-mass in all, so they need not be sorted.
	bar := (1 - mass) / float64(len(choices))
	choices = slices.DeleteFunc(choices, func(c choice) bool { return c.weight < bar })
	slices.SortFunc(choices, bestFirst)
	kept := 0
	for sum := 0.0; sum < mass && kept < len(choices); kept++ {
		sum += choices[kept].weight
	}
	return choices[:kept]
}

func bestFirst(a, b choice) int {
	return cmp.Or(cmp.Compare(b.logit, a.logit), cmp.Compare(a.token, b.token))
}

// top returns the k most likely tokens, the best first and ties by id. One pass
// collects those above a bar, which rises each time that 2k have gathered.
func (p *prediction) top(k int, allowed []token) []choice {
	var best []choice
	trim := func() {
		slices.SortFunc(best, bestFirst)
		best = best[:min(k, len(best))]
	}
	for _, t := range allowed {
		best = append(best, choice{token: t, logit: p.logits[t]})
	}
	if allowed == nil {
		bar := float32(math.Inf(-1))
		for t, logit := range p.logits {
			if logit <= bar {
				continue
			}
			if best = append(best, choice{token: token(t), logit: logit}); len(best) == 2*k {
				trim()
				bar = best[k-1].logit
			}
		}
	}
	trim()
	return best
}

func normalise(choices []choice) {
	sum := 0.0
	for _, c := range choices {
		sum += c.weight
	}
	for i := range choices {
		choices[i].weight /= sum
	}
}
