package dataset

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// A File is a path, and the language that it is the file of, if each has its own.
type File struct{ Path, Lang string }

// Read reads all of one file's questions, as [ReadIn] does.
func Read(path string, spec Spec) (Dataset, error) { return ReadIn([]File{{Path: path}}, nil, spec) }

// ReadIn reads the questions in some languages, in that order, or with none given all. Each question has some
// text, no more options than there are letters, and an id of its own, which is its number where the file gives
// none. Either all have a language or none has. One language given for a file that states none is that file's.
func ReadIn(files []File, langs []string, spec Spec) (Dataset, error) {
	r := reading{spec: spec, leftOut: map[string]int{}}
	r.records, r.fileOf = map[string]int{}, map[string]string{}
	for _, from := range files {
		asked := langs
		if from.Lang != "" {
			asked = []string{from.Lang}
		}
		if err := r.add(from, asked); err != nil {
			return Dataset{}, err
		}
	}
	r.Path = files[0].Path
	for _, from := range files[1:] {
		for !strings.HasPrefix(from.Path, r.Path+string(filepath.Separator)) && r.Path != filepath.Dir(r.Path) {
			r.Path = filepath.Dir(r.Path)
		}
	}
	if len(r.Questions) == 0 {
		return Dataset{}, badinput.Errorf("%s has no questions", r.Path)
	}
	if err := r.check(); err != nil {
		for _, note := range r.Notes { // ids clash, for one, where a column of languages was not read
			err = fmt.Errorf("%w\n%s", err, note)
		}
		return Dataset{}, err
	}
	r.Notes = append(r.Notes, r.shortfalls()...)
	return r.Dataset, nil
}

// A reading is a dataset in the making.
type reading struct {
	Dataset
	spec       Spec
	leftOut    map[string]int // records, by language
	whyLeftOut string
	size       int // the records that a language should have, or 0
}

// add reads one more file.
func (r *reading) add(from File, asked []string) error {
	f := &file{name: from.Path, lang: from.Lang, asked: len(asked) > 0}
	layout, isMultilingual := multilingual[r.spec.Layout]
	if f.lang == "" && isMultilingual {
		f.lang = languageInName(f.name)
	}
	if f.lang == "" && len(asked) == 1 {
		f.lang = asked[0]
	}
	questions, err := r.parse(f, r.spec)
	if err != nil || len(questions) == 0 {
		return err
	}
	if questions[0].Lang == "" {
		if err := f.giveLanguage(questions, asked); err != nil {
			return err
		}
	}
	if questions[0].Lang == "" && isMultilingual {
		f.notes = append(f.notes, fmt.Sprintf("nothing states the language of %s, so it is taken as English; --lang states it", f.name))
	}
	r.GoldIsAnOptionColumn = r.GoldIsAnOptionColumn || f.goldIsAnOptionColumn
	r.foundContext = r.foundContext || f.foundContext
	r.HasOwnIDs = r.HasOwnIDs || slices.ContainsFunc(questions, func(q Question) bool { return q.ID != "" })
	if f.published {
		r.size, r.whyLeftOut = layout.size, f.leftOut
	}

	prefixed := from.Lang != "" || sharesIDs(questions)
	present, groups := byLanguage(questions)
	if len(asked) == 0 {
		asked = present
	}
	for _, lang := range asked {
		group := groups[lang]
		if group == nil {
			return badinput.Errorf("%s has no questions in %s; its languages are %s", f.name, language.Name(lang), strings.Join(present, ", "))
		}
		identify(group, prefixed)
		r.records[lang], r.fileOf[lang] = len(group), f.name
		if f.leftOut != "" {
			group = slices.DeleteFunc(group, func(q Question) bool { return q.Text == "" })
			r.leftOut[lang] = r.records[lang] - len(group)
		}
		if fault := f.faults[lang]; fault != "" {
			f.notes = append(f.notes, "warning: "+fault+"; stepbeam asks what the file says")
		}
		if r.Questions == nil {
			r.Questions = group
		} else {
			r.Questions = append(r.Questions, group...)
		}
	}
	for _, note := range f.notes {
		if !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
	return nil
}

// parse reads a file in a layout, and counts it among the dataset's files, with any that the layout reads beside it.
func (d *Dataset) parse(f *file, spec Spec) (_ []Question, err error) {
	read, err := spec.reader()
	if err != nil {
		return nil, err
	}
	f.columns, f.open = spec.Columns, d.open
	if f.data, err = d.open(f.name); err != nil {
		return nil, err
	}
	return read(f)
}

func (d *Dataset) open(path string) ([]byte, error) {
	data, err := records.ReadFile(path)
	if err != nil || slices.Contains(d.Paths, path) {
		return data, err
	}
	d.SHA256 = fmt.Sprintf("%x", sha256.Sum256(data))
	d.Paths, d.hashes = append(d.Paths, path), append(d.hashes, d.SHA256)
	if len(d.hashes) > 1 {
		d.SHA256 = fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(d.hashes, "\n"))))
	}
	return data, nil
}

// shortfalls tells of the publisher's records that are not among the questions.
func (r *reading) shortfalls() (notes []string) {
	var total int
	var each []string
	for _, lang := range r.Languages() {
		if count := r.leftOut[lang]; count > 0 {
			total, each = total+count, append(each, fmt.Sprint(lang, " ", count))
		}
	}
	if total > 0 {
		notes = append(notes, fmt.Sprintf("left out the %s: %d (%s)", r.whyLeftOut, total, strings.Join(each, ", ")))
	}
	if counts := slices.Sorted(maps.Values(r.records)); counts[0] < r.size {
		found := fmt.Sprint(counts[0])
		if most := counts[len(counts)-1]; most > counts[0] {
			found += fmt.Sprint(" to ", most)
		}
		notes = append(notes, fmt.Sprintf("this is a sample: a language has %s records here, and %d at the publisher's", found, r.size))
	}
	return notes
}

func (d Dataset) check() error {
	seen := make(map[string]bool, len(d.Questions))
	for _, q := range d.Questions {
		switch {
		case strings.TrimSpace(q.Text) == "":
			return d.Errorf(q, "the question is empty")
		case len(q.Options) > answer.MaxLetters:
			return d.Errorf(q, tooManyOptions, len(q.Options), answer.MaxLetters)
		case seen[q.ID]:
			return d.Errorf(q, "an earlier question has the id %q too", q.ID)
		}
		seen[q.ID] = true
	}
	return nil
}

// Errorf returns a bad-input error that names the question's file and its place there.
func (d Dataset) Errorf(q Question, format string, args ...any) error {
	path := cmp.Or(d.fileOf[q.Lang], d.Path)
	if q.Line == 0 || strings.EqualFold(filepath.Ext(path), ".parquet") {
		return badinput.Errorf("%s, record %d: %w", path, cmp.Or(q.Line, q.Number), fmt.Errorf(format, args...))
	}
	return badinput.Errorf("%s, line %d: %w", path, q.Line, fmt.Errorf(format, args...))
}
