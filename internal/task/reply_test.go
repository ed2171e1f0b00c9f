package task

import (
	"testing"

	"github.com/stepbeam/stepbeam/search"
)

func TestAProgramsReplyIsWholeAndStatesItsAnswer(t *testing.T) {
	chain := search.Chain{Steps: []search.Step{{Text: "    x = 2\n"}}, Closing: "    return x\n", Reading: search.Reading{Answer: "2"}}
	const want = "```python\ndef solution():\n    x = 2\n    return x\n```\nSo the answer is 2.\n"
	if got := prompter(t, small(t), search.PAL).Reply(chain); got != want {
		t.Errorf("got %q", got)
	}
}
