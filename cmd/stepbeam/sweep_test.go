package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/app/sweep"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// Each task gets a table of one question in place of its own file, which is not in the repository.
func TestEveryExampleSweepPlans(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../examples/guided-search/*.yaml")
	testkit.NoError(t, err)
	u, model, index, cells := newUser(t), tinyModel(t), readFile(t, "../../examples/README.md"), map[string]int{}
	writeFile(t, u.file("q.jsonl"), jsonLines(t, object{"text": "2 + 3?", "options": []string{"5", "6"}}))
	for _, file := range files {
		path, err := filepath.Abs(file)
		testkit.NoError(t, err)
		stdout, _ := u.run(0, "", on(model, "sweep --dry-run --probe 0 --json --data q.jsonl --question-column text", path)...)
		cells[filepath.Base(file)] = len(decode[sweep.Forecast](t, stdout).Cells)
		testkit.Contains(t, index, "stepbeam sweep "+strings.TrimPrefix(file, "../../")+" --out ")
	}
	testkit.Equal(t, cells, map[string]int{
		"table-3.yaml": 14, "cost-curves.yaml": 18, "judge-weight.yaml": 5, "beams.yaml": 5,
		"rollouts.yaml": 4, "temperature.yaml": 5, "beam-temperature.yaml": 5, "beam-decay.yaml": 4,
	})
}

// Without snapshots, only the shared engine can spare a cell the examples.
func TestASweepLoadsOnceAndItsCostsDoNotDependOnItsOrder(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	writeFile(t, u.file("q.csv"), "question,answer\n2 + 3?,5\n")
	sweepIn := func(methods, out string) (cells map[string]sweep.Result) {
		writeFile(t, u.file("s.yaml"), "task: custom\ndata: q.csv\nstyle: cot\nmax-tokens: 3\nbeams: 1\nsamples: 2\nmethod: "+methods)
		stdout, stderr := u.run(0, "", on(model, "sweep s.yaml --snapshots 0 --json --out", out)...)
		testkit.Equal(t, strings.Count(stderr, "loading "), 1)
		hasFields(t, decode[struct{ Cells []any }](t, stdout).Cells[0], "label dir task method questions correct accuracy ci95 statuses cost")
		cells = map[string]sweep.Result{}
		for _, c := range decode[sweep.Results](t, stdout).Cells {
			cells[string(c.Method)] = c
		}
		return cells
	}
	forwards, backwards := sweepIn("[greedy, self-consistency, beam]", "forwards"), sweepIn("[beam, self-consistency, greedy]", "backwards")
	own := func(c sweep.Result) [4]int {
		return [4]int{c.Cost.GeneratedTokens, c.Cost.JudgeTokens, c.Cost.ChargedTokens, c.Cost.ComputedTokens - c.Cost.PreambleTokens}
	}
	for method, c := range forwards {
		testkit.Equal(t, own(backwards[method]), own(c))
		testkit.Equal(t, c.Cost.PreambleTokens > 0, method == "greedy")
	}

	// A cell is eval's run.
	stdout, stderr := u.run(0, "", on(model, "eval custom --data q.csv --style cot --max-tokens 3 --method greedy --json --out", forwards["greedy"].Dir)...)
	testkit.Equal(t, decode[sweep.Result](t, stdout).Cost, forwards["greedy"].Cost)
	testkit.Equal(t, strings.Contains(stderr, "0/1"), false)
}

func TestAKilledSweepResumes(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFile(t, u.file("q.jsonl"), jsonLines(t, object{"question": "1 + 1?", "answer": 2}, object{"question": strings.Repeat("1+ ", 1000), "answer": 2}))
	writeFile(t, u.file("s.yaml"), "task: custom\ndata: q.jsonl\nmethod: direct\nmax-tokens: [1, 2]\nparallel: 1\ncontext: 8192")
	args := on(tinyModel(t), "sweep s.yaml --out out")
	cmd := u.command("stepbeam", args...)
	pipe, err := cmd.StderrPipe()
	testkit.NoError(t, err, cmd.Start())
	for log := bufio.NewScanner(pipe); log.Scan() && !strings.HasPrefix(log.Text(), "1/2"); {
		t.Log(log.Text())
	}
	testkit.NoError(t, cmd.Process.Signal(os.Kill))
	testkit.Equal(t, fmt.Sprint(cmd.Wait()), "signal: killed")

	stdout, stderr := u.run(0, "", args...)
	testkit.Equal(t, strings.Count(stderr, "\n0/2"), 1) // only the second cell starts from nothing
	testkit.Equal(t, strings.Count(stdout, " 0/2 "), 2)
}

func TestASweepNamesTheLineOfWhatEvalWouldRefuse(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	writeFile(t, u.file("q.csv"), "question,answer\n2 + 3?,5\n")
	whole := readFile(t, model)
	writeFile(t, u.file("cut.gguf"), whole[:len(whole)-64])
	for text, want := range map[string]string{
		"task:\n- custom\n- gsm9k":                `s.yaml, line 5: there is no task "gsm9k"`,
		"task: custom\npreset: [codex, gpt]":      "s.yaml, line 4: --preset must be one of",
		"task: custom\njudge-model: missing.gguf": "s.yaml, line 4: --judge-model: ",
		"task: custom\nchat: true":                "s.yaml, line 4: ",
		"task: custom\nthink: search":             "s.yaml, line 4: ",
		"task: custom\njudge-model: cut.gguf":     "s.yaml, line 4: ",
		"task: custom\nunsafe_no_sandbox: true":   "s.yaml, line 4: unsafe-no-sandbox cannot be set here",
	} {
		writeFile(t, u.file("s.yaml"), "data: q.csv\nstyle: cot\n"+text)
		_, stderr := u.run(2, "", on(model, "sweep s.yaml --out out")...)
		testkit.Contains(t, stderr, want)
		testkit.Equal(t, strings.Contains(stderr, "loading"), false)
	}
}

func TestASweepMatchesCostsOnAServer(t *testing.T) {
	t.Parallel()
	u := newServerUser(t)
	writeFile(t, u.file("q.csv"), "question,answer\nWhat is 3 + 4?,7\n")
	writeFile(t, u.file("s.yaml"), "task: custom\ndata: q.csv\nstyle: cot\nmodel: owner/seven\nmethod: self-consistency\nfull-vote: true\n"+
		"grids:\n  three: {samples: 3, seed: 1}\n  matched: {budget: three}")
	stdout, stderr := u.run(0, "", "sweep", "s.yaml", "--out", "out", "--json", "--server", serveModel(t, "owner/seven"))
	testkit.Contains(t, stderr, "warning: a server keeps its own cache")
	matched := decode[sweep.Results](t, stdout).Cells[1]
	testkit.Equal(t, []any{matched.Label, matched.Correct, matched.Budget.Spent}, []any{"custom self-consistency samples=3", 1, matched.Budget.Target})
}
