package answer_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// phrases draws text from pieces that mean something to one reader or another.
var phrases = rapid.Map(rapid.SliceOfN(rapid.OneOf(rapid.StringN(0, 2, -1), rapid.SampledFrom([]string{
	"The answer is ", "Total: ", "####", `\boxed{`, "}", "**", "\n", " ", ". ", ".", ", ", "(", ")", `"`, "-", "=", " or ", "the ", "not ",
	"a", "B", "(c)", "I", "yes", "No", "True", "dog", "St. Louis", "5", "0.50", "1,200", "3/4", "3:4", "%", "$", " km", "5/1/2021", "May 1, 2021",
})), 0, 5), func(pieces []string) string { return strings.Join(pieces, "") })

func drawRule(t *rapid.T) answer.Rule {
	var options []string
	if rapid.Bool().Draw(t, "has options") {
		options = rapid.SliceOfN(phrases, 1, 4).Draw(t, "options")
	}
	return ruleFor(rapid.SampledFrom(answer.Types).Draw(t, "type"), options...)
}

func TestAnswersAreCanonical(t *testing.T) {
	testkit.SeedProperties(t, 1500)
	rapid.Check(t, func(t *rapid.T) {
		rule, text := drawRule(t), phrases.Draw(t, "text")
		for _, read := range []func(string) (string, bool){rule.FromProse, afterMarker(rule), rule.FromValue, rule.FromGold} {
			got, ok := read(text)
			if ok != (got != none) {
				t.Fatalf("read %q, %v", got, ok)
			}
			if gold, value := first(rule.FromGold(got)), first(rule.FromValue(got)); gold != got || value != got || rule.Equal(got, got) != ok {
				t.Fatalf("%q reads again as %q and %q; equal to itself: %v", got, gold, value, rule.Equal(got, got))
			}
		}
	})
}

func TestEqualIsSymmetric(t *testing.T) {
	testkit.SeedProperties(t, 2000)
	rapid.Check(t, func(t *rapid.T) {
		rule, a, b := drawRule(t), phrases.Draw(t, "a"), phrases.Draw(t, "b")
		if rule.Equal(a, b) != rule.Equal(b, a) {
			t.Fatal("Equal depends on the order")
		}
	})
}

// A leading space keeps a number off the path for short decimals.
func TestShortDecimalsReadAsAnyOther(t *testing.T) {
	testkit.SeedProperties(t, 3000)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?\$?[0159]{0,9}(,[05]{2,3}){0,2}(\.[0159]{0,9})?%?`).Draw(t, "text")
		if got, want := first(numbers.FromValue(text)), first(numbers.FromValue(" "+text)); got != want {
			t.Fatalf("read %q, want %q", got, want)
		}
	})
}

func TestEveryDayReadsInEveryLayout(t *testing.T) {
	testkit.SeedProperties(t, 500)
	rule := ruleFor(answer.Dates)
	rapid.Check(t, func(t *rapid.T) {
		day := time.Date(1600, 1, 1+rapid.IntRange(0, 800*365).Draw(t, "days"), 13, 5, 0, 0, time.UTC)
		for _, layout := range []string{"1/2/2006", time.DateOnly, time.DateTime, time.RFC3339, "Monday, January 2, 2006", "2 Jan 2006"} {
			if got := first(afterMarker(rule)(day.Format(layout))); got != day.Format("01/02/2006") {
				t.Fatalf("%s reads as %q", day.Format(layout), got)
			}
		}
	})
}
