package main

import (
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestTasksReadsAllOfGSM8K(t *testing.T) {
	t.Parallel()
	published := decodeLines[struct{ Question, Answer string }](t, readFile(t, testkit.Shared(t, "benchmarks/gsm8k/test.jsonl")))
	u := newUser(t)
	u.env = append(u.env, "STEPBEAM_DATA="+testkit.Shared(t, "benchmarks"))
	stdout, _ := u.run(0, "", "tasks", "gsm8k", "--json")
	questions := decodeLines[dataset.Question](t, stdout)
	if len(questions) != 1319 {
		t.Fatalf("got %d questions", len(questions))
	}
	for i, q := range questions {
		_, gold, _ := strings.Cut(published[i].Answer, "\n#### ")
		testkit.Equal(t, q, dataset.Question{ID: strconv.Itoa(i + 1), Text: published[i].Question, Gold: strings.ReplaceAll(gold, ",", "")})
	}
	for number, gold := range map[int]string{
		147: "2125", 202: "114200", // thousands separators
		490: "-10", 1114: "-3",
		94: "36", 120: "95200", // doubtful, and kept as published
	} {
		testkit.Equal(t, questions[number-1].Gold, gold)
	}
	for _, number := range []int{106, 224, 577} {
		testkit.Contains(t, questions[number-1].Text, "\u00a0")
	}
	for _, number := range []int{1043, 1285} {
		testkit.Contains(t, published[number-1].Answer, "\n\n")
	}
}

func TestGradeRunsRealPrograms(t *testing.T) {
	t.Parallel()
	var outputs []object
	for i, row := range decodeLines[object](t, readFile(t, testkit.Shared(t, "benchmarks/pal_programs/gsmhardv2.jsonl"))) {
		if i%20 == 0 {
			outputs = append(outputs, object{"output": row["code"], "gold": row["target"]})
		}
	}
	_, stderr := newUser(t).run(0, jsonLines(t, outputs...), "grade", "gsm8k", "-", "--style", "pal")
	testkit.Equal(t, stderr, "66 of 66 correct, read as pal\n")
}

func TestFilesSavedOnWindows(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for _, encoding := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		saved := func(record string) string {
			data, err := encoding.NewEncoder().String("\r\n" + record + "\r\n\r\n")
			testkit.NoError(t, err)
			return data
		}
		writeFile(t, u.file("q.jsonl"), saved(`{" Question ": "Zoë?", "ANSWER": 6}`))
		stdout, _ := u.run(0, "", "tasks", "gsm8k", "--data", "q.jsonl")
		testkit.Equal(t, stdout, "1\t6\tZoë?\n")
		stdout, _ = u.run(0, saved(`{"Output": "The answer is 6.", "Gold": "6"}`), "grade", "gsm8k", "-")
		testkit.Equal(t, stdout, "1\tcorrect\t6\n")
	}
}
