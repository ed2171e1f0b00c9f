package task

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

// check reports the first value in a task's file that makes no sense.
func (t *Task) check() error {
	fail := t.file.errorf
	_, knownStyle := layouts[t.Style]
	switch tolerance, data := t.Answer.Tolerance, t.Data; {
	case t.Version < 1:
		return fail("version", "the version must be %d", formatVersion)
	case t.Style != "" && !knownStyle:
		return fail("style", "the style must be one of [pal pot cot], not %q", t.Style)
	case t.Answer.Type != "" && !slices.Contains(answer.Types, t.Answer.Type):
		return fail("answer.type", "the type must be one of %v, not %q", answer.Types, t.Answer.Type)
	case !(tolerance.Absolute >= 0 && tolerance.Absolute <= 1e100 && tolerance.Relative >= 0 && tolerance.Relative < 1): // or NaN
		return fail("answer.tolerance", "a tolerance must be finite and not negative, and a relative one under 1")
	case data.Layout != "" && !slices.Contains(dataset.Layouts(), data.Layout):
		return fail("data.layout", "the layout must be one of %v, not %q", dataset.Layouts(), data.Layout)
	case data.SHA256 != "" && !data.Pinned():
		return fail("data.sha256", "a SHA-256 has 64 hexadecimal digits")
	case data.Columns.Check() != nil:
		return fail("data.columns.answer-is", "%v", data.Columns.Check())
	}
	return cmp.Or(t.checkSource(), t.checkExamples(), t.checkJudged("judge.programs", t.Judge.Programs), t.checkJudged("judge.prose", t.Judge.Prose))
}

// checkSource also puts the languages and their hashes in canonical form.
func (t *Task) checkSource() error {
	data, fail := &t.Data.Source, t.file.errorf
	perLanguage := dataset.PerLanguage(data.File)
	switch {
	case perLanguage && len(data.Languages) == 0:
		return fail("data.file", "a file with %s in its name needs a list of languages", dataset.Placeholder)
	case perLanguage && data.SHA256 != "":
		return fail("data.sha256", "each language has its own file, so give each its sha256 in the list of languages")
	case slices.ContainsFunc(data.URLs, func(address string) bool { return dataset.PerLanguage(address) != perLanguage }):
		return fail("data.urls", "%s must be in the file's name and in every address, or in none", dataset.Placeholder)
	case len(data.URLs) > 0 && (!perLanguage && data.SHA256 == "" || !filepath.IsLocal(data.File)):
		return fail("data.urls", "a download needs a sha256, and a file to save it as, inside the task file's folder")
	case data.Archive != "" && (data.File == "" || len(data.URLs) > 0):
		return fail("data.archive", "an archive takes the place of urls, and needs the file that it unpacks to")
	}
	for i := range data.Languages {
		edition, key := &data.Languages[i], fmt.Sprint("data.languages.", i)
		lang, err := language.Parse(edition.Lang)
		edition.Lang, edition.SHA256 = lang, strings.ToLower(edition.SHA256)
		switch {
		case err != nil:
			return fail(key+".lang", "%v", err)
		case slices.Contains(data.Langs()[:i], lang):
			return fail(key+".lang", "%s is listed twice", lang)
		case edition.SHA256 != "" && !perLanguage:
			return fail(key+".sha256", "the languages share one file, since its name has no %s; give one sha256, beside the file", dataset.Placeholder)
		case edition.SHA256 != "" && !data.In(lang).Pinned():
			return fail(key+".sha256", "a SHA-256 has 64 hexadecimal digits")
		case len(data.URLs) > 0 && !data.In(lang).Pinned():
			return fail(key, "a download needs a sha256, and %s has none", lang)
		}
	}
	return nil
}

func (t *Task) checkExamples() error {
	for i, e := range t.Examples {
		key, fail := fmt.Sprint("examples.", i), t.file.errorf
		if err := t.checkQuestion(key, e.Question, e.Options); err != nil {
			return err
		}
		switch {
		case blank(e.Answer):
			return fail(key+".answer", "the example has no answer")
		case blank(e.Program) && blank(e.Prose):
			return fail(key, "the example needs a solution: a program, prose, or both")
		case blank(e.Program) != blank(e.Result):
			return fail(key+".result", "a program needs a result, which names the variable with its value, and a result needs a program")
		case strings.HasPrefix(e.Program, "def solution") || strings.Contains("\n"+e.Program, "\nreturn "):
			return fail(key+".program", "give only the function's body, without its def and return lines")
		case identifier.MatchString(e.Result) && !strings.Contains(e.Program, e.Result):
			return fail(key+".result", "the program never sets %s", e.Result)
		case t.Answer.Type != "":
			if _, ok := t.Answer.Rule(e.Options).FromGold(e.Answer); !ok {
				return fail(key+".answer", "%s", notAnAnswer(e.Answer, t.Answer.Type, e.Options))
			}
		}
		if err := t.checkTranslations(key, e); err != nil {
			return err
		}
	}
	return nil
}

// checkTranslations also puts their languages in canonical form.
func (t *Task) checkTranslations(exampleKey string, e example) error {
	lines := func(prose string) int { return len(nonBlankLines(prose)) }
	for i := range e.Translations {
		own, key, fail := &e.Translations[i], fmt.Sprint(exampleKey, ".translations.", i), t.file.errorf
		lang, err := language.Parse(own.Lang)
		switch own.Lang = lang; {
		case err != nil:
			return fail(key+".lang", "%v", err)
		case slices.ContainsFunc(e.Translations[:i], func(other translation) bool { return other.Lang == lang }):
			return fail(key+".lang", "the example has two translations into %s", lang)
		case blank(own.Question):
			return fail(key+".question", "the translation has no question")
		case len(own.Options) != len(e.Options):
			return fail(key+".options", "the translation has %d options, and the example %d", len(own.Options), len(e.Options))
		case lines(own.Prose) != lines(e.Prose):
			return fail(key+".prose", "the translation has %d lines of prose, and the example %d", lines(own.Prose), lines(e.Prose))
		}
	}
	return nil
}

func (t *Task) checkJudged(list string, examples []judgedExample) error {
	for i, e := range examples {
		key := fmt.Sprint(list, ".", i)
		if err := t.checkQuestion(key, e.Question, e.Options); err != nil {
			return err
		}
		if len(e.Steps) == 0 {
			return t.file.errorf(key+".steps", "the example has no steps")
		}
		for j, step := range e.Steps {
			if blank(step.Text) {
				return t.file.errorf(fmt.Sprint(key, ".steps.", j), "the step has no text")
			}
			if slices.Contains([]string{"true", "false", "yes", "no"}, strings.ToLower(step.Wrong)) {
				return t.file.errorf(fmt.Sprint(key, ".steps.", j, ".wrong"), "wrong gives the reason why a step is wrong; leave it out for a correct step")
			}
		}
	}
	return nil
}

func (t *Task) checkQuestion(key, question string, options []string) error {
	switch {
	case blank(question):
		return t.file.errorf(key+".question", "the example has no question")
	case len(options) > answer.MaxLetters:
		return t.file.errorf(key+".options", "a question has at most %d options", answer.MaxLetters)
	}
	return nil
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
