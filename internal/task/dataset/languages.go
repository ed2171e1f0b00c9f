package dataset

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// A languageColumn gives each record's language. A column of that name may hold
// something else, such as programming languages, so it counts only if every field is one.
type languageColumn struct {
	names      []string
	found      string            // its name, once a record has it
	codes      map[string]string // of the fields so far; "" for one that is no language
	stray      *records.Record   // the first without a language
	strayField string
}

func newLanguageColumn() *languageColumn {
	return &languageColumn{names: []string{"lang", "language"}, codes: map[string]string{}}
}

// read returns a record's language, or "".
func (c *languageColumn) read(r records.Record) string {
	var field string
	if i := slices.IndexFunc(c.names, r.Has); i >= 0 {
		c.found = c.names[i]
		field, _ = r.Text(c.found) // a list or an object is no language either
	}
	code, known := c.codes[field]
	if !known {
		code, _ = language.Parse(field)
		c.codes[field] = code
	}
	if code == "" && c.stray == nil {
		c.stray, c.strayField = new(r), field
	}
	return code
}

// keepIfComplete takes their languages away from the questions unless all have one.
func (c *languageColumn) keepIfComplete(f *file, questions []Question) error {
	if c.found == "" || c.stray == nil {
		return nil
	}
	withCues := language.WithCues()
	// Without the column, all the file's languages would pass for the one asked for.
	if (f.asked || f.published) && slices.ContainsFunc(questions, func(q Question) bool { return slices.Contains(withCues, q.Lang) }) {
		return c.stray.Errorf("%.40q in the column %q is not a language; give a code such as en, de or zh", c.strayField, c.found)
	}
	for i := range questions {
		questions[i].Lang = ""
	}
	f.notes = append(f.notes, fmt.Sprintf("the column %q was not read as the questions' language, since line %d has %.40q", c.found, c.stray.Line, c.strayField))
	return nil
}

var lastWord = regexp.MustCompile(`(?i)(?:^|[^a-z])([a-z]{2})$`)

// languageInName returns the code that ends a file's name, as in mgsm_de.tsv, or else is its folder's, or "".
func languageInName(path string) string {
	withCues := language.WithCues()
	if match := lastWord.FindStringSubmatch(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))); match != nil {
		if code := strings.ToLower(match[1]); slices.Contains(withCues, code) {
			return code
		}
	}
	if whole, err := filepath.Abs(path); err == nil {
		if code := strings.ToLower(filepath.Base(filepath.Dir(whole))); slices.Contains(withCues, code) {
			return code
		}
	}
	return ""
}

// giveLanguage puts the questions of a file without a column of languages in the one that
// its name or the user states.
func (f *file) giveLanguage(questions []Question, asked []string) error {
	switch {
	case f.lang == "" && len(asked) > 1:
		return badinput.Errorf("%s has no column lang to tell %s apart; give --lang its one language, or --data a folder or a name with %s in it",
			f.name, strings.Join(asked, ", "), Placeholder)
	case f.lang == "" && f.published:
		return badinput.Errorf("cannot tell the language of %s from its name; give it with --lang", f.name)
	case len(asked) > 0 && !slices.Equal(asked, []string{f.lang}):
		return badinput.Errorf("%s is in %s, going by its name or its folder's, but --lang is %s", f.name, language.Name(f.lang), strings.Join(asked, ","))
	}
	for i := range questions {
		questions[i].Lang = f.lang
	}
	return nil
}

// Languages returns the languages of the questions, in their order. It is empty for data without any.
func (d Dataset) Languages() []string {
	langs, _ := byLanguage(d.Questions)
	return slices.DeleteFunc(langs, func(lang string) bool { return lang == "" })
}

// byLanguage groups questions, and lists the groups' languages as they first occur.
func byLanguage(questions []Question) (langs []string, groups map[string][]Question) {
	if len(questions) > 0 && questions[0].Lang == "" { // then none has one
		return []string{""}, map[string][]Question{"": questions}
	}
	groups = map[string][]Question{}
	for _, q := range questions {
		if groups[q.Lang] == nil {
			langs = append(langs, q.Lang)
		}
		groups[q.Lang] = append(groups[q.Lang], q)
	}
	return langs, groups
}

// identify numbers a language's questions, and gives an id to each that has none. prefixed
// says that the file's ids do not tell languages apart.
func identify(questions []Question, prefixed bool) {
	for i := range questions {
		q := &questions[i]
		if q.Lang != "" {
			q.Number = i + 1
		}
		own := q.ID != ""
		q.ID = cmp.Or(q.ID, fmt.Sprint(q.Number))
		if q.Lang != "" && (prefixed || !own) {
			q.ID = q.Lang + "-" + q.ID
		}
	}
}

// sharesIDs reports whether two languages use one id.
func sharesIDs(questions []Question) bool {
	users := map[string]string{}
	for _, q := range questions {
		if q.ID == "" || q.Lang == "" {
			continue
		}
		if other, ok := users[q.ID]; ok && other != q.Lang {
			return true
		}
		users[q.ID] = q.Lang
	}
	return false
}
