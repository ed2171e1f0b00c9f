package task

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

// A Selection says which of a task's questions to take, and from where. The zero value takes all of its own.
type Selection struct {
	Data         string // a file, a folder, or a name with {lang} in it
	Columns      dataset.Columns
	Lang         string // as in "de,zh"; "" and "all" are every language
	Translations string // a file of the same questions in English
	Limit        int    // the first so many of each language; 0 for all
	Subset       int    // so many random ones of each language; 0 for all
}

// Questions returns the task's data with only the chosen questions. The task learns from them how to read answers.
func (t *Task) Questions(ctx context.Context, s Selection, seed uint64) (dataset.Dataset, error) {
	all, err := t.AllQuestions(ctx, s)
	return t.Choose(all, s, seed), err
}

// AllQuestions is the part of [Task.Questions] that no seed affects, and the only one that logs.
func (t *Task) AllQuestions(ctx context.Context, s Selection) (dataset.Dataset, error) {
	if s.Limit < 0 {
		return dataset.Dataset{}, badinput.Option("limit", "cannot be negative")
	} else if s.Subset < 0 {
		return dataset.Dataset{}, badinput.Option("subset", "cannot be negative")
	}
	data, err := t.ReadFiles(ctx, s)
	if err != nil {
		return dataset.Dataset{}, err
	}
	remarks, err := t.DecideShuffling(data, t.Data.ShuffleOptions)
	logEach(remarks)
	return data, err
}

// Choose leaves what [Task.AllQuestions] returned as it is, for another seed to choose from.
func (t *Task) Choose(all dataset.Dataset, s Selection, seed uint64) dataset.Dataset {
	if all.Questions = all.Select(s.Subset, s.Limit, seed); t.Data.ShuffleOptions {
		all.Questions = t.Shuffled(all.Questions, seed)
	}
	return all
}

// ReadFiles reads every question in a selection's languages: from its data, or else from the task's own, fetched if need be.
func (t *Task) ReadFiles(ctx context.Context, s Selection) (data dataset.Dataset, err error) {
	spec := &t.Data.Spec
	if err := s.Columns.Check(); err != nil {
		return data, badinput.Blame("answer-is", badinput.Errorf("--%w", err))
	}
	// No publisher's layout has columns to name, or comes as a spreadsheet. The multilingual ones, which do, tell for themselves.
	if !spec.Multilingual() && (s.Columns.NameAny() || slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(s.Data)))) {
		spec.Layout = ""
	}
	spec.Columns = s.Columns.Over(spec.Columns)
	asked, err := t.AskedLanguages(s.Lang)
	if err != nil {
		return data, badinput.Blame("lang", err)
	}
	files, langs, err := t.locate(ctx, s.Data, asked)
	if err == nil {
		data, err = t.ReadIn(files, langs)
	}
	if err != nil {
		return data, badinput.Blame("data", err)
	}
	if s.Translations != "" {
		if err := t.Translate(&data, s.Translations); err != nil {
			return data, badinput.Blame("translations", err)
		}
	}
	for _, file := range files {
		if pinned := t.Data.In(file.Lang).SHA256; s.Data == "" && pinned != "" && data.Hash(file.Path) != pinned {
			log.Printf("warning: %s is not the file that %s pins by its SHA-256, so results may not compare with others'", file.Path, t.Name)
		}
	}
	spec.Columns = spec.Columns.Recorded(data)
	if spec.IsTable() {
		log.Print(t.describe(data))
	}
	logEach(data.Notes)
	return data, nil
}

// locate returns the files to read, and the languages to read in them.
func (t *Task) locate(ctx context.Context, path string, asked []string) (files []dataset.File, langs []string, err error) {
	if path != "" {
		files, missing, err := dataset.Locate(path, t.Data.Source, t.Data.Spec, asked)
		if len(missing) > 0 {
			log.Printf("%s has no file for %s", path, strings.Join(missing, ", "))
		}
		return files, asked, err
	}
	if langs, err = t.OwnLanguages(asked); err != nil {
		return nil, nil, badinput.Blame("lang", err)
	}
	files, err = t.ProvideData(ctx, langs)
	return files, langs, err
}

// AskedLanguages returns the languages that a value of --lang lists, or none for all.
func (t *Task) AskedLanguages(value string) (langs []string, _ error) {
	if strings.EqualFold(strings.TrimSpace(value), "all") {
		return nil, nil
	}
	for item := range strings.SplitSeq(value, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		lang, err := language.Parse(item)
		if own := t.Data.Langs(); err != nil && len(own) > 0 {
			return nil, badinput.Errorf("--lang: %.40q is not a language; those of %s are %s", item, t.Name, strings.Join(own, ", "))
		} else if err != nil {
			return nil, fmt.Errorf("--lang: %w", err)
		}
		langs = appendNew(langs, lang)
	}
	return langs, nil
}

func logEach(lines []string) {
	for _, line := range lines {
		log.Print(line)
	}
}
