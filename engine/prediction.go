package engine

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

var errNotANumber = errors.New("the model's logits are not numbers: its weights may be damaged")

// A prediction is the model's distribution of the next token after one row. It
// is valid until the next batch.
type prediction struct {
	logits []float32 // by token
	logSum float64   // of exp(logit), over the whole vocabulary
	shaped map[shape][]choice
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

func newPrediction(logits []float32) *prediction {
	return &prediction{logits: logits, logSum: logSumExp(logits), shaped: map[shape][]choice{}}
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

// draw turns a uniform number in [0, 1) into a token and its log-probability
// under the shape. allowed is nil, or the tokens that agree with s.healing.
func (p *prediction) draw(s shape, allowed []token, uniform float64) (token, float64) {
	choices, ok := p.shaped[s]
	if !ok {
		choices = p.choices(s.Sampling, allowed)
		p.shaped[s] = choices
	}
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

// choices applies the mask, the temperature, top-k and top-p.
func (p *prediction) choices(s Sampling, allowed []token) []choice {
	if s.Temperature == 0 {
		return []choice{{token: p.top(1, allowed)[0].token, weight: 1}}
	}
	choices := p.top(min(cmp.Or(s.TopK, len(p.logits)), len(p.logits)), allowed)
	for i, c := range choices {
		choices[i].weight = math.Exp(float64(c.logit-choices[0].logit) / s.Temperature)
	}
	normalise(choices)
	if s.TopP > 0 && s.TopP < 1 {
		kept := 0
		for mass := 0.0; mass < s.TopP && kept < len(choices); kept++ {
			mass += choices[kept].weight
		}
		choices = choices[:kept]
		normalise(choices)
	}
	return choices
}

// top returns the k most likely tokens, the best first and ties by id. One pass
// collects those above a bar, which rises each time that 2k have gathered.
func (p *prediction) top(k int, allowed []token) []choice {
	var best []choice
	trim := func() {
		slices.SortFunc(best, func(a, b choice) int {
			return cmp.Or(cmp.Compare(b.logit, a.logit), cmp.Compare(a.token, b.token))
		})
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
