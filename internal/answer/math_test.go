package answer_test

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
)

func TestMathInProse(t *testing.T) {
	for text, want := range map[string]string{
		`So the answer is $\boxed{\frac{\sqrt{3}}{2}}$.`: `\frac{\sqrt{3}}{2}`,
		`\boxed{1}, no: \boxed {2}. The answer is 3.`:    "2",
		`\fbox{$x + 1$}`:                            "x + 1",
		`It is $\boxed 5$.`:                         "5",
		`\(\boxed5\)`:                               "5",
		`\boxed 2.5.`:                               "2.5",
		`\boxed{\boxed{7}}`:                         "7",
		`\boxed{\left\{ 1 \right.}`:                 `\left\{ 1 \right.`,
		"\\[\n\\boxed{a +\n b.}\n\\]":               "a + b",
		`\boxed{5!}, in \boxed{} as asked`:          "5!",
		"\\boxed{4}\nQuestion: And \\boxed{5}?":     "4",
		`\boxed{1}, or rather \boxed{\frac{1}{2}`:   none,
		`The answer is 1. \boxed`:                   none,
		`\boxed{` + strings.Repeat("1", 5000) + `}`: none,

		`So the answer is $\frac{1}{2}$. I hope it is correct.`: `\frac{1}{2}`,
		`The answer is \( [2, 5) \) since $x < 5$.`:             "[2, 5)",
		`The answer is $1$ and $-2$.`:                           "1, -2",
		"**Answer:**\n$$\n2\\pi\n$$":                            `2\pi`,
		`The answer is **2\sqrt{3}**.`:                          `2\sqrt{3}`,
		`The answer is 18 apples.`:                              "18",
		`$x^2$`:                                                 "x^2",
		`The answer is $\frac{1}{`:                              none,
		`The answer is the sum of $1$ and $2$.`:                 none,
		`The answer is $18, which is $2 more.`:                  "$18",
		`The answer is $18. She had $2.`:                        "$18",
		`The answer is not 5.`:                                  none,
		"Squaring gives\n$x^2 = 4$":                             none,
		`No idea.`:                                              none,
	} {
		if got := first(ruleFor(answer.Math).FromProse(text)); got != want {
			t.Errorf("%.80q reads as %q, want %q", text, got, want)
		}
	}
}

func TestMathGolds(t *testing.T) {
	for gold, want := range map[string]string{
		` $\frac{1}{2}$ `: `\frac{1}{2}`,
		`\$18.90`:         `\$18.90`,
		"Evelyn":          "Evelyn",
		"We square both of the sides and get\n\\[x = \\boxed{\\pm 2}.\\] Done.": `\pm 2`,
		"We square both of the sides and get $x = 2$.":                          none,
		`\frac{1}{2`: none,
	} {
		if got := first(ruleFor(answer.Math).FromGold(gold)); got != want {
			t.Errorf("%q reads as %q, want %q", gold, got, want)
		}
	}
}

func TestMathWrittenAlike(t *testing.T) {
	checkEqual(t, ruleFor(answer.Math), true, [2]string{`\left( \dfrac{1}{2}, 3 \right)`, `(\frac{1}{2},3)`})
	checkEqual(t, ruleFor(answer.Math), false, [2]string{"2 1/2", "21/2"}, [2]string{"1 2 3", "1 23"})
}

func TestOnlyAClosedBoxConcludesMath(t *testing.T) {
	for line, want := range map[string]bool{
		`Thus $x = \boxed{\frac{1}{2}}$.`: true, `\boxed{\frac{1}{2}`: false, `Put it in \boxed{}.`: false, "The answer is a root of $f$.": false,
	} {
		if answer.Boxes(line) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
}

func TestInferMath(t *testing.T) {
	for want, texts := range map[answer.Type][]string{
		answer.Math:    {"12", `2\sqrt{3}`, "x+1", "Evelyn"},
		answer.Numbers: {"12", `\frac{1}{2}`},
		answer.Texts:   {"Paris", "Rome", `C:\Users`, `\pi`},
	} {
		if got, doubt := answer.Infer(each(golds(texts...))); got != want || doubt != "" {
			t.Errorf("%q: got %s, %q", texts, got, doubt)
		}
	}
}
