package thought_test

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/text/thought"
)

func TestReply(t *testing.T) {
	for output, want := range map[string]string{
		"2 < 4":                         "2 < 4",
		"<think>a\n\nb</think>4":        "4",
		"<think>maybe 7":                "",
		"opened in the prompt</think>4": "4",
		"<think>a</think>5<think>no":    "",
		"<|channel|>analysis<|message|>7?<|end|><|start|>assistant<|channel|>final<|message|>4": "4",
		"<|channel>thought\n7?<channel|>4":     "4",
		"<seed:think>a</think>b</seed:think>4": "4",
	} {
		if got := thought.Reply(output); got != want {
			t.Errorf("%q replies %q, want %q", output, got, want)
		}
	}
}

func TestUnmarked(t *testing.T) {
	for text, want := range map[string]string{"<think>\na\nb</think>4 < 5": "a\nb\n4 < 5", "<th<think>ink>": "< think>"} {
		if got := thought.Unmarked(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
