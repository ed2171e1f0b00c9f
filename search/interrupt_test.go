package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
)

const sentence = "We should check the sum of the apples once more. "

// rambler goes on with a text for ever, and says 7 when it is asked for its answer.
func rambler(t *testing.T, next func(chain string) string) *enginetest.Fake {
	f := enginetest.NewFake(enginetest.Options{Pieces: []string{sentence, " A", " B"}, Next: func(text string) odds {
		switch _, chain, _ := strings.Cut(text, question); {
		case strings.HasSuffix(chain, verdict):
			return odds{"A": 1}
		case strings.HasSuffix(chain, "="):
			return odds{"7": 1}
		case strings.HasSuffix(chain, "=7"):
			return odds{"\n": 1}
		default:
			return odds{next(chain): 1}
		}
	}})
	t.Cleanup(func() { f.Close() })
	return f
}

func byLines(chain string) string {
	if strings.HasSuffix(chain, sentence) {
		return "\n"
	}
	return sentence
}

func cued() Problem {
	p := problem(CoT)
	p.Cue = "="
	return p
}

func TestEveryMethodStopsALoopAndAsksForTheAnswer(t *testing.T) {
	for name, next := range map[string]func(string) string{"lines": byLines, "one line": func(string) string { return sentence }} {
		for _, method := range Methods() {
			if method.Traits().AnswerOnly {
				continue
			}
			p := cued()
			result, rounds := solve(t, rambler(t, next), p, func(s *Settings) { s.Method, s.MaxStepTokens = method, 500 })
			if c := result.Chain; result.Answer != "7" || c.Interrupted != Looped || !strings.HasSuffix(c.Text(), "\n=7\n") || strings.Count(c.Text(), sentence) > 6 {
				t.Errorf("%s, %s: got %+v", name, method, result)
			}
			if !slices.ContainsFunc(rounds[len(rounds)-1].Candidates, func(c Chain) bool { return c.Interrupted == Looped }) {
				t.Errorf("%s, %s: the trace does not show the loop", name, method)
			}
		}
	}
}

func TestAProblemWithNoCueMayRepeatItself(t *testing.T) {
	result, _ := solve(t, rambler(t, byLines), problem(CoT), func(s *Settings) { s.Method, s.MaxTokens = Greedy, 40 })
	if result.Status != CutOff || result.Chain.Interrupted != "" || len(result.Chain.Steps) != 20 {
		t.Errorf("got %+v", result)
	}
}

func TestALongThoughtIsClosedAndAskedForItsAnswer(t *testing.T) {
	counting := func(chain string) string {
		if strings.HasSuffix(chain, "\n") {
			return string(rune('a' + len(chain)%26))
		}
		return "\n"
	}
	for name, limit := range map[string]func(*Settings){
		"a chain's tokens":  func(s *Settings) { s.Method, s.MaxTokens = Greedy, 7 },
		"a search's tokens": func(s *Settings) { s.MaxTokens = 6 },
		"its steps":         func(s *Settings) { s.MaxSteps = 3 },
		"a vote's tokens":   func(s *Settings) { s.MaxSteps, s.MaxTokens, s.Pick = 2, 8, Vote },
	} {
		p := cued()
		p.Opening = "<think>\n"
		result, rounds := solve(t, rambler(t, counting), p, limit)
		if c := result.Chain; result.Answer != "7" || c.Interrupted != LongThought || !strings.HasSuffix(c.Text(), "\n</think>\n\n=7\n") {
			t.Errorf("%s: got %+v", name, result)
		}
		settings := DefaultSettings()
		limit(&settings)
		if again, err := Replay(t.Context(), p, settings, Recording{Rounds: rounds}); err != nil || again.Chain.Text() != result.Chain.Text() {
			t.Errorf("%s: a replay gives %+v, %v", name, again, err)
		}
	}
}

func TestAReplyThatAThoughtLeftNoRoomIsAskedForItsAnswer(t *testing.T) {
	p := cued()
	p.Opening = "<think>\n</think>\n"
	result, _ := solve(t, rambler(t, byLines), p, func(s *Settings) { s.Method, s.MaxTokens = Greedy, 1 })
	if want := p.Opening + sentence + "\n=7\n"; result.Chain.Text() != want {
		t.Errorf("got %+v", result)
	}
}

func TestAThoughtThatTheModelLeavesOpenIsClosed(t *testing.T) {
	oneLine := func(chain string) string {
		if strings.HasSuffix(chain, sentence+"\n") {
			return enginetest.End
		}
		return byLines(chain)
	}
	for _, method := range []Method{Greedy, SelfConsistency, Beam, Particles} {
		for opening, want := range map[string]Interruption{"<think>\n": OpenThought, "<think>\n</think>\n": ""} {
			p := cued()
			p.Opening = opening
			result, _ := solve(t, rambler(t, oneLine), p, func(s *Settings) { s.Method = method })
			for _, c := range result.Chains {
				if c.Interrupted != want || !c.Finished || (c.Answer == "7") != (want != "") {
					t.Errorf("%s, %q: got %+v", method, opening, c)
				}
			}
			if want != "" && result.Chain.Text() != opening+sentence+"\n</think>\n\n=7\n" {
				t.Errorf("%s: got %+v", method, result)
			}
		}
	}
}

func TestTheLimitOnAStepDoesNotEndAThought(t *testing.T) {
	p := cued()
	p.Opening = "<think>\n"
	letters := func(chain string) string { return string(rune('a' + len(chain)%26)) }
	result, _ := solve(t, rambler(t, letters), p, func(s *Settings) { s.MaxStepTokens, s.MaxTokens = 4, 10 })
	if got, want := result.Chain.Text(), "<think>\nijklmnopqr\n</think>\n\n=7\n"; got != want || len(result.Chain.Steps) != 3 {
		t.Errorf("got %q in %d steps, want %q in 3", got, len(result.Chain.Steps), want)
	}
}

func TestWhatCountsAsALoop(t *testing.T) {
	lines := func(n int, format string) (text string) {
		for i := range n {
			text += fmt.Sprintf(format, i+1)
		}
		return text
	}
	round := "Expert 1 (German): Janet hat noch neun Eier übrig, die sie auf dem Markt verkauft.\n" +
		"Expert 2 (French): Il lui reste neuf œufs, qu'elle vend au marché.\nExpert 3 (Spanish): Le quedan nueve huevos, que vende en el mercado.\n"
	for text, want := range map[string]bool{
		lines(2, "Step %d\n"+round):                              true,
		lines(6, "%d. "+sentence+"\n"):                           true,
		"1/3 = 0." + strings.Repeat("3", 300):                    true,
		strings.Repeat("还剩九个鸡蛋。", 12):                            true,
		strings.Repeat("还剩九个鸡蛋。", 12) + "还"[:2]:                  false,
		lines(30, "On day %d she eats 3 eggs.\n"):                false,
		strings.Repeat("| 0 | 0 | 0 |\n", 8):                     false,
		round + "But they had overlooked the muffins.\n" + round: false,
	} {
		if got := cued().loops(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
