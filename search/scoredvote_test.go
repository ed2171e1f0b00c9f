package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// scoresByAnswer rates whole chains.
func scoresByAnswer(scores map[Answer]float64) Scorer {
	return scorerFunc(func(c Candidate) Rating {
		return Rating{C: make([]float64, len(c.Chain.Steps)), Score: new(scores[c.Chain.Answer])}
	})
}

func TestScoredPicksAreThoseOfTheirDefinitions(t *testing.T) {
	scores := map[Answer]float64{"1": 0.3, "2": 0.5, "3": 0.9}
	model := script{next: map[string]odds{"": {"=1\n": 0.6, "=2\n": 0.3, "=3\n": 0.1}}}.model(t, enginetest.Options{})
	differed := false
	for seed := range uint64(30) {
		solve := func(method Method, full bool) Result {
			s := Solver{Generator: model, Scorer: scoresByAnswer(scores), Settings: method.Defaults()}
			s.Settings.Seed, s.Settings.Temperature, s.Settings.FullVote, s.Settings.Margin = seed, 1, full, 0.85
			result, err := s.Solve(t.Context(), problem(CoT))
			testkit.NoError(t, err)
			slices.SortFunc(result.Chains, func(a, b Chain) int { return a.ID - b.ID })
			return result
		}
		pool, sums := solve(SelfConsistency, true), map[Answer]float64{}
		var best, heaviest Answer
		stopsAt := len(pool.Chains)
		for i, c := range pool.Chains {
			if sums[c.Answer] += scores[c.Answer]; scores[c.Answer] > scores[best] {
				best = c.Answer
			}
			ranked := []Answer{"3", "2", "1"} // a tie goes to the better score
			slices.SortStableFunc(ranked, func(a, b Answer) int { return int(1e6*sums[b] - 1e6*sums[a]) })
			if heaviest = ranked[0]; sums[ranked[0]]-sums[ranked[1]] >= 0.85 {
				stopsAt = min(stopsAt, i+1)
			}
		}
		if weighted := solve(WeightedVote, true); !near(sums[weighted.Answer], sums[heaviest]) {
			t.Errorf("seed %d: the weighted vote gave %s, and the sums are %v", seed, weighted.Answer, sums)
		}
		testkit.Equal(t, solve(BestOfN, true).Answer, best)
		testkit.Equal(t, texts(solve(WeightedVote, false).Chains), texts(pool.Chains[:stopsAt]))
		differed = differed || best != heaviest && heaviest != pool.Answer
	}
	testkit.Equal(t, differed, true)
}

func TestARequestForAnotherMethodGetsItsDefaults(t *testing.T) {
	s := WeightedVote.Defaults()
	s.Method = Frugal
	testkit.Equal(t, s.SwitchedFrom(WeightedVote, func(string) bool { return false }), Frugal.Defaults())
	testkit.Equal(t, s.SwitchedFrom(WeightedVote, func(name string) bool { return name == "margin" }).Margin, s.Margin)
	for servers, want := range map[float64]float64{3: 3, Beam.Defaults().Margin: 1.5} {
		s.Method, s.Margin = WeightedVote, servers
		testkit.Equal(t, s.SwitchedFrom(Beam, func(string) bool { return false }).Margin, want)
	}
}

// sawStates checks that each step's state is the text that its end was drawn after.
type sawStates struct{ scorerFunc }

func (sawStates) ReadsStates() {}

func TestStatesCostNoRowsAndCanBeReadAgain(t *testing.T) {
	model := enginetest.NewFake(enginetest.Options{State: func(text string) []float32 { return []float32{float32(len(text))} }})
	defer model.Close()
	p, steps := problem(CoT), 0
	check := func(c Chain) {
		for i, step := range c.Steps {
			text := strings.TrimRight(Chain{Steps: c.Steps[:i+1]}.Text(), "\n")
			if steps++; !c.CutOff && !slices.Equal(step.State, []float32{float32(len(p.Prompts[0].String() + text))}) {
				t.Errorf("the step that ends %q has the state %v", text, step.State)
			}
		}
	}
	rate := scorerFunc(func(c Candidate) Rating { return Rating{C: slices.Repeat([]float64{0.5}, len(c.Chain.Steps)-c.From)} })
	for _, method := range []Method{Beam, Particles, WeightedVote, Frugal} {
		for _, size := range []StepSize{Line, Paragraph} {
			solver := Solver{Generator: model, Scorer: rate, Settings: method.Defaults()}
			solver.Settings.Step, solver.Settings.Temperature, solver.Settings.MaxSteps = size, 1, 3
			plain, err := solver.Solve(t.Context(), p)
			testkit.NoError(t, err)
			solver.Scorer = sawStates{func(c Candidate) Rating { check(c.Chain); return rate(c) }}
			result, err := solver.Solve(t.Context(), p)
			testkit.NoError(t, err)
			testkit.Equal(t, []any{texts(result.Chains), result.Cost.ChargedTokens}, []any{texts(plain.Chains), plain.Cost.ChargedTokens})

			cost, err := solver.ReadStates(t.Context(), p, plain.Chains)
			testkit.Equal(t, []any{cost.ChargedTokens > 0, err}, []any{true, nil})
			for _, c := range plain.Chains {
				check(c)
			}
		}
	}
	testkit.Equal(t, steps > 100, true)
}
