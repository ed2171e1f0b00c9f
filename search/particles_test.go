package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestParticlesAreKeptByTheirShareOfTheOdds(t *testing.T) {
	pool := []Chain{{ID: 0, Score: 0.8, Count: 1}, {ID: 1, Score: 0.5, Count: 3}, {ID: 2, Score: 0.2, Count: 1}, {ID: 3, Score: 0, Count: 1}}
	shares, sums := []float64{4, 3, 0.25, 0.001}, make([]float64, len(pool))
	const particles, trials = 8, 2000
	random := rand.New(rand.NewPCG(1, 2))
	for range trials {
		counts := make([]float64, len(pool))
		kept := Settings{Beams: particles}.resample(pool, 1, random)
		testkit.Equal(t, len(kept), particles)
		for _, c := range kept {
			counts[c.ID]++
			sums[c.ID]++
		}
		for id, count := range counts {
			if math.Abs(count-particles*shares[id]/7.251) >= 1 {
				t.Fatalf("kept %v", counts)
			}
		}
	}
	for id, sum := range sums {
		if want := particles * shares[id] / 7.251; math.Abs(sum/trials-want) > 0.04 {
			t.Errorf("chain %d was kept %.3f times on average, not %.3f", id, sum/trials, want)
		}
	}
}

func TestAResultListsAChainOnceHoweverManyParticlesItIs(t *testing.T) {
	model := script{next: map[string]odds{"": {"=1\n": 0.5, "a\n": 0.5}, "a\n": {"=2\n": 1}}}.model(t, enginetest.Options{})
	for _, pick := range []Pick{Best, Vote} {
		result, _ := solve(t, model, problem(CoT), func(s *Settings) { s.Method, s.Pick, s.Beams = Particles, pick, 8 })
		ids, particles := map[int]bool{}, 0
		for _, c := range result.Chains {
			ids[c.ID], particles = true, particles+c.Count
		}
		if len(ids) != len(result.Chains) || len(ids) != 2 || pick == Vote && particles != 8 {
			t.Errorf("with the pick %s, %d particles are in %q", pick, particles, texts(result.Chains))
		}
	}
}

// The scorer errs on the first step, and knows better on the second.
func TestParticlesSurviveAScorerThatRuinsABeam(t *testing.T) {
	fickle := scorerFunc(func(c Candidate) Rating {
		return Rating{C: []float64{map[string]float64{"usual\n": 0.6, "rare\n": 0.5, "=1\n": 0.01, "=2\n": 0.99}[c.Chain.Steps[c.From].Text]}}
	})
	for method, want := range map[Method]Answer{Beam: "1", Particles: "2"} {
		solver := solverWith(t, method, fickle)
		if solver.Settings.JudgeWeight = 1; method == Beam {
			solver.Settings.Beams, solver.Settings.Rollouts = 1, 8
		}
		result, err := solver.Solve(t.Context(), problem(CoT))
		testkit.Equal(t, []any{result.Answer, err}, []any{want, nil})
	}
}
