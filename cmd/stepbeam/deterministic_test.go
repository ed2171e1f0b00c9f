package main

import (
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

const shortTask = `version: 1
answer: {type: number}
examples:
  - {question: "What is 2 + 3 + 4?", answer: 9, prose: "2 + 3 = 5.\n5 + 4 = 9."}
judge:
  prose:
    - {question: "What is 2 + 3?", steps: [{text: "2 + 3 = 6.", wrong: it is 5}]}
`

// traces returns every candidate of a run, with each bit of its probabilities, by question.
func (u *user) traces(dir string) map[string]string {
	u.Helper()
	traces := map[string]string{}
	for _, result := range decodeLines[run.Result](u.T, readFile(u.T, u.file(dir+"/results.jsonl"))) {
		trace, err := zstd.DecodeTo(nil, []byte(readFile(u.T, u.file(dir+"/"+result.Trace))))
		testkit.NoError(u.T, err)
		traces[result.ID] = string(trace)
	}
	return traces
}

func TestADeterministicRunRepeats(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	questions := []object{{"id": "a", "question": "What is 5 + 6 + 7?"}, {"id": "b", "question": "What is 9 + 8 - 3?"}, {"id": "c", "question": "What is 4 * 3 + 1?"}}
	writeFile(t, u.file("task.yaml"), shortTask)
	writeFile(t, u.file("all.jsonl"), jsonLines(t, questions...))
	writeFile(t, u.file("one.jsonl"), jsonLines(t, questions[1]))
	eval := func(rest string) []string {
		return on(testmodel.SmolLM2(t, "f16"), "eval task.yaml --deterministic --style cot --verdict short --context 512 --beams 2 --max-steps 2 --max-step-tokens 20 --temperature 1 "+rest)
	}
	u.run(0, "", eval("--data all.jsonl --out whole")...)
	want := u.traces("whole")
	testkit.Contains(t, want["b"], `"c":0.`)

	resumed := eval("--data all.jsonl --out resumed --parallel 3")
	killed := u.command("stepbeam", resumed...)
	log, err := killed.StderrPipe()
	testkit.NoError(t, err, killed.Start())
	awaitLine(t, log, "1/3")
	testkit.NoError(t, killed.Process.Kill())
	testkit.Equal(t, killed.Wait().Error(), "signal: killed")
	u.run(0, "", resumed...)
	testkit.Equal(t, u.traces("resumed"), want)

	u.run(0, "", eval("--data one.jsonl --out alone")...)
	testkit.Equal(t, u.traces("alone"), map[string]string{"b": want["b"]})
}
