package main

import (
	"regexp"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

// TestTheTutorial runs each block of commands on the page, with a smaller model.
func TestTheTutorial(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.env = append(u.env, "MODEL="+testmodel.SmolLM2(t, "f16"))
	const smaller = `stepbeam() {
		if [ "$1" = eval ]; then set -- "$@" --model "$MODEL" --threads 1 --beams 1 --max-steps 2 --max-tokens 48; fi
		command stepbeam "$@"
	}
	`
	var output []byte
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(readFile(t, "../../docs/your-questions.md"), -1) {
		text, err := u.command("sh", "-ec", smaller+block[1]).CombinedOutput()
		if output = append(output, text...); err != nil {
			t.Fatalf("%s\n%v\n%s", block[1], err, text)
		}
	}
	testkit.Contains(t, string(output), "inferred the answer type number")
	testkit.Contains(t, string(output), "changes 1 golds")
	testkit.Equal(t, len(regexp.MustCompile(`(?m)^Accuracy .* of 3\)`).FindAll(output, -1)), 3)
	testkit.Contains(t, readFile(t, u.file("results.csv")), "\nmugs,")
}
