package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

// TestTheTutorial runs each block of commands in the section "Your own questions", with a smaller model.
func TestTheTutorial(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.env = append(u.env, "MODEL="+testmodel.SmolLM2(t, "q8_0"))
	const smaller = `stepbeam() {
		if [ "$1" = compare ]; then set -- "$@" --model "$MODEL" --threads 1 --beams 1 --samples 2 --max-steps 2 --max-tokens 24 --verdict short; fi
		command stepbeam "$@"
	}
	`
	_, tutorial, _ := strings.Cut(readFile(t, "../../docs/start.md"), "\n## Your own questions\n")
	tutorial, _, _ = strings.Cut(tutorial, "\n## ")
	var output []byte
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(tutorial, -1) {
		text, err := u.command("sh", "-ec", smaller+block[1]).CombinedOutput()
		if output = append(output, text...); err != nil {
			t.Fatalf("%s\n%v\n%s", block[1], err, text)
		}
	}
	testkit.Contains(t, string(output), "inferred the answer type mixed")
	testkit.Contains(t, string(output), "The 3 questions run cannot tell")
	testkit.Contains(t, string(output), "changes 1 golds")
	testkit.Equal(t, len(regexp.MustCompile(`(?m)^Accuracy .* of 3\)`).FindAll(output, -1)), 1)
	testkit.Contains(t, readFile(t, u.file("results.csv")), "\nfare,")
}
