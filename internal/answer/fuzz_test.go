package answer_test

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// FuzzAnswers takes a question's options as one text, with | between them.
func FuzzAnswers(f *testing.F) {
	// Each list of languages is remembered for good, so the fuzzer only picks among these.
	languages := []string{"", "pt", "en de", "zh ar", "ja es fr"}
	for kind, texts := range [][]string{
		{"So the answer is -$1,234.50.\nQ: 5", `\boxed{2\frac{1}{3}}`, "#### 1e-7", "Total: 9 = 3/10", "**0.99999999999999999**", "The answer is twenty-one, not 3 million."},
		{"The answer is (b) dog, because A is wrong.", "Not A or B. **C**", "4.0"},
		{"I do not know. So the answer is no.", "True", "It is not plausible."},
		{"The answer is maybe."},
		{"So the answer is May 1st, 2021.", "2021-05-01 00:00:00", "5/1/21"},
		{`The answer is "the St. Louis Blues" (a team).`, "<think>7</think>['dog']"},
		{`So \boxed{\dfrac{\pi}{2} \text{ cm}}`, `The answer is $x = \left(1, \sqrt2\right]$.`, "sqrt(2)*x**2"},
	} {
		for _, text := range texts {
			f.Add(uint8(kind), uint8(0), "", text, "0.3")
			f.Add(uint8(kind), uint8(2), "cat|dog|$4|yes", "<think>The answer is 1.\n</think>\n"+text, "B")
		}
	}
	for _, code := range language.WithCues() {
		cues := language.CuesOf(code)
		for kind, stated := range []string{"1.234,5 万 ১৮", "(B)", cues.No} {
			f.Add(uint8(kind), uint8(len(languages)), "", cues.Answer+" "+stated+"\n"+cues.Question+" 5", cues.Maybe)
		}
		languages = append(languages, code)
	}
	f.Fuzz(func(t *testing.T, kind, languagesAt uint8, options, text, other string) {
		of, spoken := answer.Types[int(kind)%len(answer.Types)], languages[int(languagesAt)%len(languages)]
		// Under -race a pool drops some of what it is given, so each match of a pattern may allocate afresh.
		testkit.LimitAllocation(t, 96<<20+4096*len(options+text+other))
		rule := ruleIn(spoken, of, strings.FieldsFunc(options, func(r rune) bool { return r == '|' })...)
		answer.Concludes(text, strings.Fields(spoken)...)
		answer.LanguagesShown(text)
		answer.Infer(func(yield func(string, []string) bool) {
			_ = yield(text, nil) && yield(other, strings.Split(options, "|"))
		})
		for _, read := range []func(string) (string, bool){rule.FromProse, afterMarker(rule), rule.FromValue, rule.FromGold} {
			got, ok := read(text)
			if ok != (got != none) {
				t.Fatalf("read %q, %v", got, ok)
			}
			if gold, value := first(rule.FromGold(got)), first(rule.FromValue(got)); gold != got || value != got {
				t.Fatalf("%q reads again as %q and %q", got, gold, value)
			}
			if rule.Equal(got, got) != ok || rule.Equal(got, other) != rule.Equal(other, got) {
				t.Fatalf("Equal is not reflexive and symmetric for %q and %q", got, other)
			}
			if ok && of == answer.Numbers && options == "" {
				checkReads(t, numbers.FromProse, map[string]string{"The answer is " + got + ".": got})
			}
		}
		checkThoughts(t, text, other)
	})
}

func checkThoughts(t *testing.T, text, musing string) {
	reply := thought.Reply(text)
	for _, plain := range []string{reply, thought.Unmarked(text)} {
		if end, _ := thought.Last(plain, false); end > 0 {
			t.Fatalf("a mark is left in %q", plain)
		}
	}
	if got := thought.Reply("<think>" + musing + "</think>" + text); got != reply {
		t.Fatalf("the reply is %q, but after a thought %q", reply, got)
	}
}
