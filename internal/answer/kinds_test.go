package answer_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
)

func TestKindsOfOutput(t *testing.T) {
	data, err := os.ReadFile("testdata/readings.txt")
	if err != nil {
		t.Fatal(err)
	}
	var rule answer.Rule
	for line := range strings.Lines(string(data)) {
		if heading, ok := strings.CutPrefix(line, "== "); ok {
			fields := strings.Fields(heading)
			var options []string
			if answer.Type(fields[0]) == answer.Letters {
				options = []string{"red", "green", "blue", "grey"}
			}
			rule = answer.Kind{Type: answer.Type(fields[0])}.RuleIn(options, fields[1:]...)
		} else if want, output, ok := strings.Cut(strings.TrimSuffix(line, "\n"), " | "); ok {
			if want == "-" {
				want = none
			}
			checkReads(t, rule.FromProse, map[string]string{strings.ReplaceAll(output, "¶", "\n"): want})
		}
	}
}

func TestRoundingNeverJoinsIntegers(t *testing.T) {
	within := func(relative float64) answer.Rule {
		return answer.Kind{Type: answer.Numbers, Tolerance: answer.Tolerance{Relative: relative}}.Rule(nil)
	}
	checkEqual(t, within(1e-6), false, [][2]string{
		{"7006658", "7006652"}, {"7006652.5", "7006652"}, {"18446744073709551617", "18446744073709551616"}, {"1234567.89", "1234567.98"},
	}...)
	checkEqual(t, within(1e-6), true, [][2]string{{"7006652.0000001", "7006652"}, {"3333333.33", "10000000/3"}}...)
	checkEqual(t, within(0.01), true, [2]string{"1000", "1001"})
}
