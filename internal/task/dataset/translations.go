package dataset

import (
	"cmp"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

// Translate reads English versions of the questions from a file in their layout, or from one for each language,
// and passes each question to use with the record of the same number. The files count among the dataset's.
func (d *Dataset) Translate(name string, spec Spec, use func(q *Question, english Question) error) error {
	var f *file
	var groups map[string][]Question
	for i := range d.Questions {
		q := &d.Questions[i]
		if q.Lang == "" && PerLanguage(name) {
			return badinput.Errorf("--translations has %s in it, but the questions have no language; give --lang", Placeholder)
		}
		if path := Fill(name, q.Lang); f == nil || path != f.name {
			f = &file{name: path, translated: true}
			all, err := d.parse(f, spec)
			if err != nil {
				return err
			}
			_, groups = byLanguage(all)
		}
		// A column of languages says either that a record is English, or what it was translated from.
		english := groups[""]
		for _, lang := range []string{language.English, q.Lang} {
			if english == nil {
				english = groups[lang]
			}
		}
		if len(english) != d.records[q.Lang] {
			return badinput.Errorf("%s has %d records, so it does not translate the %d of %s", f.name, len(english), d.records[q.Lang], cmp.Or(d.fileOf[q.Lang], d.Path))
		}
		place := i // among its language's records
		if q.Lang != "" {
			place = q.Number - 1
		}
		record := english[place]
		if err := use(q, record); err != nil {
			return f.errorf(record, "%w", err)
		}
	}
	return nil
}
