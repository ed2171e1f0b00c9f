package answer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// Under -race, matching leaves so much garbage that collecting it would take a sixth of the time.
func init() { debug.SetGCPercent(800) }

// none is what a table expects where there is no answer.
const none = ""

var (
	builtIn = answer.Tolerance{Absolute: 1e-3, Relative: 1e-9}
	numbers = ruleFor(answer.Numbers)
)

func ruleFor(of answer.Type, options ...string) answer.Rule {
	return answer.Kind{Type: of, Tolerance: builtIn}.Rule(options)
}

func checkEqual(t *testing.T, rule answer.Rule, want bool, pairs ...[2]string) {
	t.Helper()
	for _, p := range pairs {
		if rule.Equal(p[0], p[1]) != want || rule.Equal(p[1], p[0]) != want {
			t.Errorf("Equal(%q, %q) is not %v both ways", p[0], p[1], want)
		}
	}
}

// afterMarker reads text as the end of a chain in the prompts' own wording.
func afterMarker(rule answer.Rule) func(string) (string, bool) {
	return func(text string) (string, bool) { return rule.FromProse("So the answer is " + text + ".") }
}

func checkReads(t *testing.T, read func(string) (string, bool), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got, ok := read(text); got != want || ok != (want != none) {
			t.Errorf("%.80q gives %.80q, %v; want %.80q", text, got, ok, want)
		}
	}
}

func TestNotation(t *testing.T) {
	checkReads(t, afterMarker(numbers), map[string]string{
		"29.00": "29", "007": "7", ".5": "0.5", "-0.0": "0", "+4": "4",
		"72, in total": "72", "72,in total": "72", "18 dollars for 9 eggs": "18", "5km": "5",

		"$9,500": "9500", "€ 12.50": "12.5", "12£": "12", "Rs. 500": "500", "US$7": "7", "$5/day": "5",
		"15%": "15", `15\%`: "15", "approx. 3.5": "3.5", "...5": "5",

		"−3": "-3", "–3": "-3", "-$5": "-5", "$-5": "-5", `-\$5`: "-5", "negative 4": "-4",
		"size-8 shoes": "8", "3-4 days": none,

		"1,234,567.89": "1234567.89", "12,34,567": "1234567", "1,00,000": "100000", "1,000km": "1000",
		"9{,}500": "9500", `10\,000`: "10000", `1,\!000`: "1000", "70\u202f000": "70000",
		"2,5": none, "1,2345": none, "1.234.567": none, "3,4,5": none,

		"3/10": "0.3", "1 / 3": "0.333333333333333", "2 1/2": "2.5", "-2 1/2": "-2.5", "2½": "2.5",
		`\frac{3}{4}`: "0.75", `$-\dfrac{1}{2}$`: "-0.5", `\frac{-1}{2}`: "-0.5", `\frac{1}{-2}`: "-0.5",
		`\frac12`: "0.5", `2\frac{1}{4}`: "2.25", `\frac{1{,}000}{8}`: "125",
		"1/0": none, `\frac{1}{0}`: none, "1 1/0": none, "12/25/2023": none,

		`\(\$1{,}200.50\)`: "1200.5", `$18 \text{ eggs}$`: "18", `-\textbf{18}`: "-18", `90^\circ`: "90",
		"1.5e3": "1500", `1.5 \times 10^{3}`: "1500", "2 × 10^-2": "0.02", "5 m^2": "5", "3 eggs": "3",
		`\sqrt{2}`: none, `2\sqrt{3}`: none, "2^{10}": none, "2**3": none, `5\pi`: none, `\frac{1+2}{3}`: none,
		`\binom52`: none, `$\dbinom{5}{2}$`: none, `\log_2 8`: none, `\sin 30^\circ`: none, `\binom{5}{2} = 10`: "10",

		"9 * 2 = 18": "18", "x = 3 + 4 = $7": "7", "<<38+2=40>>40": "40", "5 = x": "5", "18. Check: 18/2 = 9": "18",
	})
}

func TestWhereTheAnswerIs(t *testing.T) {
	checkReads(t, numbers.FromProse, map[string]string{
		`\boxed{9{,}500}`:                          "9500",
		`With 3 left, $\boxed{\frac{1}{2}}$ of 8.`: "0.5",
		`The answer is $\boxed{18}$ for 9 eggs.`:   "18",
		`So \boxed 7 and 8`:                        "7",
		"She has 9.\n#### 18":                      "18",
		"THE FINAL ANSWER IS: 18":                  "18",
		"**Answer**: 18\nThat took 3 steps.":       "18",
		"The answer is:\n\n\\[\n18\n\\]\nFor 9.":   "18",
		"The answer is 5.\nNo, the answer is 6.":   "6",
		"The answer is 18. The answer is right.":   "18",
		"She has 9.\r\nTotal cost: $18\r\n":        "18",
		"**Total:** 9 * 2 = 18":                    "18",
		"**9500**":                                 "9500",
		"Of **9**, she makes **$18** in 2 days.":   "18",
		"It is **18**.\n\nI hope that helps!":      "18",
		" 18":                                      "18",
		"She has **9** eggs.\n$18.":                "18",
		"18 dollars":                               "18",

		"So the answer is 18.\n\nQ: Tom has 5.\nA: The answer is 7.": "18",
		"The answer is 18. Question: Is it 5? The answer is 7.":      "18",
		"Total: 18\n**Question 2:** Tom has 5.":                      "18",
		"She has 9.\nQ: Tom has 5.\nThe answer is 7.":                none,

		"":                                    none,
		"I do not know.":                      none,
		"She makes 9 * 2 = 18 dollars.":       none,
		"The answer is unknown. 5 remain.":    none,
		"The answer isn't 5":                  none,
		"Cost: 5\nThen she buys 3 more":       none,
		"Step 3: add 5 and":                   none,
		"Answer:\nJanet has 16 eggs, and so":  none,
		"#### 1. Count the eggs":              none,
		"**2. Count the eggs**":               none,
		"**Step 1** is to count":              none,
		"She has 2**3**2 eggs":                none,
		`So it is \boxed{12`:                  none,
		"Now we add up what she has left: 16": none,
	})
}

func TestARejectedAnswerIsNone(t *testing.T) {
	checkReads(t, afterMarker(numbers), map[string]string{
		"not 18": none, "NOT -$18": none, "not **18**": none, "**not** 18": none, `clearly not \(18\)`: none, "not equal to 18": none,
		"18, not 20": "18", "18 who do not come": "18", "not **5** but **6**": "6", "a knot 18": "18",
	})
	for of, stated := range map[answer.Type]string{answer.Numbers: "18", answer.Letters: "B", answer.YesNo: "yes", answer.Dates: "05/01/2021"} {
		checkReads(t, ruleFor(of).FromProse, map[string]string{
			"Total: not " + stated:                                                 none,
			"That answer isn't **" + stated + "**.":                                none,
			"The answer is " + stated + ".\nThe answer is not **" + stated + "**.": stated,
		})
	}
}

func TestFromValue(t *testing.T) {
	checkReads(t, numbers.FromValue, map[string]string{
		"18": "18", "18.0": "18", " 2,125\n": "2125", "-9867630.0": "-9867630", "3/10": "0.3",
		"$18.50": "18.5", "15%": "15", "1E+3": "1000", "3.509e-07": "0.0000003509",
		"1e+21": "1000000000000000000000",

		"123456789012345678901234567890": "123456789012345678901234567890",
		"9284017268534.4":                "9284017268534.4",
		"0.30000000000000004":            "0.3",
		"17.999999999999996":             "18",
		"-2/3":                           "-0.666666666666667",

		"": none, "nan": none, "inf": none, "True": none, "1/0": none, "[1, 2]": none,
		"2*x": none, "x + 1": none, "2023-01-05": none, "0x10": none, "1 2": none,
	})
}

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"18", "18.0", true},
		{"2125", "2,125", true},
		{"0.333", "1/3", true},
		{"0.33", "1/3", false},
		{"18", "18.001", true},
		{"18", "18.0011", false},
		{"3", "-3", false},
		{"1000000000000", "1000000000999", false},
		{"1000000000000", "1000000001001", false},
		{"1e400", "2e400", false},
		{"0", "-0.0", true},
		{"0", "0.0005", false},
		{"0", "3.509e-07", false},
		{"0", "5.551115123125783e-17", true},
		{"", "", false},
		{"many", "0", false},
	} {
		checkEqual(t, numbers, c.want, [2]string{c.a, c.b})
	}
}

func TestTolerance(t *testing.T) {
	within := func(absolute, relative float64) answer.Rule {
		return answer.Kind{Type: answer.Numbers, Tolerance: answer.Tolerance{Absolute: absolute, Relative: relative}}.Rule(nil)
	}
	checkEqual(t, within(0, 1e-6), true, [][2]string{{"999.999", "1000"}, {"0.3333333", "1/3"}, {"0", "0.0"}, {"1.6e-19", "1.6000001e-19"}}...)
	checkEqual(t, within(0, 1e-6), false, [][2]string{{"999998.9", "1000000"}, {"0.333", "1/3"}, {"1.6e-19", "3.2e-19"}, {"0", "1.6e-19"}}...)
	// As a float64, 0.3 is a little under 3/10.
	checkEqual(t, within(0.3, 0), true, [2]string{"1", "1.3"})
	checkEqual(t, within(0.3, 0), false, [2]string{"1", "1.30000000000000000001"})
}

func TestConcludes(t *testing.T) {
	for line, want := range map[string]bool{
		"So the answer is 18.\n":   true,
		"The final answer is yes":  true,
		"Answer: 18":               true,
		"**Final Answer:** $18":    true,
		`She makes $\boxed{18}$.`:  true,
		"#### -3":                  true,
		"So the answer is (b).":    true,
		"So the answer is >.":      true,
		"The answer is St. Louis.": true,
		"#### B":                   true,
		"#### yes":                 true,
		"#### May 1, 2021":         true,
		"#### A closer look":       false,
		"The answer is...":         false,
		"The answer is":            false,
		"The answer is:\n":         false,
		"**Answer:**":              false,
		`\boxed{}`:                 false,
		"####":                     false,
		"#### Step 1":              false,
		"#### 1. Count the eggs":   false,
		"Step 1: She has 16 eggs.": false,
		"To find the answer we note that a box is 5 kg.": false,
		"The answer to the first part is 5.":             false,
		"The answer should be a place with 2 doors.":     false,
		"The answer (in digits) is 5.":                   true,
		"<answer>5</answer>":                             true,
		"Cost: 5":                                        false,
		"To find the answer, add 5.":                     false,
		"She makes **18** every day.":                    false,
	} {
		if got := answer.Concludes(line); got != want {
			t.Errorf("Concludes(%q) = %v", line, got)
		}
	}
}

// Quadratic work on these inputs, or expanding their exponents, would take minutes.
func TestEnormousInput(t *testing.T) {
	const size = 1 << 15
	nines := strings.Repeat("9", size)
	checkReads(t, numbers.FromProse, map[string]string{
		nines[:4096]:             nines[:4096],
		nines:                    none,
		"Answer: 1e" + nines:     none,
		"Answer: 1e999999999":    none,
		"Answer: 1e-999999999":   none,
		"Answer: 1e4000/1e-4000": none,
		strings.Repeat("the answer is ", size/32): none,
		strings.Repeat(`\boxed{`, size/32):        none,
		strings.Repeat("**a** ", size/32):         none,
	})
}

func TestGSM8KGoldsReadBack(t *testing.T) {
	data, err := os.ReadFile(testkit.Shared(t, "benchmarks/gsm8k/test.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	rule, count, seen := numbers, 0, map[string]bool{}
	for line := range strings.Lines(string(data)) {
		var record struct{ Answer string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		count++
		_, gold, _ := strings.Cut(record.Answer, "#### ")
		want := strings.ReplaceAll(gold, ",", "")
		checkReads(t, rule.FromProse, map[string]string{record.Answer: want})
		if seen[gold] {
			continue
		}
		seen[gold] = true
		checkReads(t, rule.FromValue, map[string]string{gold: want, gold + ".0": want})
		checkReads(t, rule.FromProse, map[string]string{
			"So the answer is $" + gold + ".00.":                   want,
			"In 2 days she has **" + gold + "**.":                  want,
			`\boxed{` + strings.ReplaceAll(gold, ",", "{,}") + `}`: want,
		})
	}
	if count != 1319 {
		t.Errorf("read %d golds, want 1319", count)
	}
}

func ExampleKind_Rule() {
	rule := answer.Kind{Type: answer.Numbers}.Rule(nil)
	got, _ := rule.FromProse("She sells 19 crates.\nSo the answer is 19 * 500 = $9,500.00.")
	fmt.Println(got, rule.Equal(got, "9,500"))
	// Output: 9500 true
}

func TestNoBreakSpacesInsideAMarker(t *testing.T) {
	const text = "So\u00a0the\u00a0answer\u00a0is\u00a06."
	if got, _ := numbers.FromProse(text); got != "6" || !answer.Concludes(text) {
		t.Errorf("read %q; concludes: %v", got, answer.Concludes(text))
	}
}
