package run

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// regraded regrades the rig's run into a new directory, after amend has had its say.
func (r *rig) regraded(amend func(*Run, *Experiment)) (*Dir, error) {
	r.Helper()
	before := r.files()
	from, err := Read(r.path)
	testkit.NoError(r.T, err)
	experiment := from.Regrading()
	amend(from, &experiment)
	d, err := Open(filepath.Join(r.TempDir(), "new"), experiment)
	testkit.NoError(r.T, err)
	defer d.Close()
	_, err = d.Regrade(r.Context(), from, r.evaluation.Prompter.Reader)
	testkit.Equal(r.T, r.files(), before)
	return d, err
}

func TestARegradingWithNoChangeGivesTheSameRun(t *testing.T) {
	r := newRig(t, search.CoT, strings.Repeat("long ", 300), "2 + 4?", "mute", "ramble")
	was := r.run(4)
	now, err := r.regraded(func(*Run, *Experiment) {})
	testkit.NoError(t, err)
	testkit.Equal(t, now.Results, was.Results)
	testkit.Equal(t, now.manifest.Environments, was.manifest.Environments)

	r.path = now.path
	r.refused(r.experiment, "the run that it regrades was ")
}

func TestFormat1Regrades(t *testing.T) {
	r := newRig(t, search.CoT)
	testkit.NoError(t, os.CopyFS(r.path, os.DirFS("testdata/format-1")))
	d, err := r.regraded(func(_ *Run, e *Experiment) { e.Pick = search.Weighted })
	testkit.NoError(t, err)
	testkit.Equal(t, column(d.Results, func(r Result) search.Answer { return r.Answer }), []search.Answer{"6", "", ""})
}

func TestARegradingGoesByTheNewGolds(t *testing.T) {
	r := newRig(t, search.CoT, "kept", "corrected")
	r.run(2)
	d, err := r.regraded(func(from *Run, _ *Experiment) { from.Results[1].Gold = "7" })
	testkit.NoError(t, err)
	testkit.Equal(t, column(d.Results, func(r Result) bool { return *r.Correct }), []bool{true, false})
}

// misread stores, for each chain of a run's one question, an answer that no rule of today would give it.
func (r *rig) misread() {
	d := r.run(1)
	trace := r.trace(d.Results[0])
	for i := range trace.Chains {
		trace.Chains[i].Reading = search.Reading{Answer: "B"}
	}
	testkit.NoError(r.T, d.writeTrace(d.Results[0].Trace, trace))
}

func TestARegradingReadsProseAgain(t *testing.T) {
	r := newRig(t, search.CoT, "2 + 4?")
	r.misread()
	d, err := r.regraded(func(*Run, *Experiment) {})
	testkit.NoError(t, err)
	testkit.Equal(t, d.Results[0].Answer, search.Answer("6"))
}

func TestARegradingKeepsTheOptionThatTheModelChoseForAProgram(t *testing.T) {
	r := newRig(t, search.PoT, "crash")
	r.misread()
	r.evaluation.Prompter.Kind.Type = answer.Mixed
	d, err := r.regraded(func(from *Run, _ *Experiment) {
		from.manifest.Answer.Type, from.Results[0].Options = answer.Mixed, []string{"5", "6"}
	})
	testkit.NoError(t, err)
	testkit.Equal(t, d.Results[0].Answer, search.Answer("B"))
}

func TestAnInterruptedRegradingStopsAndResumes(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b")
	was := r.run(2)
	from, err := Read(r.path)
	testkit.NoError(t, err)
	d, err := Open(filepath.Join(t.TempDir(), "new"), from.Regrading())
	testkit.NoError(t, err)
	defer d.Close()
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, err = d.Regrade(interrupted, from, r.evaluation.Prompter.Reader)
	testkit.Equal(t, []any{errors.Is(err, context.Canceled), len(d.Results)}, []any{true, 0})
	_, err = d.Regrade(t.Context(), from, r.evaluation.Prompter.Reader)
	testkit.NoError(t, err)
	testkit.Equal(t, d.Results, was.Results)
}

func TestAMissingOrForeignTraceIsNamed(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b")
	r.run(2)
	results := r.files()[resultsFile]
	for name, want := range map[string]string{
		"../000001.json.zst":     "is not the name of a trace",
		"traces/000002.json.zst": "it is that of question 2",
		"traces/000009.json.zst": "000009.json.zst: no such file",
	} {
		r.write(resultsFile, strings.Replace(results, "traces/000001.json.zst", name, 1))
		if _, err := r.regraded(func(*Run, *Experiment) {}); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
