package dataset

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

// Placeholder stands for a language's code in the name or address of a file.
const Placeholder = "{lang}"

// PerLanguage reports whether a name is that of a file for each language.
func PerLanguage(name string) bool { return strings.Contains(name, Placeholder) }

// Fill returns a name for one language.
func Fill(name, lang string) string { return strings.ReplaceAll(name, Placeholder, lang) }

// Multilingual reports whether the layout is that of a benchmark in several languages.
func (s Spec) Multilingual() bool { return multilingual[s.Layout].parse != nil }

// Names returns the names under which a task's own file may be found in a data folder: a
// benchmark's file may have any of the names that are in circulation.
func (s Spec) Names(own string) []string {
	if names := multilingual[s.Layout].names; slices.Contains(names, own) {
		return names
	}
	return []string{own}
}

// Find returns the first of some names that is a language's file in a folder, or no path.
func Find(folder string, names []string, lang string) File {
	for _, name := range names {
		if lang == "" && PerLanguage(name) {
			continue
		}
		found := File{Path: filepath.Join(folder, filepath.FromSlash(Fill(name, lang)))}
		if PerLanguage(name) {
			found.Lang = lang
		}
		if info, err := os.Stat(found.Path); err == nil && !info.IsDir() {
			return found
		}
	}
	return File{}
}

// Locate returns the files that a user names, for a source in a layout. path is one file, a name with
// [Placeholder] in it, or a folder at any level of a data folder. With no languages asked for, it looks for
// the source's, and returns those of them that it misses.
func Locate(path string, source Source, spec Spec, asked []string) (files []File, missing []string, err error) {
	folder, names := "", []string{path}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder, names = path, withTails(append([]string{source.File}, multilingual[spec.Layout].names...))
	} else if err == nil || !PerLanguage(path) {
		return []File{{Path: path}}, nil, nil
	}
	if len(names) == 0 {
		return nil, nil, badinput.Errorf("%s is a folder; name a file in it, or one for each language, as in %s", path, filepath.Join(path, "questions_"+Placeholder+".csv"))
	}

	wanted, guessed := asked, false
	if len(wanted) == 0 {
		wanted = source.Langs()
	}
	switch {
	case len(wanted) > 0:
	case spec.Multilingual():
		wanted, guessed = language.WithCues(), true
	case slices.ContainsFunc(names, PerLanguage):
		return nil, nil, badinput.Errorf("%s has a file for each language; list them with --lang, as in --lang de,zh", path)
	default:
		wanted, guessed = []string{""}, true
	}
	for _, lang := range wanted {
		if found := Find(folder, names, lang); found.Path == "" {
			missing = append(missing, lang)
		} else if !slices.Contains(files, found) {
			files = append(files, found)
		}
	}
	switch {
	case len(asked) > 0 && len(missing) > 0:
		present, _, _ := Locate(path, source, spec, nil)
		return nil, nil, noFile(path, " for "+strings.Join(missing, ", "), names, present)
	case len(files) == 0:
		return nil, nil, noFile(path, "", names, nil)
	case guessed:
		missing = nil
	}
	return files, missing, nil
}

func noFile(path, forWhat string, names []string, present []File) error {
	var langs []string
	for _, found := range present {
		langs = append(langs, found.Lang)
	}
	if len(langs) > 0 {
		return badinput.Errorf("%s has no file%s; its languages are %s", path, forWhat, strings.Join(langs, ", "))
	}
	return badinput.Errorf("%s has no file%s; stepbeam looked for %s", path, forWhat, strings.Join(names, ", "))
}

// withTails returns each name, and what is left of it inside each of its folders.
func withTails(names []string) (all []string) {
	for _, name := range names {
		for ; name != "" && !slices.Contains(all, name); _, name, _ = strings.Cut(name, "/") {
			all = append(all, name)
		}
	}
	return all
}
