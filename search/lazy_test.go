package search

import (
	"context"
	"errors"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// A judgeLog notes what a judge is asked. It finds a prompt too long if refuses says so.
type judgeLog struct {
	engine.Model
	refuses       func(prompt string) bool
	calls, tokens int
}

func (j *judgeLog) Score(ctx context.Context, requests []engine.ScoreRequest) ([]engine.ScoreResult, error) {
	j.calls++
	if slices.ContainsFunc(requests, func(r engine.ScoreRequest) bool { return !r.SumsSpellings }) {
		return nil, errors.New("a server would echo each rare spelling of a verdict")
	}
	results, err := j.Model.Score(ctx, requests)
	for i, result := range results {
		if j.refuses != nil && j.refuses(requests[i].Prompt.String()) {
			results[i] = engine.ScoreResult{Usage: result.Usage, Err: &engine.TooLongError{}}
		} else {
			j.tokens += result.Usage.Prompt - result.Usage.Preamble
		}
	}
	return results, err
}

// A lazyTrial has deep searches, mostly by rank, and judges that are often sure or tie.
type lazyTrial struct {
	trial
	refuses func(prompt string) bool
}

func drawLazyTrial(t *rapid.T) lazyTrial {
	tr := lazyTrial{trial: drawTrial(t, Beam)}
	s := &tr.settings
	random := rand.New(rand.NewPCG(s.Seed, 1))
	among := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	s.MaxSteps, s.MaxTokens, s.Rollouts = 1+random.IntN(6), 3+random.IntN(8), 1+random.IntN(6)
	s.Searches, s.BeamTemperature = int(among(1, 1, 2, 4)), among(0, 0, 0, 0.012, 1)
	s.JudgeWeight, s.FullVote = among(0, 0.2, 0.5, 0.5, 1), random.IntN(2) == 0

	hashed := func(text string) uint64 {
		hash := fnv.New64a()
		hash.Write([]byte(text))
		return rand.NewPCG(hash.Sum64(), s.Seed).Uint64()
	}
	if random.IntN(4) == 0 {
		tr.refuses = func(prompt string) bool { return hashed(prompt)%3 == 0 }
	}
	doubts, even, next := []float64{0, 0, among(0, 0.01, 1), among(0, 0.1, 9)}, random.IntN(4) == 0, tr.model.Next
	tr.model.Next = func(text string) odds {
		if strings.HasSuffix(text, verdict) {
			return odds{"A": 1, "B": doubts[hashed(text)/3%4]}
		}
		lines := next(text)
		for line := range lines {
			if even {
				lines[line] = math.Ceil(lines[line])
			}
			if line == "a\n" || line == "b\n" {
				lines[line] *= 4
			}
		}
		return lines
	}
	return tr
}

func (tr lazyTrial) solve(t *rapid.T, lazy bool) (Result, []Round) {
	generator, fake := enginetest.NewFake(tr.model), enginetest.NewFake(tr.model)
	defer generator.Close()
	defer fake.Close()
	var rounds []Round
	judge := &judgeLog{Model: fake, refuses: tr.refuses}
	solver := Solver{Generator: generator, Judge: judge, Settings: tr.settings, Observe: func(r Round) {
		if judge.calls > 2 {
			t.Fatalf("%d calls in step %d", judge.calls, r.Step)
		}
		rounds, judge.calls = append(rounds, r), 0
	}}
	solver.Settings.LazyJudge = lazy
	result, err := solver.Solve(t.Context(), tr.problem)
	if err != nil && !tooLong(err) {
		t.Fatal(err)
	}
	if result.Cost.JudgeTokens != judge.tokens {
		t.Fatalf("%d judge tokens are counted, and %d were asked for", result.Cost.JudgeTokens, judge.tokens)
	}
	if _, err := fake.Score(t.Context(), []engine.ScoreRequest{{Prompt: engine.Text("."), Labels: Labels{}.spellings()}}); err != nil {
		t.Fatal(err)
	}
	if held := fake.Held().Cells; held > len("check ") {
		t.Fatalf("the judge still holds %d cells", held)
	}
	return result, rounds
}

func TestLazyJudgingChangesOnlyTheCost(t *testing.T) {
	testkit.SeedProperties(t, 500)
	skipped := map[Pick]int{}
	rapid.Check(t, func(t *rapid.T) {
		tr := drawLazyTrial(t)
		want, eager := tr.solve(t, false)
		got, lazy := tr.solve(t, true)
		if got.Cost.ComputedTokens > want.Cost.ComputedTokens || got.Cost.JudgeTokens > want.Cost.JudgeTokens {
			t.Fatalf("it cost %+v, and %+v without laziness", got.Cost, want.Cost)
		}
		got.Cost, want.Cost = Cost{}, Cost{}
		if encode(t, got) != encode(t, want) || encode(t, got.Chain) != encode(t, want.Chain) || len(lazy) != len(eager) {
			t.Fatalf("got %s, want %s", encode(t, got), encode(t, want))
		}
		for r, round := range lazy {
			for i, c := range round.Candidates {
				if !c.ScoreIsBound {
					continue
				}
				skipped[tr.settings.Pick]++
				judged := eager[r].Candidates[i]
				if c.Steps[0].C != nil || c.Steps[0].B != nil || slices.Contains(round.Kept, c.ID) || !judged.CutOff && c.Score < judged.Score {
					t.Fatalf("%s was skipped, and is %s when judged", encode(t, c), encode(t, judged))
				}
				eager[r].Candidates[i] = c
			}
			if encode(t, round) != encode(t, eager[r]) {
				t.Fatalf("got %s, want %s", encode(t, round), encode(t, eager[r]))
			}
		}
	})
	if len(skipped) != 3 {
		t.Errorf("verdicts were skipped only for %v", skipped)
	}
}

func TestALazyTraceReplaysLikeAFullOne(t *testing.T) {
	testkit.SeedProperties(t, 100)
	rapid.Check(t, func(t *rapid.T) {
		tr := drawLazyTrial(t)
		want, eager := tr.solve(t, false)
		got, lazy := tr.solve(t, true)
		full, sparse := stored(t, Recording{Rounds: eager, Chains: want.Chains}), stored(t, Recording{Rounds: lazy, Chains: got.Chains})
		for _, tr.settings.Pick = range []Pick{Best, Vote, Weighted} {
			want, wantErr := Replay(t.Context(), tr.problem, tr.settings, full)
			got, err := Replay(t.Context(), tr.problem, tr.settings, sparse)
			if err != nil || wantErr != nil || got.Status != want.Status || encode(t, got.Chain) != encode(t, want.Chain) {
				t.Fatalf("%s: got %+v and %v, want %+v and %v", tr.settings.Pick, got, err, want, wantErr)
			}
		}
	})
}

// First steps are long here, so computing one again outweighs the verdicts that are saved.
func TestLazySearchesReuseTheFirstStepsOfTheSearchBefore(t *testing.T) {
	s := script{
		next:     map[string]odds{"": {"a\n": 1.1, "b\n": 1}, "a\n": {"=1\n": 1, "=2\n": 1}, "b\n": {"c\n": 1, "d\n": 1, "e\n": 1, "f\n": 1}},
		verdicts: map[string]float64{"a\n": 0.99, "b\n": 0.99, "=1\n": 0.99, "=2\n": 0.99},
	}
	p := problem(CoT)
	judge := p.Judge
	p.Judge = func(c Chain) (engine.Prompt, error) {
		return judge(Chain{Steps: append(slices.Repeat(c.Steps[:1], 50), c.Steps...)})
	}
	for seed := range uint64(20) {
		for _, depth := range []int{1, 2} {
			rows := func(lazy bool) int {
				result, _ := solve(t, s.model(t, enginetest.Options{}), p, func(s *Settings) {
					s.Seed, s.Beams, s.MaxSteps, s.Rollouts, s.Searches, s.LazyJudge = seed, depth, depth, 1+depth, 6, lazy
				})
				return result.Cost.ComputedTokens
			}
			if lazy, eager := rows(true), rows(false); lazy > eager {
				t.Errorf("seed %d, depth %d: %d rows, and %d without laziness", seed, depth, lazy, eager)
			}
		}
	}
}

func TestAConfidentJudgeIsSparedTheUnlikelySteps(t *testing.T) {
	s := script{
		next:     map[string]odds{"": {"a\n": 6, "b\n": 3, "c\n": 1}, "a\n": {"=1\n": 1}},
		verdicts: map[string]float64{"a\n": 0.7, "b\n": 0.9, "c\n": 0.9},
	}
	run := func(lazy bool) (Result, []Round) {
		return solve(t, s.model(t, enginetest.Options{}), problem(CoT), func(s *Settings) { s.Beams, s.Rollouts, s.LazyJudge = 1, 100, lazy })
	}
	want, _ := run(false)
	got, rounds := run(true)
	skipped, _ := partition(rounds[0].Candidates, func(c Chain) bool { return c.ScoreIsBound })
	slices.SortFunc(skipped, byScore)
	if !slices.Equal(texts(skipped), []string{"b", "c"}) || !near(skipped[0].Score, math.Sqrt(0.3)) || got.Answer != "1" {
		t.Fatalf("skipped %+v, and answered %q", skipped, got.Answer)
	}
	if trace := encode(t, skipped[0]); !strings.Contains(trace, `"c":null,"p_b":null`) || !strings.Contains(trace, `"score_is_bound":true`) {
		t.Errorf("the trace has %s", trace)
	}
	const rows = 1 + len(verdict) // a step is one token
	if tokens, computed := want.Cost.JudgeTokens-got.Cost.JudgeTokens, want.Cost.ComputedTokens-got.Cost.ComputedTokens; tokens != 2*(len(question)+rows) || computed != 2*rows {
		t.Errorf("saved %d judge tokens and %d rows", tokens, computed)
	}
}
