package run_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/report/page"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

var runFiles = [3]string{"run.json", "results.jsonl", "traces/000001.json.zst"}

// FuzzTraces takes the three files of a run of one question. A trace that starts as JSON is compressed first.
func FuzzTraces(f *testing.F) {
	for _, draft := range []*testrun.Draft{
		smallRun(search.Beam, search.Best), smallRun(search.Beam, search.Vote), smallRun(search.SelfConsistency, search.Best),
	} {
		var files [3][]byte
		for i, dir := 0, draft.Write(f, f.TempDir()).Path(); i < len(files); i++ {
			files[i], _ = os.ReadFile(filepath.Join(dir, runFiles[i]))
		}
		trace, _ := json.Marshal(draft.Traces[0])
		f.Add(files[0], files[1], trace, uint8(2), uint8(0), uint8(0))
		f.Add(files[0], files[1], trace, uint8(1), uint8(16), uint8(0))
		for _, damage := range [][2]string{{`"start":0`, `"start":-1`}, {`"start":0`, `"start":1`}, {`"p":0.5`, `"p":1e308`}} {
			f.Add(files[0], files[1], bytes.ReplaceAll(trace, []byte(damage[0]), []byte(damage[1])), uint8(0), uint8(0), uint8(0))
		}
		f.Add(files[0], append(files[1], `{"id":"2","que`...), files[2], uint8(0), uint8(0), uint8(0))
	}
	dir := f.TempDir()
	other := testrun.Marked(search.Greedy, 10, "10").Write(f, f.TempDir())
	f.Fuzz(func(t *testing.T, manifest, results, trace []byte, file, place, odd uint8) {
		testkit.LimitAllocation(t, 256<<20+4096*(len(manifest)+len(results)+len(trace)))
		for i, data := range [][]byte{manifest, results, trace} {
			if i == int(file)%len(runFiles) {
				data = testkit.WithOddValue(data, int(place), odd)
			}
			if strings.HasSuffix(runFiles[i], ".zst") && bytes.HasPrefix(data, []byte("{")) {
				data = zstd.EncodeTo(nil, data)
			}
			path := filepath.Join(dir, runFiles[i])
			if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, data, 0o666) != nil {
				t.Fatal("cannot write", path)
			}
		}
		r, err := run.Read(dir)
		if testkit.Refused(t, err) {
			return
		}
		runs := []*run.Run{r, other}
		if !r.Experiment().Answer.Symbolic(nil) { // which would start the sandbox
			checkRegrades(t, r)
			if curves, _, err := run.WithCurves(t.Context(), runs, false); !testkit.Refused(t, err) {
				runs = curves
			}
		}
		checkReports(t, runs)
	})
}

// smallRun has two rounds of two candidates, or a vote of two.
func smallRun(method search.Method, pick search.Pick) *testrun.Draft {
	chain := func(id, parent int, text string, given search.Answer) search.Chain {
		return search.Chain{
			ID: id, Parent: parent, Count: 1, Score: 0.5, Finished: given != "", Reading: search.Reading{Answer: given},
			Steps: []search.Step{{Text: text + "\n", P: 0.5, C: new(0.5), B: new(0.5)}}, Draws: &search.Draws{Prompt: 9},
		}
	}
	return testrun.Marked(method, 10, "1").With(func(d *testrun.Draft) {
		whole := []search.Chain{chain(1, 0, "42", "42"), chain(2, 0, "7", "7")}
		trace := run.Trace{Rounds: []search.Round{{Candidates: whole, Kept: []int{1, 2}}}, Chains: whole, Chosen: 1}
		if method == search.Beam {
			trace.Rounds = []search.Round{
				{Step: 1, Candidates: []search.Chain{chain(1, 0, "a", ""), whole[1]}, Kept: []int{1, 2}},
				{Step: 2, Candidates: []search.Chain{chain(3, 1, "42", "42"), chain(4, 1, "b", "")}, Kept: []int{3}},
			}
		}
		d.Pick, d.Samples, d.FullVote, d.Traces = pick, 2, true, []run.Trace{trace}
	})
}

// checkRegrades does as regrade does, unless that could take running a program. What it stores must open.
func checkRegrades(t *testing.T, r *run.Run) {
	e := r.Regrading()
	reader, err := task.NewReader(e.Answer, e.Style)
	if testkit.Refused(t, err) || testkit.Refused(t, e.Check()) || e.Style != search.CoT {
		return
	}
	if reader.Plan, err = new(task.Task).Plan(e.Method, e.Lang != "", e.Experts, e.Shots); testkit.Refused(t, err) {
		return
	}
	dir, err := run.Open(t.TempDir(), e)
	if err != nil {
		t.Fatal(err)
	}
	defer dir.Close()
	if _, err := dir.Regrade(t.Context(), r, reader); testkit.Refused(t, err) {
		return
	}
	regraded, err := run.Read(dir.Path())
	if err != nil || len(regraded.Results) != len(r.Results) {
		t.Fatalf("the regraded run reads as %+v, %v", regraded, err)
	}
	for _, result := range regraded.Results {
		if _, err := regraded.Trace(result); err != nil {
			t.Fatal(err)
		}
	}
}

func checkReports(t *testing.T, runs []*run.Run) {
	report.CSV(runs[0].Results)
	compared, err := compare.Runs(runs, compare.Options{Cost: compare.ComputedTokens})
	if testkit.Refused(t, err) {
		return
	}
	if _, err := page.HTML(t.Context(), compared, nil); testkit.Refused(t, err) {
		return
	}
	if _, err := json.Marshal(compared); err != nil {
		t.Fatalf("--json would fail: %v", err)
	}
	report.ComparisonCSV(compared)
	report.Comparison(compared)
}
