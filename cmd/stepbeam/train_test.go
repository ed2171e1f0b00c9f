package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
	"github.com/stepbeam/stepbeam/search/runs"
	"github.com/stepbeam/stepbeam/search/tasks"
)

// writePool makes a run as if a model had answered 16 questions, rightly half the time.
func (u *user) writePool(model, dir string) {
	const right, wrong = "So the answer is 1.\n", "Thus the answer is 2.\n"
	fake := enginetest.NewFake(enginetest.Options{Pieces: []string{right, wrong}, Next: func(string) map[string]float64 { return map[string]float64{right: 1, wrong: 1} }})
	defer fake.Close()
	questions := []byte("question,answer\n")
	for i := range 16 {
		questions = fmt.Appendf(questions, "%d / %[1]d?,1\n", i+1)
	}
	writeFile(u.T, u.file("q.csv"), string(questions))
	writeFile(u.T, u.file("mine.yaml"), shortTask)
	settings := search.SelfConsistency.Defaults()
	settings.Samples, settings.FullVote = 6, true
	_, err := runs.Evaluate(u.Context(), u.file(dir), runs.Plan{
		Task: u.file("mine.yaml"), Options: tasks.Options{Style: search.CoT}, Questions: tasks.Selection{Data: u.file("q.csv")},
		Solver: search.Solver{Generator: fake, Settings: settings},
		Model:  model, ModelSHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(readFile(u.T, model)))),
	})
	testkit.NoError(u.T, err)
}

func TestAVerifierIsTrainedAndThenScoresAnyMethod(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	u.writePool(model, "pool")
	refused := func(complaint string, args ...string) {
		t.Helper()
		_, stderr := u.run(exitBadInput, "", args...)
		testkit.Contains(t, stderr, complaint)
	}
	refused("would overwrite q.csv", "train", "pool", "--out", "q.csv")
	refused("is not built in", "train", "pool", "--out", "v.json")
	refused("does not give the prompts", "train", "pool", "--out", "v.json", "--task", "gsm8k")

	stdout, stderr := u.run(0, "", "train", "pool", "--out", "v.json", "--task", "mine.yaml", "--threads", "1", "--json")
	testkit.Contains(t, stderr, "reading the chains")
	trained := decode[object](t, stdout)
	testkit.Equal(t, trained["auc_within_questions"].(object)["e"], any(1.0))
	// The states are kept, so nothing needs the model or the task again.
	first := readFile(t, u.file("v.json"))
	stdout, _ = u.run(0, "", "train", "pool", "--out", "v.json", "--model", "missing.gguf")
	testkit.Contains(t, stdout, "AUC       1.00")
	testkit.Equal(t, readFile(t, u.file("v.json")), first)
	stdout, _ = u.run(0, "", "judge", "--from", "pool", "--scorer", "v.json", "--json")
	testkit.Equal(t, decode[object](t, stdout)["auc_within_questions"], trained["auc_within_questions"])

	const eval = "eval mine.yaml --data q.csv --limit 1 --style cot --max-tokens 4 --scorer v.json --out run "
	u.run(0, "", on(model, eval+"--method particles")...)
	testkit.Contains(t, readFile(t, u.file("run/run.json")), `"scorer": "verifier"`)
	writeFile(t, u.file("v.json"), first+"\n")
	refused("the SHA-256 of --scorer was", on(model, eval+"--method particles")...)
	refused("made with --style cot, and these", on(model, "ask hi --scorer v.json")...)
	refused("these are made with --style cot --step paragraph", on(model, "ask hi --style cot --step paragraph --scorer v.json")...)
	refused("which no server gives", "ask", "hi", "--scorer", "v.json", "--server", "http://127.0.0.1:0")
	testkit.NoError(t, os.WriteFile(u.file("other.gguf"), []byte(readFile(t, model)+strings.Repeat("\x00", 32)), 0o666))
	refused("another model", on("other.gguf", "ask hi --style cot --scorer v.json")...)
}
