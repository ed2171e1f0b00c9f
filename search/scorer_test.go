package search

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

type scorerFunc func(Candidate) Rating

func (f scorerFunc) Rate(_ context.Context, candidates []Candidate) (ratings []Rating, _ error) {
	for _, c := range candidates {
		ratings = append(ratings, f(c))
	}
	return ratings, nil
}

// likesRare knows better than the model, and than the judge.
var likesRare = scorerFunc(func(c Candidate) (r Rating) {
	for range c.Chain.Steps[c.From:] {
		if r.C = append(r.C, 0.01); strings.HasPrefix(c.Chain.Text(), "rare") {
			r.C[len(r.C)-1] = 1
		}
	}
	return r
})

var twoWays = script{
	next:     map[string]odds{"": {"usual\n": 0.6, "rare\n": 0.4}, "usual\n": {"=1\n": 1}, "rare\n": {"=2\n": 1}},
	verdicts: map[string]float64{"usual\n": 0.9, "rare\n": 0.1},
}

func solverWith(t *testing.T, method Method, scorer Scorer) Solver {
	s := Solver{Generator: twoWays.model(t, enginetest.Options{}), Scorer: scorer, Settings: method.Defaults()}
	s.Settings.Temperature, s.Settings.FullVote = 1, true
	return s
}

func TestAnyScorerGuidesAnyScoredMethod(t *testing.T) {
	for _, method := range []Method{Beam, Frugal} {
		for answer, scorer := range map[Answer]Scorer{"1": Verdict{}, "2": likesRare} {
			p, solver := problem(CoT), solverWith(t, method, scorer)
			if !solver.AsksForVerdicts() {
				p.Judge = nil
			}
			result, err := solver.Solve(t.Context(), p)
			testkit.NoError(t, err)
			testkit.Equal(t, result.Answer, answer)
			testkit.Equal(t, result.Cost.JudgeTokens > 0, solver.AsksForVerdicts())
		}
	}
}

func TestEveryMethodReplaysToItsOwnResult(t *testing.T) {
	for _, method := range Methods() {
		p, solver := problem(CoT), solverWith(t, method, likesRare)
		if p.Direct = new(p); method.CrossLingual() {
			p.BuiltFor = method
		}
		var rounds []Round
		solver.Observe = func(r Round) { rounds = append(rounds, r) }
		want, err := solver.Solve(t.Context(), p)
		testkit.NoError(t, err)
		got, err := Replay(t.Context(), p, solver.Settings, Recording{Rounds: rounds, OtherScorer: true})
		if err != nil || got.Answer != want.Answer || got.Chain.Score != want.Chain.Score {
			t.Errorf("%s gave %q at %v, and replays to %q at %v (%v): it must observe chains after they are rated, and its pick must match its solve",
				method, want.Answer, want.Chain.Score, got.Answer, got.Chain.Score, err)
		}
	}
}

func TestTrustGuidesABeamWithNoJudge(t *testing.T) {
	p := problem(CoT)
	p.Judge, p.Correct = nil, strings.NewReplacer("usual", "mended").Replace
	result, err := solverWith(t, Beam, Trust{}).Solve(t.Context(), p)
	testkit.NoError(t, err)
	testkit.Equal(t, result.Answer, "2")
	if c := *result.Chain.Steps[0].C; !near(c, math.Pow(0.4, wordWeight/trustRoot)) {
		t.Errorf("got C = %v", c)
	}
}

func TestAMethodWithoutAScorerIgnoresOne(t *testing.T) {
	result, err := solverWith(t, SelfConsistency, scorerFunc(func(Candidate) Rating { panic("asked") })).Solve(t.Context(), problem(CoT))
	testkit.NoError(t, err)
	testkit.Equal(t, result.Status, Answered)
}

func TestAScorersOwnModelIsCharged(t *testing.T) {
	calls := 0
	free, err := solverWith(t, Beam, likesRare).Solve(t.Context(), problem(CoT))
	testkit.NoError(t, err)
	paid, err := solverWith(t, Beam, scorerFunc(func(c Candidate) Rating {
		calls++
		return Rating{C: likesRare(c).C, Usage: engine.Usage{Prompt: 10, Preamble: 3, Computed: 8, PreambleComputed: 3}}
	})).Solve(t.Context(), problem(CoT))
	testkit.NoError(t, err)
	testkit.Equal(t, paid.Cost.ChargedTokens-free.Cost.ChargedTokens, 5*calls)
	testkit.Equal(t, paid.Cost.JudgeTokens, 7*calls)
}

func TestAFaultyRatingIsAnError(t *testing.T) {
	for complaint, rating := range map[string]Rating{
		"0 C and 0 B for 1 steps": {},
		"1 C and 2 B":             {C: []float64{1}, B: []float64{0, 0}},
		"not [1.5]":               {C: []float64{1.5}},
		"not [1 NaN]":             {C: []float64{1}, Score: new(math.NaN())},
		"it broke":                {Err: errors.New("it broke")},
	} {
		_, err := solverWith(t, Beam, scorerFunc(func(Candidate) Rating { return rating })).Solve(t.Context(), problem(CoT))
		if err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
	}
}
