package task

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

// FindIn returns the task's own file for a language, with no path if it is neither beside the
// task's file nor in one of two data folders, and the folder in which a download of it belongs.
// A folder that is "" is passed over.
func (t *Task) FindIn(lang, shared, store string) (_ dataset.File, saveIn string) {
	saveIn = cmp.Or(t.folder, store)
	names := t.Data.Names(t.Data.File)
	if filepath.IsAbs(t.Data.File) {
		return dataset.Find("", names, lang), saveIn
	}
	for _, folder := range []string{t.folder, shared, store} {
		if found := dataset.Find(folder, names, lang); found.Path != "" && folder != "" {
			return found, saveIn
		}
	}
	return dataset.File{}, saveIn
}

// OwnLanguages returns the languages in which to read the task's own data: those asked for, or else all that it lists.
func (t *Task) OwnLanguages(asked []string) ([]string, error) {
	own := t.Data.Langs()
	if len(asked) == 0 {
		return own, nil
	}
	if len(own) == 0 && t.folder == "" && t.Data.File != "" {
		own = []string{language.English}
	}
	for _, lang := range asked {
		if len(own) > 0 && !slices.Contains(own, lang) {
			return nil, badinput.Errorf("%s has no questions in %s; its languages are %s", t.Name, language.Name(lang), strings.Join(own, ", "))
		}
	}
	return asked, nil
}

// Read reads all the task's questions from a file or a folder, as [Task.ReadIn] does.
func (t *Task) Read(path string) (dataset.Dataset, error) {
	files, _, err := dataset.Locate(path, t.Data.Source, t.Data.Spec, nil)
	if err != nil {
		return dataset.Dataset{}, err
	}
	return t.ReadIn(files, nil)
}

// ReadIn reads the task's questions in some languages, or in all, with their golds in canonical
// form. A task that states no type of answer gets the one that the golds have.
func (t *Task) ReadIn(files []dataset.File, langs []string) (dataset.Dataset, error) {
	data, err := dataset.ReadIn(files, langs, t.Data.Spec)
	if err != nil {
		return data, err
	}
	dropped := t.dropPlaceholders(data.Questions)
	if err := t.normalizeNumberFormat(data.Questions, data.Errorf); err != nil {
		return data, err
	}
	notes, err := t.normalizeGolds(data.Questions, func(q dataset.Question, format string, args ...any) error {
		if q.MayBeIndex() {
			format += "; if it is an option's label, name the labels with --labels-column"
		}
		return data.Errorf(q, format, args...)
	})
	if err != nil {
		return data, err
	}
	for _, q := range dropped {
		if _, sure := q.HasPlaceholder(); !sure && (t.Answer.Type == answer.Texts || t.Answer.Type == answer.Mixed && q.Type != answer.Numbers) { // the other golds leave it in doubt
			return data, data.Errorf(q, "%q may be the answer, or mean that there is none; give --answer-type text if it is the answer, or else empty the cell", q.Gold)
		}
	}
	if len(dropped) > 0 {
		notes = append(notes, fmt.Sprintf("%q is read as no answer, first in question %s", dropped[0].Gold, dropped[0].ID))
	}
	ungraded := 0
	for _, q := range data.Questions {
		if q.Gold == "" {
			ungraded++
		}
	}
	if ungraded > 0 {
		notes = append(notes, fmt.Sprintf("%d of %d questions have no answer in the file, and are not graded", ungraded, len(data.Questions)))
	}
	data.Notes = append(data.Notes, notes...)
	return data, t.checkExamples()
}

// Translate gives the questions their English versions, from a file or a file for each language.
func (t *Task) Translate(data *dataset.Dataset, name string) error {
	return data.Translate(name, t.Data.Spec, func(q *dataset.Question, english dataset.Question) error {
		if len(english.Options) > 0 && len(english.Options) != len(q.Options) {
			return fmt.Errorf("there are %d options here, and %d in question %s", len(english.Options), len(q.Options), q.ID)
		}
		if !t.goldsAgree(*q, english) {
			return fmt.Errorf("the answer here is %.40q, and that of question %s is %.40q, so this is not its translation", dataset.FinalAnswer(english.Gold), q.ID, q.Gold)
		}
		q.Translation, q.EnglishOptions = english.Text+optionLines(english.Options), english.Options
		return nil
	})
}

// goldsAgree takes a translation's gold in English or, as it may have been copied, in the question's language.
func (t *Task) goldsAgree(q, english dataset.Question) bool {
	isText := t.Answer.Type == answer.Texts || t.Answer.Type == answer.Mixed || t.Answer.Type == answer.Math || len(q.Options) > 0 && t.Answer.Type != answer.Letters
	if q.Gold == "" || english.Gold == "" || isText {
		return true
	}
	copied := q
	copied.Gold = english.Gold
	copied.Gold, _ = copied.EnglishGold() // either reading will do
	english.Gold, english.Lang = dataset.FinalAnswer(english.Gold), language.English
	return slices.ContainsFunc([]dataset.Question{english, copied}, func(version dataset.Question) bool {
		gold, ok := t.readGold(version)
		return ok && t.Answer.Rule(q.Options).Equal(gold, q.Gold)
	})
}

// dropPlaceholders empties the golds, such as N/A, that stand for none, before they can sway
// the inference of a type. It returns their questions as the file has them.
func (t *Task) dropPlaceholders(questions []dataset.Question) (dropped []dataset.Question) {
	for i, q := range questions {
		if has, sure := q.HasPlaceholder(); sure || has && t.Answer.Type != answer.Texts && q.Type != answer.Texts {
			dropped, questions[i].Gold = append(dropped, q), ""
		}
	}
	return dropped
}
