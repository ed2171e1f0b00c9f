package task

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// OwnData is what there is of a task's own files.
type OwnData struct {
	Files   []dataset.File
	Missing []string // a language of each file that is not there; "" for data without languages
	saveIn  string   // the folder in which a download belongs
}

// FindData looks for a task's own files in some languages, or for its one file.
func (t *Task) FindData(langs []string) (found OwnData) {
	stored := install.StoreDir()
	if stored != "" {
		stored = filepath.Join(stored, "data")
	}
	if !slices.ContainsFunc(t.Data.Names(t.Data.File), dataset.PerLanguage) {
		langs = []string{""}
	}
	for _, lang := range langs {
		var file dataset.File
		if file, found.saveIn = t.FindIn(lang, os.Getenv("STEPBEAM_DATA"), stored); file.Path == "" {
			found.Missing = append(found.Missing, lang)
		} else {
			found.Files = appendNew(found.Files, file)
		}
	}
	return found
}

// Lack says what is missing.
func (o OwnData) Lack(t *Task) string {
	if o.Missing[0] == "" || len(o.Missing) == len(t.Data.Languages) {
		return fmt.Sprintf("the questions of %s are missing", t.Name)
	}
	return fmt.Sprintf("the questions of %s for --lang %s are missing", t.Name, strings.Join(o.Missing, ","))
}

// ByHand says how to get the first file that is missing.
func (o OwnData) ByHand(t *Task) string {
	source, folder := t.Data.In(o.Missing[0]), cmp.Or(o.saveIn, "$STEPBEAM_DATA")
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
	case len(o.Missing) > 1:
		return fmt.Sprintf("get %s, and save it as %s, and so for each language; or name their folder with --data", source.URLs[0], path)
	}
	return fmt.Sprintf("get %s, and save it as %s or name it with --data", source.URLs[0], path)
}

// ProvideData returns a task's own files for some languages, and fetches those that are missing if that is allowed.
func (t *Task) ProvideData(ctx context.Context, langs []string) ([]dataset.File, error) {
	if t.Data.File == "" {
		return nil, badinput.Errorf("%s has no questions of its own; name a file of them with --data", t.Name)
	}
	found := t.FindData(langs)
	switch {
	case len(found.Missing) == 0:
		return found.Files, nil
	case len(t.Data.URLs) == 0:
		return nil, badinput.Errorf("%s: %s", found.Lack(t), found.ByHand(t))
	case install.Offline():
		return nil, badinput.Errorf("%s, and stepbeam is offline: %s", found.Lack(t), found.ByHand(t))
	case found.saveIn == "":
		return nil, badinput.Errorf("%s, and there is no store to keep them in: %s", found.Lack(t), found.ByHand(t))
	}
	log.Printf("fetching %s, published by %s; licence: %s", t.Name, cmp.Or(t.Data.Publisher, "(not stated)"), cmp.Or(t.Data.Licence, "not stated"))
	for ; len(found.Missing) > 0; found.Missing = found.Missing[1:] {
		if _, err := t.Data.In(found.Missing[0]).Fetch(ctx, found.saveIn, os.Stderr); err != nil {
			return nil, fmt.Errorf("%w\nTo do it by hand, %s", err, found.ByHand(t))
		}
	}
	return t.FindData(langs).Files, nil
}
