package run

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func TestALastLineTornAnywhereIsRunAgain(t *testing.T) {
	r := newRig(t, search.CoT, "a", "答", "c")
	r.run(2)
	first, second, _ := strings.Cut(r.files()[resultsFile], "\n")
	second = strings.TrimSuffix(second, "\n")
	for _, c := range []struct{ left, kept string }{
		{first[:10], ""},
		{first, first},
		{first + "\n{", first},
		{first + "\n" + second[:strings.Index(second, "答")+1], first},
		{first + "\n" + second[:len(second)-1], first},
		{first + "\n" + strings.Repeat("\x00", 4096), first}, // what a power cut can leave
		{first + "\n" + second, first + "\n" + second},
	} {
		r.write(resultsFile, c.left)
		testkit.Equal(t, ids(r.run(3)), []string{"1", "2", "3"})
		if got := r.files()[resultsFile]; !strings.HasPrefix(got, c.kept) || strings.Count(got, "\n") != 3 || !strings.HasSuffix(got, "}\n") {
			t.Errorf("%q became %q", c.left, got)
		}
	}
}

func TestDamageElsewhereIsRefusedUntilItsLineIsDeleted(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b")
	r.run(2)
	lines := slices.Collect(strings.Lines(r.files()[resultsFile]))

	r.write(resultsFile, lines[0][:20]+"\n"+lines[1])
	r.refused(r.experiment, "results.jsonl, line 1 is damaged")
	r.write(resultsFile, strings.ReplaceAll(lines[0]+lines[1], "\n", "\r"))
	r.refused(r.experiment, "results.jsonl, line 1 is damaged")
	r.write(resultsFile, lines[1]+lines[1])
	r.refused(r.experiment, "results.jsonl, line 2 has no id of its own")
	r.write(resultsFile, lines[1])
	testkit.Equal(t, ids(r.run(2)), []string{"2", "1"})
}

func TestAnotherExperimentIsRefusedByName(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b")
	r.run(1)
	for want, change := range map[string]func(*Experiment){
		`the SHA-256 of --model was "aa" and is now "cc"`:                        func(e *Experiment) { e.ModelSHA256 = "cc" },
		`the SHA-256 of --data was "bb" and is now "cc"`:                         func(e *Experiment) { e.DataSHA256 = "cc" },
		`--beams was 1 and is now 2; --seed was 0 and is now 7`:                  func(e *Experiment) { e.Beams, e.Seed = 2, 7 },
		`--judge-weight was 0.5 and is now 1`:                                    func(e *Experiment) { e.JudgeWeight = 1 },
		`--no-reuse was false and is now true`:                                   func(e *Experiment) { e.NoReuse = true },
		`--method was "beam" and is now "greedy"`:                                func(e *Experiment) { e.Method = search.Greedy },
		`--limit was 0 and is now 1; the number of questions was 2 and is now 1`: func(e *Experiment) { e.Limit, e.Questions = 1, 1 },
		`the SHA-256 of --judge-model was "" and is now "cc"`:                    func(e *Experiment) { e.JudgeModelSHA256 = "cc" },
		`the data's columns was {} and is now {"answer":"b"}`:                    func(e *Experiment) { e.Columns.Answer = "b" },
		`the prompts differ`:                                                     func(e *Experiment) { e.Prompts.Judge += " " },
	} {
		other := r.experiment
		change(&other)
		r.refused(other, "holds another run: "+want+". ")
	}
	testkit.Equal(t, ids(r.run(2)), []string{"1", "2"})
}

func TestOnlyTheSettingsThatAMethodUsesAreCompared(t *testing.T) {
	for _, c := range []struct {
		method search.Method
		want   []string
	}{
		{search.Beam, []string{"--beams", "--max-tokens", "--temperature"}},
		{search.SelfConsistency, []string{"--max-tokens", "--samples", "--temperature"}},
		{search.Greedy, []string{"--max-tokens"}},
		{search.Direct, []string{"--max-tokens"}},
	} {
		was := Experiment{Settings: search.Settings{Method: c.method}}
		now := Experiment{Settings: search.Settings{Method: c.method, Beams: 1, MaxTokens: 1, Samples: 1, Temperature: 1}}
		testkit.Equal(t, column(differences(was, now, "%s was %s and is now %s"), func(text string) string { return strings.Fields(text)[0] }), c.want)
	}

	r := newRig(t, search.CoT, "a")
	r.experiment.Method, r.experiment.JudgeWeight = search.Greedy, math.NaN() // which JSON cannot hold
	testkit.Equal(t, r.run(1).manifest.JudgeWeight, search.DefaultSettings().JudgeWeight)
}

func TestTheHolderOfTheLockIsNamed(t *testing.T) {
	r := newRig(t, search.CoT, "a")
	holder, err := Open(r.path, r.experiment)
	testkit.NoError(t, err)
	r.refused(r.experiment, fmt.Sprintf("is in use by another stepbeam (process %d on ", os.Getpid()))
	testkit.NoError(t, holder.Close())
	testkit.Equal(t, ids(r.run(1)), []string{"1"})
}

func TestWhatIsNotARunIsLeftAlone(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"thesis.tex", "", "holds thesis.tex and is not a run"},
		{manifestFile, `{"epochs": 3}`, "run.json was not written by stepbeam"},
		{manifestFile, `{"format": 1, "ta`, "run.json is damaged"},
		{manifestFile, `{"format": 2, "task": {"name": "gsm8k"}}`, "has format 2, and this stepbeam reads up to 1; use a newer one"},
	} {
		r := newRig(t, search.CoT)
		r.write(c.file, c.text)
		r.refused(r.experiment, c.want)
	}
}

func TestAStartKilledBeforeItsManifestIsNoObstacle(t *testing.T) {
	r := newRig(t, search.CoT, "a")
	r.write(lockFile, "process 1 on elsewhere")
	r.write("."+manifestFile+"123456", `{"for`)
	testkit.Equal(t, ids(r.run(1)), []string{"1"})
}
