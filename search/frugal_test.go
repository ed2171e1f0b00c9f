package search

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
)

// checked is a problem in which the step "slip" should be "fixed", and the answer 13 is implausible.
func checked() Problem {
	p := problem(CoT)
	p.Correct = strings.NewReplacer("slip", "fixed").Replace
	p.Plausible = func(a Answer) bool { return a != "13" }
	return p
}

func frugally(margin float64, samples int) func(*Settings) {
	return func(s *Settings) { s.Method, s.Margin, s.Samples = Frugal, margin, samples }
}

func TestFrugalGoesOnFromACorrectedStep(t *testing.T) {
	m := script{next: map[string]odds{
		"": {"a\n": 1}, "a\n": {"slip\n": 1}, "a\nslip\n": {"=1\n": 1},
		"a\nfixed\n": {"slip again\n": 1}, "a\nfixed\nfixed again\n": {"=2\n": 1},
	}}.model(t, enginetest.Options{})
	result, rounds := solve(t, m, checked(), frugally(1, 1))
	if got := texts(result.Chains); !slices.Equal(got, []string{"a fixed fixed again =2"}) || result.Cost.GeneratedTokens != 4 {
		t.Fatalf("got %q for %+v", got, result.Cost)
	}
	if steps := result.Chain.Steps; steps[0].Miscalculated != "" || steps[1].Miscalculated != "slip\n" || !near(result.Chain.Score, faultFactor*faultFactor) {
		t.Errorf("got %+v", result.Chain)
	}
	if c := rounds[0].Candidates[0]; len(rounds) != 1 || c.Parent != 0 || c.Text() != result.Chain.Text() {
		t.Errorf("the trace should hold the chain whole, and has %+v", rounds)
	}
}

func TestFrugalCorrectsALastLine(t *testing.T) {
	m := script{next: map[string]odds{"": {"=slip\n": 1}}}.model(t, enginetest.Options{})
	if result, _ := solve(t, m, checked(), frugally(1, 1)); result.Answer != "fixed" {
		t.Errorf("got %+v", result)
	}
}

func TestFrugalStopsAtTheMargin(t *testing.T) {
	m := script{next: map[string]odds{"": {"=1\n": 1}}}.model(t, enginetest.Options{})
	for _, c := range []struct {
		change func(*Settings)
		chains int
	}{
		{func(*Settings) {}, 3},
		{func(s *Settings) { s.Margin = 0.9 }, 1},
		{func(s *Settings) { s.Margin = 9 }, 5},
		{func(s *Settings) { s.FullVote = true }, 5},
		{func(s *Settings) { s.Temperature = 0 }, 1},
	} {
		result, _ := solve(t, m, checked(), func(s *Settings) { frugally(2.5, 5)(s); c.change(s) })
		if len(result.Chains) != c.chains {
			t.Errorf("drew %d chains, want %d", len(result.Chains), c.chains)
		}
	}
}

func TestFrugalGivesUpAfterTwoHopelessChains(t *testing.T) {
	next := map[string]odds{}
	for n := range 4 {
		next[strings.Join([]string{"fixed 0\n", "fixed 1\n", "fixed 2\n"}[:n], "")] = odds{fmt.Sprintf("slip %d\n", n): 1}
	}
	next["fixed 0\nfixed 1\nfixed 2\nfixed 3\n"] = odds{"=1\n": 1}
	if result, _ := solve(t, script{next: next}.model(t, enginetest.Options{}), checked(), frugally(9, 5)); len(result.Chains) != 2 || result.Answer != "1" {
		t.Errorf("got %+v", result)
	}
}

func TestFrugalKeepsLongChainsThatRepeatALine(t *testing.T) {
	next, text := map[string]odds{}, ""
	for n := range longestHopeless {
		next[text] = odds{fmt.Sprintf("slip %d\n", n): 1}
		text += fmt.Sprintf("fixed %d\n", n)
		if n < 3 {
			next[text] = odds{"let me check\n": 1}
			text += "let me check\n"
		}
	}
	next[text] = odds{"=1\n": 1}
	if result, _ := solve(t, script{next: next}.model(t, enginetest.Options{}), checked(), frugally(9, 3)); len(result.Chains) != 3 || result.Answer != "1" {
		t.Errorf("%d chains gave %q", len(result.Chains), result.Answer)
	}
}

func TestFrugalDrawsProgramsTogetherToShareTheirRows(t *testing.T) {
	s := script{next: map[string]odds{"": {"x\n": 1}, "x\n": {"y\n": 1}, "x\ny\n": {"ans = 1\n": 1}}}
	one, _ := solve(t, s.model(t, enginetest.Options{}), problem(PoT), frugally(0.1, 1))
	wave, _ := solve(t, s.model(t, enginetest.Options{}), problem(PoT), frugally(0.1, 6))
	if len(one.Chains) != 1 || len(wave.Chains) != 3 || wave.Cost.ComputedTokens != one.Cost.ComputedTokens {
		t.Errorf("%d chains cost %+v, and one %+v", len(wave.Chains), wave.Cost, one.Cost)
	}
}

func TestFrugalStartsGreedilyWeighsItsVotesAndReplays(t *testing.T) {
	m := script{next: map[string]odds{"": {"=13\n": 0.55, "=7\n": 0.45}}}.model(t, enginetest.Options{})
	trust := map[Answer]float64{"13": faultFactor * math.Pow(0.55, 1.0/trustRoot), "7": math.Pow(0.45, 1.0/trustRoot)}
	overruled := 0
	for seed := range uint64(40) {
		settings := DefaultSettings()
		result, rounds := solve(t, m, checked(), func(s *Settings) { frugally(9, 7)(s); s.Seed = seed; settings = *s })
		count, votes := map[Answer]int{}, map[Answer]float64{}
		for _, c := range result.Chains {
			votes[c.Answer] += c.Score * c.Score
			if count[c.Answer]++; !near(c.Score, trust[c.Answer]) {
				t.Fatalf("seed %d: %s scored %v", seed, c.Answer, c.Score)
			}
		}
		if rounds[0].Candidates[0].Answer != "13" || (result.Answer == "7") != (votes["7"] > votes["13"]) {
			t.Errorf("seed %d: %s won with %v, after %+v", seed, result.Answer, count, rounds[0])
		}
		if result.Answer == "7" && count["7"] < count["13"] {
			overruled++
		}
		if again, err := Replay(t.Context(), checked(), settings, Recording{Rounds: rounds}); err != nil || again.Answer != result.Answer {
			t.Errorf("seed %d: the replay gave %s, %v", seed, again.Answer, err)
		}
	}
	if overruled == 0 {
		t.Error("the weights never overruled a majority")
	}
}

func TestCertaintyCountsFiguresInFull(t *testing.T) {
	pieces := []engine.Piece{
		{Text: "\nSo", Offset: -1, RawLogProb: -2}, {Text: " 4", Offset: 2, RawLogProb: -0.5},
		{Text: " *", Offset: 4, RawLogProb: -0.25}, {Text: "9", Offset: 6, RawLogProb: -7},
	}
	if got, want := certainty(piecesIn(pieces, 0, 6)), math.Exp(-2*wordWeight-0.75); !near(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFrugalCorrectsALineBeforeItsParagraphGoesOn(t *testing.T) {
	m := script{next: map[string]odds{"": {"slip\n": 1}, "slip\n": {"=1\n": 1}, "fixed\n": {"=2\n": 1}}}.model(t, enginetest.Options{})
	if result, _ := solve(t, m, checked(), func(s *Settings) { frugally(1, 1)(s); s.Step = Paragraph }); result.Answer != "2" {
		t.Errorf("got %+v", result)
	}
}
