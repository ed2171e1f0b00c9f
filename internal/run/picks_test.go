package run

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func sameSums(t *testing.T, k int, got, want PickSums) {
	t.Helper()
	for _, gap := range []float64{
		got.Vote - want.Vote, got.Best - want.Best, got.Weighted - want.Weighted, got.Pass - want.Pass,
		got.PaperTokens - want.PaperTokens, got.ChargedTokens - want.ChargedTokens,
	} {
		if !(math.Abs(gap) < 1e-9) {
			t.Fatalf("%d samples: got %+v, want %+v", k, got, want)
		}
	}
}

// The scores are coarse, so that every kind of tie comes up.
func TestPicksAgreeWithTheMethodsOnEverySubset(t *testing.T) {
	const n = 6
	e := newRig(t, search.CoT).voting(n, true).experiment
	reader, err := task.NewReader(e.Answer, e.Style)
	testkit.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		var pool, rated []search.Chain
		full := Result{ID: "1", Gold: "6"}
		for id := 1; id <= n; id++ {
			c := search.Chain{ID: id, Steps: []search.Step{{Text: fmt.Sprintln(id)}}, Score: float64(random.IntN(3)) / 2, Draws: &search.Draws{Prompt: 9}}
			if c.Finished = random.IntN(6) > 0; c.Finished {
				c.Answer = []search.Answer{"6", "6.0", "7", "8", ""}[random.IntN(5)]
			}
			if c.Answer != "" && random.IntN(4) == 0 {
				c.Ballot = "7"
			}
			for range random.IntN(5) {
				c.Draws.Tokens = append(c.Draws.Tokens, fmt.Sprint(random.IntN(2)))
			}
			pool = append(pool, c)
			if c.Score = float64(random.IntN(3)) / 2; random.IntN(2) == 0 {
				c.Weight = new(float64(random.IntN(3)))
			}
			rated = append(rated, c)
		}
		problem := reader.WithoutPrompts(full.AsAsked())
		isRight := func(c search.Chain) bool { return strings.HasPrefix(string(c.Answer), "6") }
		replay := func(method search.Method, from []search.Chain, mask uint) (right float64, _ search.Cost, subset []search.Chain) {
			subset = slices.DeleteFunc(slices.Clone(from), func(c search.Chain) bool { return mask>>(c.ID-1)&1 == 0 })
			settings := e.Settings
			settings.Method = method
			solved, err := search.ReplayVote(t.Context(), problem, settings, subset)
			if testkit.NoError(t, err); isRight(solved.Chain) {
				right = 1
			}
			return right, solved.Cost, subset
		}
		_, full.Cost, _ = replay(search.SelfConsistency, pool, 1<<n-1)
		v, err := newRevote(t.Context(), full, pool, e.Settings, reader)
		testkit.NoError(t, err)
		p, err := newPicker(t.Context(), v, pool, nil)
		testkit.NoError(t, err)
		picks := Picks{Sums: make([]PickSums, n)}
		p.addTo(&picks, rated, search.Cost{JudgeTokens: 10 * n, ChargedTokens: 5 * n})

		want := make([]PickSums, n)
		for mask := uint(1); mask < 1<<n; mask++ {
			k := bits.OnesCount(mask)
			vote, cost, subset := replay(search.SelfConsistency, pool, mask)
			best, _, _ := replay(search.BestOfN, rated, mask)
			weighted, _, _ := replay(search.WeightedVote, rated, mask)
			pass, ways := 0.0, []float64{1, 6, 15, 20, 15, 6, 1}[k]
			if slices.ContainsFunc(subset, isRight) {
				pass = 1
			}
			want[k-1].Add(PickSums{
				vote / ways, best / ways, weighted / ways, pass / ways,
				float64(cost.GeneratedTokens+10*k) / ways, float64(cost.ChargedTokens+5*k) / ways,
			})
		}
		for i := range want {
			sameSums(t, i+1, picks.Sums[i], want[i])
		}
	}
}

func TestALargePoolIsTakenInSomeSubsets(t *testing.T) {
	orders := inOrders(orderingOf(40, 1319), places(40))
	count := func(k int) int { return len(subsets(40, k, orders)) }
	testkit.Equal(t, []int{count(1), count(20), count(39), count(40)}, []int{40, len(orders), 40, 1})
}

// fondOfGuesses scores a guess highest, and weighs it least, so that the three picks differ.
type fondOfGuesses struct{}

func (fondOfGuesses) of(c search.Chain) ChainScore {
	if strings.Contains(c.Text(), "Guess") {
		return ChainScore{0.9, new(0.25), textDigest(c)}
	}
	return ChainScore{0.3, new(0.75), textDigest(c)}
}

func (f fondOfGuesses) Rate(_ context.Context, candidates []search.Candidate) (ratings []search.Rating, _ error) {
	for _, c := range candidates {
		given := f.of(c.Chain)
		ratings = append(ratings, search.Rating{C: make([]float64, len(c.Chain.Steps)), Score: &given.Score, Weight: given.Weight})
	}
	return ratings, nil
}

func (f fondOfGuesses) scores(t *testing.T, pool *Dir, results []Result) Scores {
	s := Scores{Scorer: "fond", SHA256: "abc", Results: map[string]ResultScores{}}
	for _, result := range results {
		s.Results[result.Trace] = ResultScores{Chains: map[int]ChainScore{}}
		for _, c := range (&rig{T: t, path: pool.path}).trace(result).Chains {
			if c.Finished {
				s.Results[result.Trace].Chains[c.ID] = f.of(c)
			}
		}
	}
	return s
}

func TestReplayedPicksAreThoseOfRealRuns(t *testing.T) {
	questions := []string{"2 + 4?", "3 + 3?", "5 + 1?", "1 + 5?", "mute", "ramble", strings.Repeat("long ", 300)}
	pool := newRig(t, search.CoT, questions...).voting(4, true).run(len(questions))
	testkit.NoError(t, pool.WriteScores(fondOfGuesses{}.scores(t, pool, pool.Results)))
	curve, omissions, err := pool.curve(t.Context(), false)
	testkit.NoError(t, err)
	testkit.Equal(t, []int{len(curve), len(omissions)}, []int{4 + 6, 0})
	testkit.Equal(t, column(pool.Picks(), Picks.Label), []string{"p", "trust", "fond abc"})
	really := func(settings search.Settings, scorer search.Scorer) *Dir {
		r := newRig(t, search.CoT, questions...)
		r.experiment.Settings, r.evaluation.Solver.Settings, r.evaluation.Solver.Scorer = settings, settings, scorer
		return r.run(len(questions))
	}
	for _, derived := range curve[4:] {
		e := derived.Experiment()
		for q, want := range really(e.Settings, fondOfGuesses{}).Results {
			got := derived.Results[e.Repeats*q] // the first order is the pool's own
			testkit.Equal(t, []any{e.Method, e.Margin, got.ID, got.Answer, got.Status, got.Cost.ChargedTokens},
				[]any{e.Method, e.Margin, want.ID, want.Answer, want.Status, want.Cost.ChargedTokens})
		}
	}
	for i, scorer := range []search.Scorer{search.Trust{}, fondOfGuesses{}} {
		got, ran := pool.Picks()[i+1].Sums[3], pool.Summary()
		sameSums(t, 4, got, PickSums{
			Vote: float64(ran.Correct), Pass: got.Pass,
			Best:        float64(really(curve[4].Experiment().Settings, scorer).Summary().Correct),
			Weighted:    float64(really(curve[5].Experiment().Settings, scorer).Summary().Correct),
			PaperTokens: float64(ran.Cost.GeneratedTokens), ChargedTokens: float64(ran.Cost.ChargedTokens),
		})
	}
}

func TestAScorerCountsOnceItsScoresCoverThePool(t *testing.T) {
	r := newRig(t, search.CoT, "2 + 4?", "3 + 3?").voting(2, true)
	pool := r.run(2)
	check := func(scorers []string, warning string) []*Run {
		t.Helper()
		all, warnings, err := WithCurves(t.Context(), []*Run{&pool.Run}, false)
		testkit.NoError(t, err)
		testkit.Equal(t, column(pool.Picks(), Picks.Label), scorers)
		if got := strings.Join(warnings, "\n"); !strings.Contains(got, warning) || warning == "" && got != "" {
			t.Errorf("got the warnings %q, want %q", got, warning)
		}
		return all
	}
	testkit.NoError(t, pool.WriteScores(fondOfGuesses{}.scores(t, pool, pool.Results[:1])))
	check([]string{"p", "trust"}, "the scorer fond abc: it has not rated every chain of question 2")

	last, trace := fondOfGuesses{}.scores(t, pool, pool.Results[1:]), pool.Results[1].Trace
	last.Results[trace] = ResultScores{last.Results[trace].Chains, search.Cost{ChargedTokens: 100}}
	testkit.NoError(t, pool.WriteScores(last))
	delete(last.Results[trace].Chains, 2) // a rating of fewer chains displaces nothing
	testkit.NoError(t, pool.WriteScores(last))
	bestOfBoth := check([]string{"p", "trust", "fond abc"}, "")[3]
	testkit.Equal(t, bestOfBoth.Summary().Cost.ChargedTokens, pool.Summary().Cost.ChargedTokens+100)

	stale := fondOfGuesses{}.scores(t, pool, pool.Results[1:])
	stale.Results[trace] = ResultScores{Chains: map[int]ChainScore{1: ScoreOf(search.Chain{Closing: "another"})}}
	testkit.NoError(t, pool.WriteScores(stale))
	check([]string{"p", "trust"}, "it rated other chains than question 2 now has")
	testkit.NoError(t, pool.WriteScores(fondOfGuesses{}.scores(t, pool, pool.Results)))

	for _, rated := range []string{`"chains":{"1":{"score":2}}`, `"chains":{"1":{"weight":-1}}`, `"cost":{"charged_tokens":-1}`} {
		r.write("scores/bad.json", `{"format":1,"scorer":"bad","results":{"a":{`+rated+`}}}`)
		check([]string{"p", "trust", "fond abc"}, "out of range")
	}
}
