package task

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// parsed holds each task that a test has loaded, since the multilingual ones are slow to parse.
var parsed sync.Map

// load returns a shallow copy, whose fields the test may set.
func load(t *testing.T, name string) *Task {
	t.Helper()
	task, known := parsed.Load(name)
	if !known {
		loaded, err := Load(name)
		testkit.NoError(t, err)
		task, _ = parsed.LoadOrStore(name, loaded)
	}
	return new(*task.(*Task))
}

func save(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	testkit.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

const fixture = "testdata/format-1/shop.yaml"

func TestFormat1OpensWhole(t *testing.T) {
	task := load(t, fixture)
	testkit.Equal(t, []string{task.Name, task.About, task.Data.Publisher, task.Data.Licence, task.Data.URLs[0]},
		[]string{"shop", "sums at a till", "the shop", "MIT", "https://example.org/shop.csv"})
	testkit.Equal(t, task.Answer, answer.Kind{Type: answer.Numbers, Tolerance: answer.Tolerance{Absolute: 0.5, Relative: 0.01}})
	testkit.Equal(t, task.Prompts, instructions{"Functions.", "Scripts.", "Prose.", "Answers.", "Verdicts."})

	file, _ := task.FindIn("", "", "")
	data, err := task.Read(file.Path)
	testkit.NoError(t, err)
	testkit.Equal(t, data.Questions, []dataset.Question{
		{ID: "a", Text: "Three pies at 4 each?", Gold: "12", Unit: "dollars", Number: 1, Line: 2},
		{ID: "b", Text: "Cash or card?", Options: []string{"cash", "card"}, Gold: "card", Number: 2, Line: 3},
	})

	ask := "# " + strings.Join(verdictQuestion, "\n# ")
	testkit.Equal(t, prompter(t, task, "").Prompts(search.Beam, true, data.Questions[0]), Prompts{
		Generator: "# Scripts.\n\n# Question: Two buns at 3 each?\n# Options: 5; 6\ntotal = 2 * 3\nans = total\n\n# Question: Three pies at 4 each?\n",
		Judge: "# Verdicts.\n\n# Question: Two jars at 4 each?\n# Options: 6; 8\nprice = 3\n" + ask + "B), since a jar costs 4\ntotal = 2 * price\n" + ask +
			"A), since it inherits the error\nans = total\n\n# Question: Three pies at 4 each?\n{earlier steps}\n{new step}\n" + ask,
	})
}

func TestATaskFileReadsAlikeHoweverItIsSaved(t *testing.T) {
	clean := load(t, "aqua")
	text := clean.Text()
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	testkit.NoError(t, err)
	for name, saved := range map[string]string{
		"BOM": "\uFEFF" + text, "UTF-16": utf16, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"),
		"markers": "\n---\n" + text + "\n\n---\n", "no last break": strings.TrimSpace(text), "no version": strings.Replace(text, "version: 1", "", 1),
		"capitals": strings.NewReplacer("examples:", "Examples:", "question:", "QUESTION:", "style: pal", "Style: PAL", "type: letter", "type: Letter").Replace(text),
	} {
		task := load(t, save(t, "mine.YML", saved))
		task.file, task.folder = clean.file, ""
		if !reflect.DeepEqual(task, clean) {
			t.Errorf("%s: got %+v", name, task)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	const example = "examples:\n  - question: Q\n"
	for text, want := range map[string]string{
		"name: a\nexampels: []":                                       `line 2: unknown key "exampels"; the keys here are: about, answer, data, examples, experts, judge,`,
		"data:\n  file: a\n  license: MIT":                            `line 3: unknown key "license"; the keys here are: archive, columns, file, languages, layout, licence,`,
		"name: a\nName: b":                                            `line 2: mapping key "name" already defined at line 1`,
		"name: a\n\tstyle: cot":                                       "line 2: there is a tab or a no-break space here",
		"name: a\nstyle: java":                                        "line 2: the style must be one of",
		"name: a\nanswer: number":                                     "line 2: expected keys with values, among: tolerance, type",
		"answer:\n  type: float":                                      "line 2: the type must be one of",
		"answer:\n  tolerance: {relative: 1%}":                        "line 2: expected a number",
		"answer:\n  tolerance: {absolute: .nan}":                      "line 2: a tolerance must be finite",
		"data:\n  layout: squad":                                      "line 2: the layout must be one of",
		"data:\n  sha256: abc":                                        "line 2: a SHA-256 has 64",
		"data:\n  file: a\n  urls: [http://a]":                        "line 3: a download needs a sha256",
		"data:\n  urls: http://a":                                     "line 2: expected a list",
		example + "    prose: P":                                      "line 2: the example has no answer",
		example + "    answer: 1":                                     "line 2: the example needs a solution",
		example + "    answer: 1\n    program: x = 1":                 "line 2: a program needs a result",
		example + "    answer: [1]":                                   "line 3: expected text",
		example + "    prose: P\n    answer: x\nanswer: {type: date}": `line 4: the answer "x" is not of the type date`,
		"judge:\n  prose:\n    - question: Q":                         "line 3: the example has no steps",
		"judge:\n  prose:\n    - question: Q\n      steps:\n        - text: T\n          wrong: false": "line 6: wrong gives the reason",
		"```yaml\nname: a\n```":                                         "line 1: found character",
		"name: a\nabout: *b\nstyle: cot":                                "line 2: unknown anchor",
		example + "    answer: 1\n    prose: P\n   result: x\nname: a":  "line 5: did not find expected",
		"examples:\n  - question: What is #1 plus 2?":                   `line 2: YAML takes "#1 plus 2?" for a comment`,
		example + "    answer: 1\n    program: x = 1\n    result: y":    "line 5: the program never sets y",
		example + "    answer: 1\n    program: return x\n    result: x": "line 4: give only the function's body",
		"name: a\n---\nname: b":                                         "line 2: a second document",
		"version: 2\nnovelty: 1":                                        "has version 2, and this stepbeam reads up to 1",
		"# nothing":                                                     "is empty",
		"question,answer\n1 + 1?,2":                                     "line 1: expected keys with values",

		"about: " + strings.Repeat("[", 20000):        "exceeded max depth",
		"about: " + strings.Repeat("x", maxFileBytes): "larger than the limit of 1 MiB",
		"judge:\n  prose: [&e {question: Q, steps: [&s {text: T}" + strings.Repeat(", *s", 5000) + "]}" + strings.Repeat(", *e", 5000) + "]": "excessive aliasing",
	} {
		path := save(t, "mine.yaml", text)
		if _, err := Load(path); !badinput.Is(err) || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

func TestTheFileToStartFromWorksWithItsKeysUncommented(t *testing.T) {
	var text strings.Builder
	for line := range strings.Lines(load(t, "custom").Text()) {
		if bare := strings.TrimPrefix(line, "# "); strings.Contains(bare, ":") || strings.HasPrefix(bare, " ") {
			text.WriteString(bare)
		}
	}
	task := load(t, save(t, "mine.yaml", text.String()))
	testkit.Equal(t, []any{task.Style, task.Data.File, len(task.Examples), len(task.Judge.Prose)}, []any{search.CoT, "questions.csv", 1, 1})
}
