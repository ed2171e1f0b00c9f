package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

// fileFlags name a file of questions and its columns.
type fileFlags struct {
	path               string
	columns            dataset.Columns
	lang, translations string // only dataFlags has flags for these
}

func (f *fileFlags) register(cmd *cobra.Command, usage string) {
	flags := cmd.Flags()
	flags.StringVar(&f.path, "data", "", usage)
	flags.StringVar(&f.columns.Question, "question-column", "", "the `NAME` of the questions' column (default question)")
	flags.StringVar(&f.columns.Answer, "answer-column", "", "the `NAME` of the right answers' column (default answer)")
	flags.StringVar(&f.columns.ID, "id-column", "", "the `NAME` of the ids' column (default id)")
	flags.StringVar(&f.columns.Options, "options-column", "", "the `NAME` of the options' column, or one for each option, as in A,B,C,D (default options)")
	flags.StringVar(&f.columns.Context, "context-column", "", "the `NAME` of a column to put before each question, or several, or none (default: those named context, passage and the like)")
	flags.StringVar(&f.columns.Labels, "labels-column", "", "the `NAME` of a column of the options' labels, if each answer is one of those")
	flags.StringVar((*string)(&f.columns.AnswerIs), "answer-is", "", fmt.Sprintf("how an answer names its option: one of %v (default: a letter or a text)", dataset.GoldForms))
}

// read reads all of a task's questions: from --data, or else from its own file, fetched if need be.
func (f *fileFlags) read(ctx context.Context, t *task.Task) (_ dataset.Dataset, err error) {
	spec, given := &t.Data.Spec, f.columns
	if err := given.Check(); err != nil {
		return dataset.Dataset{}, badinput.Errorf("--%w", err)
	}
	// No publisher's layout has columns to name, or comes as a spreadsheet. The multilingual ones, which do, tell for themselves.
	if !spec.Multilingual() && (given.NameAny() || hasExtension(f.path, ".csv", ".tsv", ".xlsx")) {
		spec.Layout = ""
	}
	spec.Columns = given.Over(spec.Columns)
	asked, err := askedLanguages(t, f.lang)
	if err != nil {
		return dataset.Dataset{}, err
	}
	files, langs, err := f.locate(ctx, t, asked)
	if err != nil {
		return dataset.Dataset{}, err
	}
	data, err := t.ReadIn(files, langs)
	if err == nil && f.translations != "" {
		err = t.Translate(&data, f.translations)
	}
	if err != nil {
		return data, err
	}
	for _, file := range files {
		if pinned := t.Data.In(file.Lang).SHA256; f.path == "" && pinned != "" && data.Hash(file.Path) != pinned {
			note("warning: %s is not the file that %s pins by its SHA-256, so results may not compare with others'", file.Path, t.Name)
		}
	}
	spec.Columns = spec.Columns.Recorded(data)
	notes(data.Notes)
	return data, nil
}

// locate returns the files to read, and the languages to read in them.
func (f *fileFlags) locate(ctx context.Context, t *task.Task, asked []string) (files []dataset.File, langs []string, err error) {
	if f.path != "" {
		files, missing, err := dataset.Locate(f.path, t.Data.Source, t.Data.Spec, asked)
		if len(missing) > 0 {
			note("%s has no file for %s", f.path, strings.Join(missing, ", "))
		}
		return files, asked, err
	}
	if langs, err = t.OwnLanguages(asked); err != nil {
		return nil, nil, err
	}
	files, err = provideData(ctx, t, langs)
	return files, langs, err
}

func registerLang(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "lang", "", "the questions' `LANGUAGES`, as in de,zh, or all (default all)")
}

// askedLanguages returns the languages that a value of --lang lists, or none for all.
func askedLanguages(t *task.Task, value string) (langs []string, _ error) {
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
		if !slices.Contains(langs, lang) {
			langs = append(langs, lang)
		}
	}
	return langs, nil
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}
