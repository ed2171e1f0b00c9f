// Package task holds what a benchmark consists of: where its questions are, the
// examples that prompts are made of, and a rule for its answers. docs/tasks.md
// gives the format of the file that says all this.
package task

import (
	"cmp"
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/records"
	"github.com/stepbeam/stepbeam/search"
)

// formatVersion is that of a task file. Raise it when a key changes its meaning,
// and keep a fixture of every version in testdata.
const formatVersion = 1

const maxFileBytes = 1 << 20

//go:embed builtin/*.yaml fallback/*.yaml
var embedded embed.FS

// A Task is a task file. Its fields are the file's keys.
type Task struct {
	Version int
	Name    string
	About   string
	Style   search.Style // the usual one
	Answer  answer.Kind  // its Type is "" until it is inferred
	Data    struct {
		dataset.Source `yaml:",inline"`
		dataset.Spec   `yaml:",inline"`
		ShuffleOptions bool `yaml:"shuffle-options"`
	}
	Prompts instructions
	Experts string // the usual ones, as --experts names them
	Subject string // what clp's solver is an expert in
	// A list that is nil is taken from another task; one that is empty is not.
	Examples []example
	Judge    struct{ Programs, Prose []judgedExample }

	file   file
	folder string // of a user's file; "" for a built-in task
}

// instructions open the prompts.
type instructions struct{ PAL, PoT, CoT, Direct, Judge string }

// An example is solved as a program, in prose, or both.
type example struct {
	Question        string
	Options         []string
	Answer          string
	Program, Result string
	Prose           string
	Translations    []translation
}

// A translation is an example in another language, with as many lines of prose.
type translation struct {
	Lang, Question string
	Options        []string
	Prose          string
}

type judgedExample struct {
	Question string
	Options  []string
	Steps    []struct{ Text, Wrong, Remark string }
	Result   string
}

// Names lists the built-in tasks.
func Names() []string {
	files, _ := fs.Glob(embedded, "builtin/*.yaml") // only a bad pattern fails
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".yaml")
	}
	return files
}

// Load returns a built-in task by its name, or reads a task file.
func Load(name string) (*Task, error) {
	if lower := strings.ToLower(name); slices.Contains(Names(), lower) {
		return loadEmbedded("builtin/" + lower + ".yaml"), nil
	}
	file, err := os.Open(name)
	if err != nil && !strings.ContainsAny(name, "./") {
		return nil, badinput.Errorf("there is no task %q; give the path of a task file, or one of: %s", name, strings.Join(Names(), ", "))
	} else if err != nil {
		return nil, badinput.Errorf("%w", err)
	}
	defer file.Close()
	if slices.Contains([]string{".csv", ".tsv", ".xlsx", ".jsonl", ".parquet"}, strings.ToLower(filepath.Ext(name))) {
		return nil, badinput.Errorf("%s is not a task file; for a file of questions, write: custom --data %[1]s", name)
	}
	data, err := records.ReadAll(name, file, maxFileBytes)
	if err != nil {
		return nil, err
	}
	t, err := parse(name, data)
	if err != nil {
		return nil, err
	}
	t.Name, t.folder = cmp.Or(t.Name, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))), filepath.Dir(name)
	return t, nil
}

func loadEmbedded(name string) *Task {
	data, unread := embedded.ReadFile(name)
	t, err := parse(name, data)
	if err != nil {
		panic(cmp.Or(unread, err)) // the file is part of the program
	}
	return t
}

// Text returns the task's file as it was written.
func (t *Task) Text() string { return t.file.text }
