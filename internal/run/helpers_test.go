package run

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// script gives the fake's next tokens by how its text ends. To a question that is not
// named here, it adds and answers 6, or guesses 7; and the judge sees through the guess.
var script = []struct {
	ending string
	next   map[string]float64
}{
	{"mute\nSolution:\n", map[string]float64{"No idea.": 1}},
	{"No idea.\n", map[string]float64{enginetest.End: 1}},
	{"ramble\nSolution:\n", map[string]float64{"Hmm.": 1}},
	{"Hmm.\n", map[string]float64{"Hmm.": 1}},
	{"crash\n", map[string]float64{"ans = 1 / 0": 1}},
	{"Solution:\n", map[string]float64{"Add them.": 0.6, "Guess.": 0.4}},
	{"Add them.\n", map[string]float64{"So the answer is 6.": 1}},
	{"Guess.\n", map[string]float64{"So the answer is 7.": 1}},
}

func next(text string) map[string]float64 {
	if strings.HasSuffix(text, "(") {
		switch {
		case strings.Contains(text, "Hmm."):
			return map[string]float64{"A": 0.1, "B": 0.1, "?": 0.8}
		case strings.Contains(text, "Guess."):
			return map[string]float64{"A": 0.25, "B": 0.75}
		}
		return map[string]float64{"A": 0.75, "B": 0.25}
	}
	for _, rule := range script {
		if strings.HasSuffix(text, rule.ending) {
			return rule.next
		}
	}
	return map[string]float64{"\n": 1}
}

// A rig runs a narrow beam search on the scripted fake, with no examples in its prompts.
type rig struct {
	*testing.T
	path       string
	experiment Experiment
	evaluation Evaluation
	questions  []dataset.Question // the gold of each is 6
	whole      []dataset.Question // those of all shards, if the rig is one
	progress   progressFunc
}

func newRig(t *testing.T, style search.Style, questions ...string) *rig {
	t.Helper()
	gsm8k, err := task.Load("gsm8k")
	testkit.NoError(t, err)
	gsm8k.Examples, gsm8k.Judge.Prose, gsm8k.Judge.Programs = gsm8k.Examples[:0], gsm8k.Judge.Prose[:0], gsm8k.Judge.Programs[:0]
	prompter, err := gsm8k.Prompter(task.Plan{}, style, "")
	testkit.NoError(t, err)
	testkit.NoError(t, prompter.Start(t.Context(), false))
	t.Cleanup(func() { testkit.NoError(t, prompter.Close()) })

	fake := enginetest.NewFake(enginetest.Options{Next: next, Cells: 1000, Pieces: []string{
		"No idea.", "Hmm.", "ans = 1 / 0", "Add them.", "Guess.", "So the answer is 6.", "So the answer is 7.",
	}})
	t.Cleanup(func() { testkit.NoError(t, fake.Close()) })
	settings := search.DefaultSettings()
	settings.Beams, settings.Rollouts, settings.Temperature, settings.MaxSteps = 1, 16, 1, 3

	r := &rig{
		T: t, path: filepath.Join(t.TempDir(), "run"),
		experiment: Experiment{
			Task: "gsm8k", Style: style, Answer: prompter.Kind, Layout: "gsm8k", Settings: settings, Context: 1000, Questions: len(questions),
			ModelSHA256: "aa", DataSHA256: "bb", Prompts: prompter.Prompts(search.Beam, true, dataset.Question{Text: "{question}"}),
		},
		evaluation: Evaluation{Prompter: prompter, Solver: search.Solver{Generator: fake, Settings: settings}},
	}
	for i, text := range questions {
		r.questions = append(r.questions, dataset.Question{ID: strconv.Itoa(i + 1), Text: text, Gold: "6", Number: i + 1})
	}
	return r
}

type progressFunc func(Result)

func (f progressFunc) Add(result Result) { f(result) }
func (progressFunc) Close()              {}

// plan is to solve the first n questions.
func (r *rig) plan(n int) Plan {
	p := Plan{Experiment: r.experiment, Only: r.questions[:n]}
	if r.whole != nil && n == len(r.questions) {
		p.Data.Questions, p.Only = r.whole, nil
	}
	if r.progress != nil {
		p.Watch = func(int, Summary) Progress { return r.progress }
	}
	return p
}

// run solves those of the first n questions that remain, and returns the directory as read afresh.
func (r *rig) run(n int) *Dir {
	r.Helper()
	d, err := Open(r.path, r.experiment)
	testkit.NoError(r.T, err)
	testkit.NoError(r.T, d.solveRemaining(r.Context(), r.plan(n), r.evaluation))
	testkit.NoError(r.T, d.Close())

	d, err = Open(r.path, r.experiment)
	testkit.NoError(r.T, err)
	testkit.NoError(r.T, d.Close())
	return d
}

// refused checks that Open calls the directory bad input, with a text, and leaves it as it was.
func (r *rig) refused(experiment Experiment, want string) {
	r.Helper()
	before := r.files()
	if _, err := Open(r.path, experiment); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
		r.Errorf("got %v, want bad input with %q", err, want)
	}
	testkit.Equal(r.T, r.files(), before)
}

// files returns the contents of everything in the directory but the lock.
func (r *rig) files() map[string]string {
	r.Helper()
	files, root := map[string]string{}, os.DirFS(r.path)
	testkit.NoError(r.T, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == lockFile {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	}))
	return files
}

func (r *rig) write(name, text string) {
	r.Helper()
	testkit.NoError(r.T, os.MkdirAll(r.path, 0o777))
	testkit.NoError(r.T, os.WriteFile(filepath.Join(r.path, name), []byte(text), 0o666))
}

func (r *rig) trace(result Result) (t Trace) {
	r.Helper()
	data, err := zstd.DecodeTo(nil, []byte(r.files()[result.Trace]))
	testkit.NoError(r.T, err)
	decodeWhole(r.T, data, &t)
	return t
}

// decodeWhole fails if value has no place for one of data's fields.
func decodeWhole(t *testing.T, data []byte, value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	testkit.NoError(t, decoder.Decode(value))
}

func column[T, V any](rows []T, field func(T) V) (values []V) {
	for _, row := range rows {
		values = append(values, field(row))
	}
	return values
}

func ids(d *Dir) []string { return column(d.Results, func(r Result) string { return r.ID }) }
