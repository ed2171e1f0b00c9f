package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/roscoe"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

// storedRun returns a user who has a run of three questions in "out", and a tiny embedder in "bert.gguf".
func storedRun(t *testing.T, task, layout string, results ...object) *user {
	u := newUser(t)
	testkit.NoError(t, os.Mkdir(u.file("out"), 0o777), os.Rename(testmodel.Converted(t, testmodel.BERTCheckpoint(t)), u.file("bert.gguf")))
	writeFile(t, u.file("out/run.json"), jsonLines(t, object{
		"format": 1, "task": task, "layout": layout, "lang": map[string]string{"mgsm": "de,fr"}[task], "questions": 3,
		"answer": object{"type": "number"}, "environments": []object{{"data": "q.jsonl"}},
	}))
	writeFile(t, u.file("out/results.jsonl"), jsonLines(t, results...))
	return u
}

func (u *user) roscoe(code int, args ...string) (stdout, stderr string) {
	u.Helper()
	return u.run(code, "", append([]string{"roscoe", "out", "--threads", "1", "--embedder", "bert.gguf"}, args...)...)
}

func TestRoscoeScoresARunAgainstItsOwnData(t *testing.T) {
	t.Parallel()
	const question = "Ann has 2 bags of 3 pears. How many pears?"
	u := storedRun(t, "gsm8k", "gsm8k", object{"id": "1", "question": question, "chain": "2 * 3 = 6\n\nSo 6."}, object{"id": "2", "question": "Why?"})
	writeFile(t, u.file("q.jsonl"), jsonLines(t, object{"question": question, "answer": "2 * 3 = <<2*3=6>>6\n#### 6"}))
	before := readFile(t, u.file("out/results.jsonl"))

	stdout, stderr := u.roscoe(0, "--json")
	testkit.Contains(t, stderr, "out is unfinished, so only 2 of its 3 questions are scored")
	testkit.Contains(t, stderr, "no missing step for 1 of 2 chains: the data has no solution to their questions")
	hasFields(t, decode[any](t, stdout), "embedder embedder_sha256 texts texts_cut chains scored with_reference faithfulness step_informativeness chain_informativeness missing_step")
	summary, lines := decode[run.RoscoeSummary](t, stdout), decodeLines[run.RoscoeResult](t, readFile(t, u.file("out/roscoe.jsonl")))
	testkit.Equal(t, []any{summary.Chains, summary.Scored, summary.Texts, summary.Cut, *summary.MissingStep > 0.99999}, []any{2, 1, 6, 1, true})
	testkit.Equal(t, []any{len(lines), lines[0].Scores, lines[0].EmbedderID, lines[1].Faithfulness == nil}, []any{2, summary.Scores, summary.EmbedderID, true})
	entries, _ := os.ReadDir(u.file("out"))
	testkit.Equal(t, []any{len(entries), readFile(t, u.file("out/results.jsonl"))}, []any{3, before})

	// With its data gone and no way to write, the run still gets three scores.
	testkit.NoError(t, os.Rename(u.file("q.jsonl"), u.file("moved.jsonl")), os.Remove(u.file("out/roscoe.jsonl")), os.MkdirAll(u.file("out/roscoe.jsonl/x"), 0o777))
	stdout, stderr = u.roscoe(0)
	testkit.Contains(t, stderr, "warning: no missing step for 2 of 2 chains, since their solutions cannot be read")
	testkit.Contains(t, stderr, "warning: each chain's scores are not stored")
	testkit.Contains(t, stdout, "6 distinct texts, 1 embedded in pieces")
	testkit.Contains(t, oneLine(stdout), "all 2 1 0.")
	testkit.Contains(t, oneLine(stdout), " - 0")
	stdout, _ = u.roscoe(0, "--data", "moved.jsonl")
	testkit.Contains(t, oneLine(stdout), " 1.000 1")
	u.roscoe(2, "--data", "q.jsonl")
}

func TestRoscoeTakesMGSMsReferencesFromGSM8K(t *testing.T) {
	t.Parallel()
	result := func(lang string, record int, gold string) object {
		return object{"id": lang + gold, "lang": lang, "record": record, "gold": gold, "question": "Wie viele?", "chain": "Count."}
	}
	u := storedRun(t, "mgsm", "mgsm", result("de", 2, "1200"), result("fr", 2, "1200"), result("fr", 1, "7"))
	_, stderr := u.roscoe(0)
	testkit.Contains(t, stderr, "the questions of gsm8k are missing")

	u.env = append(u.env, "STEPBEAM_DATA="+u.file("data"))
	path := u.file("data/gsm8k/test.jsonl")
	testkit.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	writeFile(t, path, jsonLines(t, object{"question": "A?", "answer": "Guess.\n#### 6"}, object{"question": "B?", "answer": "Count.\n#### 1,200"}))
	stdout, stderr := u.roscoe(0)
	testkit.Contains(t, stderr, "no missing step for 1 of 3 chains: GSM8K has no solution")
	for _, row := range []string{"de 1 1 0.", " 1.000 1 fr 2 2 0.", " 1.000 1 all 3 3 0."} {
		testkit.Contains(t, oneLine(stdout), row)
	}
	_, stderr = u.roscoe(1, "--embedder=")
	testkit.Contains(t, stderr, session.MultilingualEmbedder+":f16 is not in the store")
}

func TestAModelIsRefusedInTheWrongRole(t *testing.T) {
	t.Parallel()
	u, generator := storedRun(t, "custom", "", object{"id": "1", "question": "Why?", "chain": "So."}), tinyModel(t)
	u.roscoe(0)
	_, stderr := u.run(2, "1 + 1", on("bert.gguf", "score --label A")...)
	testkit.Contains(t, stderr, "is a model for embedding or ranking texts")
	_, stderr = u.roscoe(2, "--embedder", generator)
	testkit.Contains(t, stderr, "is a model that generates text")
	_, stderr = u.roscoe(1, "--embedder=")
	testkit.Contains(t, stderr, session.EnglishEmbedder+":f16 is not in the store")

	const token = "\x04\x00\x00\x00\x00\x00\x00\x00▁"
	writeFile(t, u.file("bert.gguf"), strings.Replace(readFile(t, u.file("bert.gguf")), token+"a", token+"b", 1))
	_, stderr = u.roscoe(2)
	testkit.Contains(t, stderr, "llama.cpp crashes on")
}

func TestEachRepeatHasItsOwnScoresInTheCSV(t *testing.T) {
	t.Parallel()
	columns := report.RoscoeColumns([]run.RoscoeResult{{ID: "a", Repeat: 1}, {ID: "a", Repeat: 2, Scores: roscoe.Scores{MissingStep: new(0.25)}}})
	rows := strings.Fields(string(report.CSV([]run.Result{{ID: "a", Repeat: 1}, {ID: "a", Repeat: 2}}, columns...)))
	for i, ending := range []string{",chain,repeat,missing_step", ",1,", ",2,0.2500"} {
		testkit.Equal(t, rows[i][len(rows[i])-len(ending):], ending)
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
