package answer

import (
	"strings"
	"testing"
)

func TestCorrectPutsInTheTrueResult(t *testing.T) {
	for line, want := range map[string]string{
		"She has 3 * 14 = 45 stamps.\n":                 "She has 3 * 14 = 42 stamps.\n",
		"30 + 46 + 38 + 11 + 18 = $123":                 "30 + 46 + 38 + 11 + 18 = $143",
		"She is at $100 - $145 = -$35.":                 "She is at $100 - $145 = -$45.",
		"He has 20 - 16 = 0 left.":                      "He has 20 - 16 = 4 left.",
		"It is 5 - 2 = -3 degrees.":                     "It is 5 - 2 = 3 degrees.",
		"The pay is 18 + 18/2 = $22.00 an hour.":        "The pay is 18 + 18/2 = $27 an hour.",
		"Each gets 847 / 3 = 282.5 people.":             "Each gets 847 / 3 = 282.3333 people.",
		"That is (2 + 3) x 1,000 = 6,000 pens.":         "That is (2 + 3) x 1,000 = 5000 pens.",
		"Pay: 42 * (18 + 7.5) = 42 * 25.5 = $1135":      "Pay: 42 * (18 + 7.5) = 42 * 25.5 = $1071",
		"Al has 7*8=54, so Bo has 54 + 540 = 594 now.":  "Al has 7*8=56, so Bo has 56 + 540 = 596 now.",
		"42 * 25.5 = $1,135, so the answer is 1135.00.": "42 * 25.5 = $1071, so the answer is 1071.",
		"2 - 5 = -4, so the answer is -4.":              "2 - 5 = -3, so the answer is -3.",
		"He runs 3 * 4 = 14 times a week.":              "He runs 3 * 4 = 12 times a week.",
		"$$\n3 * 14 = 45\n$$\n":                         "$$\n3 * 14 = 42\n$$\n",
		"<think>\n3 * 14 = 45\n":                        "<think>\n3 * 14 = 42\n",
		"So 2 * 3 = 5.\nShe is 5.\n":                    "So 2 * 3 = 6.\nShe is 5.\n",
		"A drop is 1 ÷ 30000 = 0.3 of it.":              "A drop is 1 ÷ 30000 = 0.00003333 of it.",
	} {
		if got := CorrectArithmetic(line); got != want {
			t.Errorf("%q became %q, want %q", line, got, want)
		}
	}
}

func TestCorrectLeavesWhatMayBeRight(t *testing.T) {
	for _, line := range []string{
		"", "So the answer is 21.", "0.1 + 0.2 = 0.3", "10 / 3 = 3.33", "10 / 3 = 3 full boxes", "10 / 3 = 4 buses",
		"x + 3 * 4 = 15", "2x + 3 + 4 = 9", "x - 3 - 4 = 9", "5 apples + 3 + 4 = 12", "2^3 + 1 = 9", "half of 6 + 4 = 7",
		"3 / 4 = 75%", "3 / 4 = 75 percent", "7 / 2 = 3 1/2", "1 1/2 + 2 = 3.5", "1 / 2 = 2 / 4", "2 * 3 = 4 + 2", "2 + 2 = 2x",
		"20% * 50 + 2 = 12", "2 * 500,000 = 1 million", "$1 / 4 = 25 cents", "9:15 + 1 = 10:15", "5 / 0 = 0", "-3 + 5 = 2",
		"2(3 + 4) = 14", "(2 + 3 = 6", "2 ** 3 = 8", "7 // 2 = 3", "1,5 + 1 = 2,5", ".5 * 4 = 2", "sqrt(9 + 16) = 5", "1/2 / 1/4 = 2",
		"2 * 30 = 1 hour", "90 / 60 = 1 hour and 30 minutes", "3 * 4 = 1 foot",
		"3 * 4 = 2 times 6", "2 * 5 = 4 hours + 6 hours", "3/4 = 6 to 8", "8 * 2 = 4 squared", "11 + 3 = 2 PM", "11 + 3 = 2 p.m.",
		"2 * 7 = 2 weeks", "60 * 60 = 1 hour", "For days 1-5 = 20 pages", "Day 1 - 5 * 2 = 10", "Average = 80 + 90 / 2 = 85",
		"5 - 2 = -3, so the answer is -3.", "10 - 15 = 5, then 20 - 5 = 15",
		"16 - 20 = 0 left", "She needs $100 - $145 = $45.", "So 3 * 2 - 10 = 0 apples remain.", "20 / 5 = 0 left over", "17 / 6 = 5 eggs left",
		"48 * 21 = 1000, roughly", "Rounded to tens, 23 + 44 = 70", "60 + 70 = 100, as the score is capped", "2 + 2 = 5 is wrong", "Is 7 * 8 = 54?",
		"In binary, 1 + 1 = 10", "9 + 5 = 2 mod 12",
		strings.Repeat("1 + ", 300) + "1 = 2",
	} {
		if got := CorrectArithmetic(line); got != line {
			t.Errorf("%.60q became %.60q", line, got)
		}
	}
}
