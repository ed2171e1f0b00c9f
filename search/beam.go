package search

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Below this beam temperature, selection is by rank.
const coldest = 0.005

// An outcome is where one beam search stands after a step.
type outcome struct {
	beams    []Chain // those kept at the last step
	pool     []Chain // those that they were chosen from
	finished []Chain // every finished candidate, kept or not
}

// beamSearch runs one guided beam search.
func (a *attempt) beamSearch(ctx context.Context, search int) (outcome, error) {
	s := a.Settings
	o := outcome{beams: a.roots()}
	for t := 1; t <= s.MaxSteps && slices.ContainsFunc(o.beams, Chain.open); t++ {
		at := place{search: search, step: t}
		open, _ := partition(o.beams, Chain.open)

		candidates, err := a.extend(ctx, open, a.method.rollouts(s, len(open), t), at, oneStep)
		if err != nil {
			return o, err
		}
		candidates = merge(candidates)
		if err := a.judge(ctx, candidates, o.beams, at); err != nil {
			return o, err
		}

		pool := poolOf(candidates, o.beams)
		kept := a.method.keep(s, pool, t, rand.New(rand.NewPCG(a.seed(at, "selection"), 0)))
		a.observe(at, candidates, kept)
		o.advance(candidates, pool, kept)
	}
	return o, nil
}

// rollouts returns how many steps to sample from each of b unfinished beams:
// enough that there is something to choose between.
func (s Settings) rollouts(b, _ int) int {
	if b*s.Rollouts <= s.Beams {
		return 2 * s.Beams / b
	}
	return s.Rollouts
}

func (s Settings) candidates() int { return s.Beams * s.Rollouts }

func (s Settings) keep(pool []Chain, t int, random *rand.Rand) []Chain {
	return choose(pool, s.Beams, s.beamTemperatureAt(t), s.Floor, random)
}

// beamTemperatureAt returns τ at step t.
func (s Settings) beamTemperatureAt(t int) float64 {
	return s.BeamTemperature * math.Pow(s.BeamDecay, float64(t-1))
}

// merge joins the equal extensions of one parent, keeping their count and the first one's P.
func merge(candidates []Chain) []Chain {
	type extension struct {
		start, parent    int
		text             string
		finished, cutOff bool
	}
	var merged []Chain
	index := map[extension]int{}
	for _, c := range candidates {
		key := extension{c.Start, c.Parent, c.Text(), c.Finished, c.CutOff}
		if i, seen := index[key]; seen {
			merged[i].Count += c.Count
		} else {
			index[key], merged = len(merged), append(merged, c)
		}
	}
	return merged
}

// poolOf returns the candidates that were not cut off, and the finished beams.
// Those compete on with their frozen scores, and can be displaced.
func poolOf(candidates, beams []Chain) []Chain {
	_, pool := partition(candidates, Chain.cutOff)
	for i, beam := range beams {
		if beam.Finished && i > 0 && beams[i-1].ID == beam.ID { // several particles may be one chain
			pool[len(pool)-1].Count++
		} else if beam.Finished {
			beam.Count = 1
			pool = append(pool, beam)
		}
	}
	return pool
}

// choose returns the k best of a pool or, if the temperature is high enough,
// draws k without replacement, with weight count·exp(E/temperature). Chains under
// the floor are not drawn; the best of them fill any shortfall.
//
// Adding Gumbel noise to each log-weight and taking the k highest is that same
// draw, and cannot overflow.
func choose(pool []Chain, k int, temperature, floor float64, random *rand.Rand) []Chain {
	drawn, ranked := partition(pool, func(c Chain) bool { return temperature >= coldest && c.Score >= floor })
	keys := map[int]float64{}
	for _, c := range drawn {
		keys[c.ID] = math.Log(float64(c.Count)) + c.Score/temperature - math.Log(random.ExpFloat64())
	}
	slices.SortStableFunc(drawn, func(a, b Chain) int { return cmp.Compare(keys[b.ID], keys[a.ID]) })
	slices.SortStableFunc(ranked, byScore)
	return slices.Concat(drawn, ranked)[:min(k, len(pool))]
}

// advance records a step.
func (o *outcome) advance(candidates, pool, kept []Chain) {
	if len(pool) == 0 { // only partial chains are left to show
		kept, pool = candidates, candidates
	}
	finished, _ := partition(candidates, Chain.finished)
	o.beams, o.pool, o.finished = kept, pool, append(o.finished, finished...)
}
