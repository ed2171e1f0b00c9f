package search

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func allCandidates(rounds []Round) []Chain {
	all := []Chain{}
	for _, round := range rounds {
		all = append(all, round.Candidates...)
	}
	for i := range all {
		all[i].Draws = nil // only a full vote records them
	}
	return all
}

func TestAVoteThatStopsEarlyGivesTheFullVotesAnswer(t *testing.T) {
	testkit.SeedProperties(t, 400)
	stopped := map[Pick]int{} // "" for self-consistency
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t, Beam, SelfConsistency)
		early, earlyRounds := tr.solve(t)
		tr.settings.FullVote = true
		full, fullRounds := tr.solve(t)

		if early.Answer != full.Answer || early.Status != full.Status {
			t.Fatalf("got %q (%s), and in full %q (%s)", early.Answer, early.Status, full.Answer, full.Status)
		}
		e, f := early.Cost, full.Cost
		if e.GeneratedTokens > f.GeneratedTokens || e.JudgeTokens > f.JudgeTokens || e.ComputedTokens+e.ReusedTokens > f.ComputedTokens+f.ReusedTokens {
			t.Fatalf("cost %+v, and in full %+v", e, f)
		}
		drawn, all := allCandidates(earlyRounds), allCandidates(fullRounds)
		if !reflect.DeepEqual(drawn, all[:len(drawn)]) {
			t.Fatalf("drew %q, and in full %q", texts(drawn), texts(all))
		}
		if tr.settings.Method == SelfConsistency {
			tr.settings.Pick = ""
		}
		if len(drawn) < len(all) {
			stopped[tr.settings.Pick]++
		}
	})
	if stopped[""] < 5 || stopped[Vote] < 5 || stopped[Weighted] < 5 || stopped[Best] > 0 {
		t.Errorf("stopped early %v times", stopped)
	}
}

func TestNoPoolHoldsMoreVotesThanTheBound(t *testing.T) {
	testkit.SeedProperties(t, 100)
	attained := 0
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t, Beam)
		tr.settings.Pick, tr.settings.Searches = Vote, 1
		result, _ := tr.solve(t)
		room := tr.settings.largestPool(len(tr.problem.Prompts))
		for _, c := range result.Chains {
			room -= c.Count
		}
		if room < 0 {
			t.Fatalf("the pool holds %d votes too many", -room)
		} else if room == 0 {
			attained++
		}
	})
	if most := DefaultSettings().largestPool(1); attained == 0 || most != 14 { // 10 steps from one beam, and 4 finished beams
		t.Errorf("%d pools reached the bound, which is %d by default", attained, most)
	}
}

// integral is the Beta rule as its paper states it, by the midpoint rule.
func integral(a, b int) float64 {
	const points = 4000
	var upper, whole float64
	for i := range points {
		x := (float64(i) + 0.5) / points
		y := math.Pow(x, float64(a)) * math.Pow(1-x, float64(b))
		if whole += y; x > 0.5 {
			upper += y
		}
	}
	return upper / whole
}

func TestConfidenceIsTheBetaIntegral(t *testing.T) {
	for a := range 12 {
		for b := range 12 {
			if got, want := confidence(a, b), integral(a, b); !near(got, want) {
				t.Errorf("%d to %d gave %v, want %v", a, b, got, want)
			}
		}
	}
	if even := confidence(3000, 3000); even != 0.5 {
		t.Errorf("a large tie gave %v", even)
	}
}

// The oracle looks at the full vote's samples one at a time.
func TestWavesAreTheFewestSamplesThatCouldSettleTheVote(t *testing.T) {
	f := script{next: map[string]odds{"": {"=1\n": 6, "=2\n": 2, "=3\n": 1, "=\n": 1}}}.model(t, enginetest.Options{})
	integrals := map[[2]int]float64{}
	sureness := func(a, b int) float64 {
		if integrals[[2]int{a, b}] == 0 {
			integrals[[2]int{a, b}] = integral(a, b)
		}
		return integrals[[2]int{a, b}]
	}
	for seed := range 60 {
		samples, threshold := 1+seed%20, []float64{0, 0.8, 0.95}[seed%3]
		vote := func(s *Settings) { s.Method, s.Samples, s.Seed = SelfConsistency, samples, uint64(seed) }
		_, full := solve(t, f, problem(CoT), func(s *Settings) { vote(s); s.FullVote = true })
		_, rounds := solve(t, f, problem(CoT), func(s *Settings) { vote(s); s.StopConfidence = threshold })

		settled := func(answers []string) bool {
			all := strings.Join(answers, "")
			counts := []int{strings.Count(all, "1"), strings.Count(all, "2"), strings.Count(all, "3")}
			slices.Sort(counts)
			left := samples - len(answers)
			return left == 0 || counts[2] > counts[1]+left || threshold > 0 && sureness(counts[2], counts[1]) >= threshold
		}
		var got, want []int
		for answers, seen := texts(full[0].Candidates), 0; !settled(answers[:seen]); seen += want[len(want)-1] {
			wave := 1
			for !slices.ContainsFunc([]string{"1", "2", "3"}, func(answer string) bool {
				return settled(slices.Concat(answers[:seen], slices.Repeat([]string{answer}, wave)))
			}) {
				wave++
			}
			want = append(want, wave)
		}
		for _, round := range rounds {
			got = append(got, len(round.Candidates))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q at a confidence of %v came in waves of %v, want %v", texts(full[0].Candidates), threshold, got, want)
		}
	}
}

// Every pool is ten rollouts of one answer.
func TestASearchIsOneSampleToTheBetaRule(t *testing.T) {
	f := script{next: map[string]odds{"": {"=1\n": 1}}}.model(t, enginetest.Options{})
	for threshold, want := range map[float64]int{0.75: 1, 0.95: 4, 0: 6} { // 6·10 votes beat 4·14
		_, rounds := solve(t, f, problem(CoT), func(s *Settings) {
			s.Pick, s.Searches, s.BeamTemperature, s.StopConfidence = Vote, 10, 0.5, threshold
		})
		if len(rounds) != want {
			t.Errorf("at a confidence of %v, ran %d searches, want %d", threshold, len(rounds), want)
		}
	}
}

func TestTheBetaRuleDoesNotStopForALeaderThatLostMostSearches(t *testing.T) {
	vote := tally{groups: []*answerGroup{{votes: 30, ballots: 1}, {votes: 29}, {votes: 28, ballots: 6}}}
	if vote.needs(Settings{StopConfidence: 0.7}, 3, 14) == 0 {
		t.Error("the vote is settled")
	}
}

func TestStopConfidenceIsChecked(t *testing.T) {
	for _, method := range []Method{Beam, SelfConsistency} {
		for _, c := range []struct {
			threshold float64
			full      bool
		}{{0.5, false}, {1, false}, {-1, false}, {math.NaN(), false}, {0.9, true}} {
			s := DefaultSettings()
			s.Method, s.StopConfidence, s.FullVote = method, c.threshold, c.full
			if err := s.Check(); !badinput.Is(err) || !strings.Contains(err.Error(), "--stop-confidence") {
				t.Errorf("%s with %+v gave %v", method, c, err)
			}
		}
	}
}
