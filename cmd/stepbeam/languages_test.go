package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/search"
)

const threeLanguages = "question,answer,lang\nWas ist 2 + 3?,5,de\n二加三是多少？,5,zh\nWhat is 2 + 3?,5,en\n"

// The scripts' command lines are all checked, and the last of each is run.
func TestTheExamplesRun(t *testing.T) {
	t.Parallel()
	scripts, err := filepath.Glob("../../examples/cross-tot/*.sh")
	testkit.NoError(t, err)
	u, model, runs := newUser(t), tinyModel(t), map[string]int{}
	writeFile(t, u.file("q.csv"), threeLanguages)
	for _, script := range scripts {
		listed, err := u.command("sh", "-c", `stepbeam() { echo "$@"; }`+"\n"+readFile(t, script), script,
			"--data", "q.csv", "--lang", "de", "--repeats", "1", "--max-tokens", "2").Output()
		testkit.NoError(t, err)
		lines := strings.Split(strings.TrimSpace(string(listed)), "\n")
		for _, line := range lines[:len(lines)-1] {
			u.run(0, "", strings.Fields(line+" --print-prompts --chat=false")...)
		}
		stdout, _ := u.run(0, "", on(model, lines[len(lines)-1]+" --json")...)
		testkit.Equal(t, decode[run.Summary](t, stdout).Questions, 1)
		runs[filepath.Base(script)] = len(lines)
	}
	testkit.Equal(t, runs, map[string]int{"methods.sh": 8, "english.sh": 2, "two-experts.sh": 1, "languages.sh": 12, "shots.sh": 3})
}

func TestARunInSeveralLanguagesIsTabledResumedAndRegraded(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	writeFile(t, u.file("q.csv"), threeLanguages)
	eval := on(model, "eval custom --data q.csv --method clsp --experts native,en --repeats 2 --max-tokens 3 --out run")
	stdout, _ := u.run(0, "", append(eval, "--csv", "rows.csv", "--roscoe", "--embedder", testmodel.Converted(t, testmodel.BERTCheckpoint(t)))...)
	for _, part := range []string{"custom, clsp, 2 repeats", "\nzh Chinese       0 of 2", "\nAverage ", "\nWithout English ", "\nROSCOE "} {
		testkit.Contains(t, stdout, part)
	}
	testkit.Contains(t, readFile(t, u.file("rows.csv")), ",chain,lang,repeat,asked_lang,detected_lang")
	testkit.Equal(t, len(decodeLines[object](t, readFile(t, u.file("run/roscoe.jsonl")))), 6)

	_, stderr := u.run(2, "", append(eval, "--experts", "en,native", "--repeats", "3")...)
	testkit.Contains(t, stderr, `--experts was "native,en" and is now "en,native"`)

	stdout, _ = u.run(0, "", "regrade", "run", "--out", "again", "--data", "q.csv", "--json")
	hasFields(t, decode[object](t, stdout), "languages average average_without_english adherence repeats")
	testkit.Equal(t, readFile(t, u.file("again/results.jsonl")), readFile(t, u.file("run/results.jsonl")))
}

func TestTurnsAreTakenInTheModelsOwnTemplate(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	ask := on(testmodel.SmolLM2(t, "f16"), "ask --lang de --method translate-en --temperature 0 --max-tokens 24 --context 256", "Was ist Wasser?")
	stdout, _ := u.run(0, "", append(ask, "--method", "clp", "--print-prompts")...)
	testkit.Contains(t, stdout, "{first reply}<|im_end|>\n<|im_start|>user\nNow you are")

	stdout, _ = u.run(0, "", append(ask, "--json")...)
	chain := decode[search.Result](t, stdout).Chains[0]
	if chain.Prelude == "" || chain.Voices[0].Asked != "en" {
		t.Errorf("got %+v", chain)
	}
}
