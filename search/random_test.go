package search

import (
	"context"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
)

// A trial is a random model, problem and settings. Its chains can be empty, fail,
// need the model's choice, or meet any limit.
type trial struct {
	problem  Problem
	settings Settings
	model    enginetest.Options
}

func drawTrial(t *rapid.T, methods ...Method) trial {
	s := DefaultSettings()
	s.Method, s.Seed, s.Temperature = rapid.SampledFrom(methods).Draw(t, "method"), rapid.Uint64().Draw(t, "seed"), 1
	s.TopK = 0                                 // the model has fewer likely tokens than the default keeps, and ranking the others is slow
	random := rand.New(rand.NewPCG(s.Seed, 0)) // rapid would favour the ends of each range
	s.Pick = []Pick{Best, Vote, Weighted}[random.IntN(3)]
	s.Samples, s.Searches, s.Beams, s.Rollouts = 1+random.IntN(15), 1+random.IntN(7), 1+random.IntN(3), 1+random.IntN(3)
	s.MaxSteps, s.MaxTokens = 1+random.IntN(4), 2+random.IntN(8)
	s.BeamTemperature, s.Floor = float64(random.IntN(2)), 0.5*float64(random.IntN(2))

	p, lines := problem(CoT), []string{"=1\n", "=2\n", "=3\n", "=!\n", "=?\n", "a\n", "b\n"}
	if random.IntN(2) == 0 {
		p, lines = problem(PAL), []string{"    x=1\n", "    x=2\n", "    x=3\n", "    x=!\n", "    x=?\n", "    return x\n", "    a\n"}
	}
	if random.IntN(4) == 0 {
		p.Prompts = append(p.Prompts, engine.Text("or "+question))
	}
	p.Read = func(_ context.Context, c Chain) (Reading, error) {
		switch text, i := c.Text(), strings.Index(c.Text(), "="); {
		case i < 0:
			return Reading{}, nil
		case text[i+1] == '!':
			return Reading{Failure: "it raised"}, nil
		case text[i+1] == '?':
			return Reading{Value: "?"}, nil
		default:
			return Reading{Answer: Answer(text[i+1 : i+2])}, nil
		}
	}
	p.Choose = func(c Chain, _ string) (engine.Prompt, []Choice, error) {
		return engine.Text(c.Text() + verdict), []Choice{{"A", "1"}, {"B", "3"}}, nil
	}
	if random.IntN(2) == 0 { // 2 equals both 1 and 3, which differ
		p.Equal = func(_ context.Context, a, b Answer) (bool, error) { return max(a[0], b[0])-min(a[0], b[0]) <= 1, nil }
	}
	p.Direct = new(p)

	favourite, bias := lines[random.IntN(3)], 4*random.Float64()
	next := func(text string) odds {
		hash := fnv.New64a()
		hash.Write([]byte(text))
		random := rand.New(rand.NewPCG(hash.Sum64(), s.Seed))
		if strings.HasSuffix(text, verdict) {
			return odds{"A": 0.01 + 3*random.Float64(), "B": 0.01 + random.Float64()}
		}
		next := odds{enginetest.End: 2 * random.Float64()}
		for _, line := range lines {
			next[line] = 0.01 + random.Float64()
		}
		next[favourite] *= math.Exp(bias)
		return next
	}
	return trial{p, s, enginetest.Options{Pieces: lines, Next: next}}
}

func (tr trial) solve(t *rapid.T) (Result, []Round) {
	f := enginetest.NewFake(tr.model)
	defer f.Close()
	var rounds []Round
	solver := Solver{Generator: f, Settings: tr.settings, Observe: func(r Round) { rounds = append(rounds, r) }}
	result, err := solver.Solve(t.Context(), tr.problem)
	if err != nil {
		t.Fatal(err)
	}
	return result, rounds
}
