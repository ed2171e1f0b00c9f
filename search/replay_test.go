package search

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

type failer interface{ Fatal(...any) }

func encode(t failer, value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func stored[T any](t failer, value T) (read T) {
	if err := json.Unmarshal([]byte(encode(t, value)), &read); err != nil {
		t.Fatal(err)
	}
	return read
}

func TestAReplayGivesTheOriginalResultWithoutReading(t *testing.T) {
	testkit.SeedProperties(t, 400)
	statuses := map[Status]bool{}
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t, Beam, SelfConsistency, Beam, Greedy, Direct)
		tr.settings.StopConfidence = rapid.SampledFrom([]float64{0, 0.8}).Draw(t, "confidence")
		want, rounds := tr.solve(t)
		tr.problem.Read = func(context.Context, Chain) (Reading, error) { return Reading{}, errors.New("read again") }
		tr.problem.Direct.Read = tr.problem.Read

		got, err := Replay(t.Context(), tr.problem, tr.settings, Recording{Rounds: stored(t, rounds), Chains: stored(t, want.Chains)})
		want.Cost, statuses[want.Status] = Cost{}, true
		if err != nil || encode(t, got) != encode(t, want) || encode(t, got.Chain) != encode(t, want.Chain) {
			t.Fatalf("got %+v and %v, want %+v", got, err, want)
		}
	})
	if len(statuses) != 4 {
		t.Errorf("met only %v", statuses)
	}
}

// The oracle is a fresh run. It has the same trace, except that programs get no closing line in a vote.
func TestAFullVoteReplaysAsAnyOtherPick(t *testing.T) {
	testkit.SeedProperties(t, 100)
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t, Beam)
		pick := tr.settings.Pick
		if pick == Best && tr.problem.Style != CoT {
			pick = Weighted
		}
		tr.problem.Choose, tr.settings.FullVote, tr.settings.Pick = nil, true, Vote
		voted, rounds := tr.solve(t)
		tr.settings.Pick = pick
		want, _ := tr.solve(t)
		got, err := Replay(t.Context(), tr.problem, tr.settings, Recording{Rounds: stored(t, rounds), Chains: stored(t, voted.Chains)})
		if err != nil || got.Answer != want.Answer || got.Status != want.Status || !slices.Equal(texts(got.Chains), texts(want.Chains)) {
			t.Fatalf("got %+v and %v, want %+v", got, err, want)
		}
	})
}

func TestReplayingBestAsAVote(t *testing.T) {
	// The two beams are "=1" and "u". Only "u" and "=?" would need the model.
	s := script{
		next:     map[string]odds{"": {"=1\n": 1, "=2\n": 1, "=2 \n": 1, "=?\n": 1, "u\n": 1}, "u\n": {"=1\n": 1}},
		verdicts: map[string]float64{"=1\n": 0.9, "u\n": 0.8, "=2\n": 0.3, "=2 \n": 0.2, "=?\n": 0.1},
	}
	p, settings := problem(CoT), Settings{}
	best, rounds := solve(t, s.model(t, enginetest.Options{}), p, func(s *Settings) { wide(s); s.MaxSteps = 1; settings = *s })

	var read []Chain
	plain := p.Read
	p.Read = func(ctx context.Context, c Chain) (Reading, error) {
		if read = append(read, c); c.Text() == "=?\n" {
			return Reading{Value: "?"}, nil
		}
		return plain(ctx, c)
	}
	p.Choose = func(Chain, string) (engine.Prompt, []Choice, error) { return engine.Prompt{}, nil, errors.New("asked") }
	settings.Pick = Vote
	got, err := Replay(t.Context(), p, settings, Recording{Rounds: rounds, Chains: best.Chains})
	if err != nil || best.Answer != "1" || got.Answer != "2" || !slices.Equal(texts(read), []string{"=2", "=2", "=?"}) {
		t.Fatalf("got %+v and %v, having read %q", got, err, texts(read))
	}
	if last := got.Chains[4]; last.Text() != "u\n" || !last.open() {
		t.Errorf("the last chain is %+v", last)
	}
}

func TestAProgramClosedAtTheStepLimitVotesInAReplay(t *testing.T) {
	s := script{next: map[string]odds{"": {"    x =7\n": 1}}}
	var settings Settings
	best, rounds := solve(t, s.model(t, enginetest.Options{}), problem(PAL), func(s *Settings) { s.MaxSteps = 1; settings = *s })
	settings.Pick = Vote
	if got, err := Replay(t.Context(), problem(PAL), settings, Recording{Rounds: rounds, Chains: best.Chains}); err != nil || got.Answer != "7" || got.Chain.Count != 10 {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestAQuestionThatWasTooLongStaysSo(t *testing.T) {
	for _, cells := range []int{5, 10} { // too few for the generator, and for the judge alone
		var rounds []Round
		solver := Solver{Generator: worked.model(t, enginetest.Options{Cells: cells}), Settings: DefaultSettings()}
		solver.Observe = func(r Round) { rounds = append(rounds, r) }
		want, _ := solver.Solve(t.Context(), problem(CoT))
		if got, err := Replay(t.Context(), problem(CoT), solver.Settings, Recording{Rounds: rounds, Chains: want.Chains}); err != nil || got.Status != TooLong {
			t.Errorf("in %d cells, got %+v and %v", cells, got, err)
		}
	}
}

func TestADamagedTraceIsBadInput(t *testing.T) {
	_, rounds := solve(t, worked.model(t, enginetest.Options{}), problem(CoT), wide)
	for _, damaged := range [][]Round{rounds[1:], {{Step: 1, Kept: []int{3}}}} {
		if _, err := Replay(t.Context(), problem(CoT), DefaultSettings(), Recording{Rounds: damaged}); !badinput.Is(err) {
			t.Errorf("%+v gave %v", damaged, err)
		}
	}
}
