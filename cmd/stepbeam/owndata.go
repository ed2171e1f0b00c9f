package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/models"
)

// ownData is what there is of a task's own files.
type ownData struct {
	files   []dataset.File
	missing []string // a language of each file that is not there; "" for data without languages
	saveIn  string   // the folder in which a download belongs
}

// findData looks for a task's own files in some languages, or for its one file.
func findData(t *task.Task, langs []string) (found ownData, _ error) {
	store, err := openStore()
	if err != nil {
		return found, err
	}
	stored := ""
	if store.Dir() != "" {
		stored = filepath.Join(store.Dir(), "data")
	}
	if !slices.ContainsFunc(t.Data.Names(t.Data.File), dataset.PerLanguage) {
		langs = []string{""}
	}
	for _, lang := range langs {
		var file dataset.File
		if file, found.saveIn = t.FindIn(lang, os.Getenv("STEPBEAM_DATA"), stored); file.Path == "" {
			found.missing = append(found.missing, lang)
		} else if !slices.Contains(found.files, file) {
			found.files = append(found.files, file)
		}
	}
	return found, nil
}

// lack says what is missing.
func (o ownData) lack(t *task.Task) string {
	if o.missing[0] == "" || len(o.missing) == len(t.Data.Languages) {
		return fmt.Sprintf("the questions of %s are missing", t.Name)
	}
	return fmt.Sprintf("the questions of %s for --lang %s are missing", t.Name, strings.Join(o.missing, ","))
}

// byHand says how to get the first file that is missing.
func (o ownData) byHand(t *task.Task) string {
	source, folder := t.Data.In(o.missing[0]), cmp.Or(o.saveIn, "$STEPBEAM_DATA")
	path := source.File
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	switch {
	case source.Archive != "":
		return fmt.Sprintf("download %s (licence: %s), and unpack it so that there is a file %s, or name the unpacked folder with --data",
			source.Archive, cmp.Or(source.Licence, "not stated"), path)
	case len(source.URLs) == 0:
		return "there is no " + path + "; put the file there, or name it with --data"
	case len(o.missing) > 1:
		return fmt.Sprintf("get %s, and save it as %s, and so for each language; or name their folder with --data", source.URLs[0], path)
	}
	return fmt.Sprintf("get %s, and save it as %s or name it with --data", source.URLs[0], path)
}

// provideData returns a task's own files for some languages, and fetches those that are missing if that is allowed.
func provideData(ctx context.Context, t *task.Task, langs []string) ([]dataset.File, error) {
	if t.Data.File == "" {
		return nil, badinput.Errorf("%s has no questions of its own; name a file of them with --data", t.Name)
	}
	found, err := findData(t, langs)
	switch {
	case err != nil || len(found.missing) == 0:
		return found.files, err
	case len(t.Data.URLs) == 0:
		return nil, badinput.Errorf("%s: %s", found.lack(t), found.byHand(t))
	case models.OptionsFromEnv().Offline:
		return nil, badinput.Errorf("%s, and stepbeam is offline: %s", found.lack(t), found.byHand(t))
	case found.saveIn == "":
		return nil, badinput.Errorf("%s, and there is no store to keep them in: %s", found.lack(t), found.byHand(t))
	}
	note("fetching %s, published by %s; licence: %s", t.Name, cmp.Or(t.Data.Publisher, "(not stated)"), cmp.Or(t.Data.Licence, "not stated"))
	for ; len(found.missing) > 0; found.missing = found.missing[1:] {
		if _, err := t.Data.In(found.missing[0]).Fetch(ctx, found.saveIn, os.Stderr); err != nil {
			return nil, fmt.Errorf("%w\nTo do it by hand, %s", err, found.byHand(t))
		}
	}
	found, err = findData(t, langs)
	return found.files, err
}
