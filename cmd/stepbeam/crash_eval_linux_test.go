package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// A fragileRun is an eval into disk/out that keeps being stopped.
type fragileRun struct {
	*user
	args      []string
	questions int
	stored    []run.Result // when it was last inspected
}

func newFragileRun(t *testing.T, questions int) *fragileRun {
	u := newUserWithTemp(t)
	var lines []object
	for i := range questions {
		lines = append(lines, object{"question": strings.Repeat(fmt.Sprint(i, "+"), 200), "answer": 0})
	}
	writeFile(t, u.file("q.jsonl"), jsonLines(t, lines...))
	writeFile(t, u.file("bare.yaml"), "style: cot\nexamples: []\njudge: {prose: []}\n")
	const line = "eval bare.yaml --data q.jsonl --out disk/out --beams 2 --max-steps 2 --max-step-tokens 8 --parallel 2 --context 4096"
	return &fragileRun{user: u, args: on(tinyModel(t), line), questions: questions}
}

var progressLine = regexp.MustCompile(`(?m)^(\d+)/\d+`)

// reported returns how many questions the last start said were done, or -1 if it did not get that far.
func (r *fragileRun) reported() int {
	lines := progressLine.FindAllStringSubmatch(r.log(), -1)
	if len(lines) == 0 {
		return -1
	}
	return decode[int](r.T, lines[len(lines)-1][1])
}

// inspect checks that nothing finished is lost, and that whatever is there opens.
func (r *fragileRun) inspect() {
	r.Helper()
	if !run.IsRun(r.file("disk/out")) && r.reported() <= 0 && r.stored == nil {
		return
	}
	now, err := run.Read(r.file("disk/out")) // it refuses a question that is there twice
	testkit.NoError(r.T, err)
	if len(now.Results) < max(r.reported(), len(r.stored)) {
		r.Fatalf("%d questions are stored, after %d were and %d were reported", len(now.Results), len(r.stored), r.reported())
	}
	for i, earlier := range r.stored {
		testkit.Equal(r.T, now.Results[i], earlier)
	}
	r.run(0, "", "report", "disk/out", "--html", "report.html")
	if r.stored = now.Results; len(r.stored) > 0 { // regrading reads every trace
		r.run(0, "", "regrade", "disk/out", "--out", "regraded")
		testkit.NoError(r.T, os.RemoveAll(r.file("regraded")))
	}
}

// finish resumes the run to its end, checks it, and deletes it.
func (r *fragileRun) finish() {
	r.Helper()
	r.run(0, "", r.args...)
	r.inspect()
	testkit.Equal(r.T, len(decodeLines[run.Result](r.T, readFile(r.T, r.file("disk/out/results.jsonl")))), r.questions)
	want := []string{".lock", "results.jsonl", "run.json"}
	for _, result := range r.stored {
		want = append(want, result.Trace)
	}
	slices.Sort(want)
	testkit.Equal(r.T, r.filesIn("disk/out"), want)
	testkit.Equal(r.T, r.filesIn("tmp"), nil)
	testkit.NoError(r.T, os.RemoveAll(r.file("disk/out")))
	r.stored = nil
}

func TestKillsAtRandomMomentsOfEvalLoseNothing(t *testing.T) {
	t.Parallel()
	count, random := kills(t)
	r, landed := newFragileRun(t, 8+count/4), map[string]int{}
	for killed := 0; killed < count; {
		// A moment is counted from the process's start, from the first line of progress, or from a later one.
		lines, delay := random.IntN(4), time.Duration(random.Int64N(int64(30*time.Millisecond)))
		before := len(r.stored)
		if r.killAfter(r.args, func() bool { return len(progressLine.FindAllString(r.log(), -1)) >= lines }, delay) {
			killed++
			r.inspect()
			landed[r.phase(before)]++
		}
		if r.reported() == r.questions || len(r.stored) == r.questions {
			r.finish()
		}
	}
	r.finish()
	t.Log("the kills landed", landed)
	if count >= 20 && (landed["while starting"] == 0 || landed["in the first question"] == 0 || landed["in a later question"] == 0) {
		t.Error("a phase was missed")
	}
}

// phase says when a start was killed that had found so many questions stored.
func (r *fragileRun) phase(found int) string {
	switch {
	case r.reported() < 0:
		return "while starting"
	case len(r.stored) == found:
		return "in the first question"
	case len(r.stored) < r.questions:
		return "in a later question"
	}
	return "while ending"
}

func TestKillsInsideTheWritesOfEvalLoseNothing(t *testing.T) {
	t.Parallel()
	r := newFragileRun(t, 4)
	for _, at := range []struct {
		folder string
		event  uint32
		leaves string
	}{
		{"disk/out", unix.IN_CREATE, "disk/out/.lock"},
		{"disk/out", unix.IN_CREATE, "disk/out/.run.json?*"},
		{"disk/out", unix.IN_MOVED_TO, "disk/out/run.json"},
		{"disk/out/traces", unix.IN_CREATE, "disk/out/traces/.*.zst?*"},
		{"disk/out/traces", unix.IN_MOVED_TO, "disk/out/traces/0*.zst"}, // with no result yet
	} {
		r.killOn(r.args, at.folder, at.event)
		if r.inspect(); r.sizeOf(at.leaves) < 0 || len(r.stored) > 0 {
			t.Errorf("the kill was to leave %s and no result, and left %q", at.leaves, r.filesIn("disk/out"))
		}
	}
	writeFile(t, r.file("disk/out/results.jsonl"), "")
	r.killOn(r.args, "disk/out/results.jsonl", unix.IN_MODIFY) // before it is synced or reported
	r.inspect()
	testkit.Equal(t, []int{len(r.stored), r.reported()}, []int{1, 0})
	r.finish()
}

func TestAFullDiskStopsEvalAndLosesNothing(t *testing.T) {
	t.Parallel()
	count, _ := kills(t)
	r, failed := newFragileRun(t, 2+count/2), map[string]int{}
	resize := r.smallDisk("disk")
	for size, step := 4096, 4096*max(1, 6/count); r.runsOutOfSpace(r.args); resize(size) {
		failed[regexp.MustCompile(`run\.json|json\.zst|results\.jsonl`).FindString(r.log())]++
		r.inspect()
		size += step
	}
	r.finish()
	t.Log("the writes that failed", failed)
	if failed["run.json"] == 0 || len(failed) < 2 || count >= 20 && len(failed) < 3 {
		t.Error("a file never met the full disk")
	}
}
