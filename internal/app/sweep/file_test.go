package sweep

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// read returns a line for each point of a file in the folder /sweeps.
func read(t *testing.T, text string, overrides ...Flag) (lines []string) {
	t.Helper()
	f := file{name: "s.yaml", folder: "/sweeps", served: Flags(overrides).has("server")}
	points, err := f.parse([]byte(text), overrides)
	testkit.NoError(t, err)
	for _, p := range points {
		words := []string{p.grid + ":", p.flags.Value(TaskKey)}
		for _, flag := range p.flags.without(TaskKey) {
			words = append(words, "--"+flag.Name+"="+flag.Value)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

func TestAFileOfVersion1ReadsAsItDid(t *testing.T) {
	text, err := os.ReadFile("testdata/version-1.yaml")
	testkit.NoError(t, err)
	const search, curve = " --model=smollm2-135m --lang=no --method=beam", "curve: custom --model=/sweeps/models/tiny.gguf --lang=no --data=/questions.csv"
	testkit.Equal(t, read(t, string(text)), []string{
		"search: gsm8k" + search + " --judge-weight=0.5 --full-vote=true",
		"search: gsm8k" + search + " --judge-weight=1 --full-vote=true",
		"search: /sweeps/tasks/mine.yaml" + search + " --judge-weight=0.5 --full-vote=true",
		"search: /sweeps/tasks/mine.yaml" + search + " --judge-weight=1 --full-vote=true",
		"baseline: gsm8k --model=smollm2-135m --lang=no --method=self-consistency --budget=search",
		curve + " --judge-weight=0.5 --budget=1000 --budget-unit=computed",
		curve + " --judge-weight=1 --budget=1000 --budget-unit=computed",
	})
}

func TestAFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "task: gsm8k\nmethod: [greedy, beam]\njudge-weight: 0.5\nfull-vote: false\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	testkit.NoError(t, err)
	for _, text := range []string{
		"\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), wide, "---\n" + clean + "---\n", strings.ReplaceAll(clean, "\n", "  \n\n"),
		"Task: gsm8k\nMETHOD: [Greedy, ' BEAM']\nJudge_Weight: '.50'\n--full-vote: No",
		"task: gsm8k\nmethod: [greedy, beam]\njudge weight: 0.5\nfull-vote: 'FALSE'\n",
		`{"version": 1, "task": "gsm8k", "method": ["greedy", "beam"], "judge_weight": 0.5, "full_vote": false}`,
	} {
		testkit.Equal(t, read(t, text), read(t, clean))
	}
}

func TestTheCommandLineReplacesAKeyInEveryGrid(t *testing.T) {
	const text = "task: [a, b]\ngrids:\n  x: {model: [m, n]}\n  y: {task: c}\n"
	testkit.Equal(t, read(t, text, Flag{Name: "model", Value: "here/M.gguf"}, Flag{Name: TaskKey, Value: "d"}),
		[]string{"x: d --model=here/M.gguf", "y: d --model=here/M.gguf"})
}

func TestOnlyPathsAreReadFromTheFilesFolder(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	testkit.Equal(t, read(t, "task: a\nmodel: [Mine, hf:Owner/Repo, M.GGUF, ~/m, /m]"), []string{
		": a --model=Mine", ": a --model=hf:Owner/Repo", ": a --model=/sweeps/M.GGUF", ": a --model=/home/me/m", ": a --model=/m",
	})
	testkit.Equal(t, read(t, "task: a\nmodel: Owner/Repo", Flag{Name: "server", Value: "url"}), []string{": a --model=Owner/Repo --server=url"})
}

func TestABadFileIsRefusedAtItsLineBeforeAnythingRuns(t *testing.T) {
	const hundred = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\nlimit: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"
	r := newRig(t, "")
	for text, want := range map[string]string{
		"# nothing":                     "s.yaml is empty",
		"- gsm8k":                       "line 1: expected keys with values",
		"limit: 1":                      "line 1: no task is named",
		"version: 2\nnew: key":          "line 1: the file has version 2, and this stepbeam reads up to 1",
		"version: one":                  "line 1: version must be 1",
		"task: a\n\tlimit: 1":           "line 2: there is a tab or a no-break space",
		"task:\u00a0a\nlimit: 1":        "line 1: there is a tab or a no-break space",
		"task: a\nlimit:2\nseed: 1":     "line 2: could not find expected ':'",
		"task: a\n---\ntask: b":         "line 2: a second document",
		"task: a\nlang: \xe9":           "line 2: this is not UTF-8",
		"task: a\nTask: b":              `line 2: "task" is already on line 1`,
		"task: a\nseeds: [1, 2]":        `line 2: unknown key "seeds"; did you mean seed?`,
		"task: a\nunsafe-no-sandbox: y": "line 2: unsafe-no-sandbox cannot be set here",
		"task: a\nserver: url":          "line 2: server cannot be set here",
		"task: a\nbeams:":               "line 2: beams has no value",
		"task: a\nbeams: []":            "line 2: the list for beams has 0 values",
		"task: a\nbeams: 1, 2":          `line 2: beams takes a whole number, or a list of those in brackets, not "1, 2"`,
		"task: a\nbeams: [[1]]":         "line 2: beams takes a value or a list of values",
		"task: a\nbudget: [1,500, 20]":  "line 2: 1,500 is read as two values",
		"task: a\nbudget: 2k":           `line 2: a budget is a whole number of tokens from 1 to 10000000, or the name of a grid, not "2k"`,
		"task: a\nbudget-unit: seconds": "line 2: budget-unit must be paper or computed",
		"task: a\ngrids: [x]":           "line 2: expected a name for each grid",
		"task: a\ngrids:\n  beams: 2":   `line 3: expected the keys of the grid "beams"`,

		"task: a\nsamples:\n- 1\n- 0":                               "line 4: --samples must be from 1 to 1000, not 0",
		"task: a\nmethod: [greedy,\n  bean]":                        "line 3: --method must be one of",
		"task: a\nbudget: 50\nsamples: 3":                           "line 3: the budget on line 2 chooses samples for self-consistency",
		"task: a\ngrids:\n  x: {budget: x}":                         `line 3: the grid "x" has a budget itself`,
		"task: a\ngrids:\n  x: {limit: 3}\n  y: {budget: x}":        `line 4: no cell of the grid "x" has this one's model and its questions`,
		"task: [a, b, c, d, e, f, g, h, i, j, k]\nseed: " + hundred: "more than 1000 combinations",
		"task: a\n#" + strings.Repeat("x", maxFileBytes):            "larger than the limit of 1 MiB",
	} {
		r.write(text)
		r.refused(want)
	}
	if made, _ := filepath.Glob(r.Out); len(made) > 0 {
		t.Errorf("a refused sweep made %s", made)
	}
}
