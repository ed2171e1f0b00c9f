// Package testrun writes run directories for tests, with no model.
package testrun

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// A Draft is a run that a test may change before it is written.
type Draft struct {
	run.Experiment
	Environment run.Environment
	Results     []run.Result
	Traces      []run.Trace // none, or one for each result
}

// Gold is the right answer to every question.
const Gold = "42"

// Marked returns a finished run with no traces. Its questions are right where marks has
// a 1, wrong where it has a 0, and otherwise left out. Each costs so many of the paper's
// tokens, half as many computed ones, and a hundredth as many seconds.
func Marked(method search.Method, tokens int, marks string) *Draft {
	d := newDraft(method)
	for i, mark := range marks {
		if mark == '0' || mark == '1' {
			given := map[rune]search.Answer{'0': "0", '1': Gold}[mark]
			d.add(i+1, fmt.Sprintf("Question %d?", i+1), tokens, search.Chain{Closing: "So it is.\n", Reading: search.Reading{Answer: given}})
		}
	}
	return d
}

func newDraft(method search.Method) *Draft {
	d := &Draft{Environment: run.Environment{Model: "small", Threads: 1}}
	d.Task, d.Style, d.Settings, d.Answer = "sums", search.CoT, search.DefaultSettings(), answer.Kind{Type: answer.Numbers}
	d.Method = method
	return d
}

func (d *Draft) add(record int, question string, tokens int, chosen search.Chain) {
	d.Questions++
	cost := search.Cost{GeneratedTokens: tokens, ComputedTokens: tokens / 2, ChargedTokens: tokens / 2, Seconds: float64(tokens) / 100}
	clock := cost.Seconds
	if len(d.Results) > 0 {
		clock += d.Results[len(d.Results)-1].RunSeconds
	}
	d.Results = append(d.Results, run.Result{
		ID: strconv.Itoa(record), Record: record, Question: question, Gold: Gold, Answer: chosen.Answer, Correct: new(chosen.Answer == Gold),
		Status: search.Answered, Chain: chosen.Text(), Score: chosen.Score, Cost: cost, RunSeconds: clock,
	})
}

// With changes the draft, and returns it.
func (d *Draft) With(change func(*Draft)) *Draft {
	change(d)
	return d
}

// WithEach changes each of the draft's results, and returns it.
func (d *Draft) WithEach(change func(i int, r *run.Result)) *Draft {
	for i := range d.Results {
		change(i, &d.Results[i])
	}
	return d
}

// Runs writes each draft to a directory of its own, and reads it back.
func Runs(tb testing.TB, drafts ...*Draft) (runs []*run.Run) {
	tb.Helper()
	folder := tb.TempDir()
	for i, d := range drafts {
		runs = append(runs, d.Write(tb, filepath.Join(folder, strconv.Itoa(i+1))))
	}
	return runs
}

// Write makes the draft's directory, and reads it back.
func (d *Draft) Write(tb testing.TB, dir string) *run.Run {
	tb.Helper()
	check := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	line := func(value any) []byte {
		data, err := json.Marshal(value)
		check(err)
		return append(data, '\n')
	}
	check(os.MkdirAll(filepath.Join(dir, "traces"), 0o777))
	var results bytes.Buffer
	for i, result := range d.Results {
		if len(d.Traces) > 0 {
			result.Trace, d.Traces[i].ID = fmt.Sprintf("traces/%06d.json.zst", i+1), result.ID
			check(os.WriteFile(filepath.Join(dir, result.Trace), zstd.EncodeTo(nil, line(d.Traces[i])), 0o666))
		}
		results.Write(line(result))
	}
	check(os.WriteFile(filepath.Join(dir, "results.jsonl"), results.Bytes(), 0o666))
	check(os.WriteFile(filepath.Join(dir, "run.json"), line(struct {
		Format int `json:"format"`
		run.Experiment
		Environments []run.Environment `json:"environments"`
	}{1, d.Experiment, []run.Environment{d.Environment}}), 0o666))
	r, err := run.Read(dir)
	check(err)
	return r
}
