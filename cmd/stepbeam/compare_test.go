package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

func TestCompareGoesOnWithALargerBudgetAndMoreRows(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	writeFile(t, u.file("task.yaml"), "examples: []\njudge: {prose: []}\n")
	compare := func(rows int, budget string) (questions []int) {
		sheet := []byte("question,answer,category\n")
		for i := range rows {
			sheet = fmt.Appendf(sheet, "What is %d?,%s\n", i, []string{"7,sums", "Rome,places"}[i%2])
		}
		writeFile(t, u.file("q.csv"), string(sheet))
		stdout, stderr := u.run(0, "", on(model, "compare task.yaml --data q.csv --samples 2 --max-tokens 4 --json --out out --budget "+budget)...)
		testkit.Contains(t, stderr, fmt.Sprintf("read %d questions from q.csv, in 2 categories", rows))
		testkit.Equal(t, []any{strings.Count(stderr, "loading ") <= 1, strings.Contains(stderr, "no effect")}, []any{true, false})
		got := decode[struct {
			Recommendation struct {
				Method, Reason string
				Flags          []string
			}
			Report struct{ Runs []struct{ Questions int } }
		}](t, stdout)
		testkit.Contains(t, got.Recommendation.Reason, "cannot tell")
		testkit.Equal(t, strings.Join(got.Recommendation.Flags, " "), "--method greedy --max-tokens 4 --model "+model+" --threads 1")
		for _, r := range got.Report.Runs {
			questions = append(questions, r.Questions)
		}
		return questions
	}
	testkit.Equal(t, compare(4, "1ms"), []int{2, 2, 2})
	first := readFile(t, u.file("out/beam/results.jsonl"))
	testkit.Equal(t, compare(4, "1h"), []int{4, 4, 4})
	testkit.Equal(t, compare(6, "1h"), []int{6, 6, 6})
	testkit.Equal(t, strings.HasPrefix(readFile(t, u.file("out/beam/results.jsonl")), first), true)
	testkit.Contains(t, readFile(t, u.file("out/report.html")), "cannot tell")

	stdout, _ := u.run(0, "", "report", "out", "--csv", "--latex", "table.tex")
	testkit.Contains(t, stdout, ",accuracy: places,accuracy: sums\n")
	testkit.Contains(t, readFile(t, u.file("table.tex")), `\begin{tabular*}`)
	stdout, _ = u.run(0, "", "show", "out/greedy")
	testkit.Contains(t, stdout, "6 of 6 graded answers are wrong")
	stdout, _ = u.run(0, "", "show", "out/self-consistency", "2")
	testkit.Contains(t, stdout, "Chain 2 of 2")
	testkit.Contains(t, stdout, "Gold      Rome")
	u.run(exitBadInput, "", "show", "out/greedy", "7")
	u.run(exitBadInput, "", "show", "out")
	u.run(exitBadInput, "", on(model, "compare task.yaml --data q.csv --method greedy --out other")...)
}

func TestADeterministicRunGrowsToTheSameBits(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFile(t, u.file("task.yaml"), shortTask)
	writeFile(t, u.file("q.csv"), "question\nWhat is 5 + 6 + 7?\nWhat is 9 + 8 - 3?\n")
	eval := func(rest string) string {
		stdout, _ := u.run(0, "", on(testmodel.SmolLM2(t, "q8_0"), "eval task.yaml --data q.csv --deterministic --method self-consistency --full-vote --context 512 --max-tokens 20 --temperature 1 "+rest)...)
		return stdout
	}
	eval("--limit 1 --samples 2 --out grown")
	if strings.Contains(readFile(t, u.file("grown/run.json")), `"kernels": "llama"`) {
		t.Skip("llama.cpp's kernels give a row other bits in another batch")
	}
	eval("--samples 4 --out grown")
	eval("--samples 4 --out whole")
	testkit.Equal(t, u.traces("grown"), u.traces("whole"))
}

func TestRegradingReadsGoldsAsMixed(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFile(t, u.file("task.yaml"), "examples: []\n")
	writeFile(t, u.file("q.csv"), "question,answer\na,12 apples\nb,Mumbai|Bombay\nc,1984\n")
	u.run(0, "", on(tinyModel(t), "eval task.yaml --data q.csv --answer-type text --method greedy --max-tokens 2 --out text")...)
	writeFile(t, u.file("q.csv"), "question,answer,type\nc,1984,text\n")
	u.run(0, "", "regrade", "text", "--answer-type", "mixed", "--out", "mixed")
	u.run(0, "", "regrade", "mixed", "--data", "q.csv", "--out", "typed")
	for _, want := range []string{`"gold":"12","type":"number"`, `"gold":"Mumbai | Bombay","type":"text"`, `"gold":"1984","type":"text"`} {
		testkit.Contains(t, readFile(t, u.file("typed/results.jsonl")), want)
	}
}
