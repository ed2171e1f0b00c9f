package search

import (
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
)

func TestAReplayedVoteIsTheOneThatWouldHaveRun(t *testing.T) {
	s := script{next: map[string]odds{
		"": {"a\n": 2, "b\n": 1}, "a\n": {"=1\n": 3, "c\n": 1}, "a\nc\n": {"=2\n": 1, "=!\n": 1}, "b\n": {"d\n": 1}, "b\nd\n": {"=1\n": 1, "=3\n": 1},
	}}
	var stoppedEarly int
	for seed := range uint64(10) {
		var settings Settings
		vote := func(samples int, full bool) (Result, []Round) {
			return solve(t, s.model(t, enginetest.Options{}), problem(CoT), func(s *Settings) {
				s.Method, s.Seed, s.Samples, s.FullVote = SelfConsistency, seed, samples, full
				settings = *s
			})
		}
		full, rounds := vote(7, true)
		pool := rounds[0].Candidates
		for _, c := range full.Chains {
			pool[c.ID-1].Reading = c.Reading
		}
		for samples := 1; samples <= 7; samples++ {
			want, _ := vote(samples, false)
			got, err := ReplayVote(t.Context(), problem(CoT), settings, pool)
			if err != nil || got.Answer != want.Answer || !slices.Equal(texts(got.Chains), texts(want.Chains)) {
				t.Fatalf("seed %d, %d samples: got %v (%v), want %v", seed, samples, texts(got.Chains), err, texts(want.Chains))
			}
			if got.Cost.GeneratedTokens != want.Cost.GeneratedTokens || got.Cost.ChargedTokens != want.Cost.ChargedTokens {
				t.Errorf("seed %d, %d samples: got %+v, want %+v", seed, samples, got.Cost, want.Cost)
			}
			if len(got.Chains) < samples {
				stoppedEarly++
			}
		}
	}
	if stoppedEarly == 0 {
		t.Error("no vote stopped early")
	}
}
