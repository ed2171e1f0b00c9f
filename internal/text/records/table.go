package records

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// headerWithin is the number of records, not counting blank ones, that are searched for the header.
const headerWithin = 100

// A rawRecord is a [Record], a header or a title. It has at least one field that is not blank, and ends
// in one. One with an error has the best guess at its fields, since it may only be a title.
type rawRecord struct {
	line   int
	fields []string
	width  int // in CSV and TSV, its fields with the blank ones at the end
	err    error
}

// withoutBlankEnd returns a copy of the fields up to the last that is not blank.
func withoutBlankEnd(fields []string) []string {
	for len(fields) > 0 && isBlank(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	return slices.Clone(fields)
}

func (r rawRecord) filled() (count int) {
	for _, field := range r.fields {
		if !isBlank(field) {
			count++
		}
	}
	return count
}

// A table is one sheet, or a text as one separator splits it.
type table struct {
	source
	records iter.Seq[rawRecord] // starts from the top each time
}

// A heading is a record that may be its table's header.
type heading struct {
	table
	rawRecord
}

// headings returns the table's first records: those that have the column, and the others.
// Every record has the column "".
func (t table) headings(column string) (with, without []heading) {
	for r := range t.records {
		if column == "" || slices.ContainsFunc(r.fields, func(field string) bool { return fold(field) == column }) {
			with = append(with, heading{t, r})
		} else {
			without = append(without, heading{t, r})
		}
		if len(with)+len(without) == headerWithin {
			break
		}
	}
	return with, without
}

// missingColumn lists the fields of the likeliest header: the first record that has several,
// as a title has one. Where no record has any, the file is empty, and that is not its error.
func missingColumn(column string, headings []heading) error {
	if len(headings) == 0 {
		return nil
	}
	likeliest := headings[max(0, slices.IndexFunc(headings, func(h heading) bool { return h.filled() > 1 }))]
	if likeliest.err != nil {
		return likeliest.err
	}
	return likeliest.missing(likeliest.line, column, likeliest.fields)
}

// read emits the records below the heading.
func (h heading) read(emit func(Record) bool) error {
	header, err := h.header(h.line, h.fields)
	if err != nil {
		return err
	}
	shifts, marked := newShiftCheck(h), h.holdsResults()
	fence := 0 // the line that ended a table pasted from Markdown
	for r := range h.records {
		switch {
		case r.line < h.line:
		case r.err != nil:
			return r.err
		case slices.EqualFunc(r.fields, h.fields, sameName): // the header, or its copy where files were joined
			fence = 0
		case len(r.fields) == 1 && codeFence.MatchString(r.fields[0]):
			fence = r.line
		case fence > 0:
			return h.errorf(r.line, "this may be a row, or a remark after the table that the ``` on line %d ends; remove the remark, or else that line", fence)
		case len(r.fields) > len(h.fields):
			advice := "name its column"
			if !h.isSheet {
				advice += fmt.Sprintf(", or put double quotes around a cell that holds %q", h.separator)
			}
			return h.errorf(r.line, "the row has more cells than the header: %.40q is past the last column; %s", r.fields[len(r.fields)-1], advice)
		default:
			if marked {
				r.removeTextMarks()
			}
			if err := shifts.refuse(r); err != nil || !emit(Record{Line: r.line, header: header, values: r.fields}) {
				return err
			}
		}
	}
	return nil
}

var codeFence = regexp.MustCompile("^ *```\\w* *$")

// sameName is quick to tell a question from a name.
func sameName(field, name string) bool {
	return len(field) < 2*len(name)+8 && fold(field) == fold(name)
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// WithUnixBreaks turns Windows and old Mac line endings into line feeds.
func WithUnixBreaks(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return lineBreaks.Replace(text)
}

// ResultColumns start the header that --csv writes. People correct such a file and give it back as golds.
const ResultColumns = "id,question,options,gold,answer,correct,status"

// textMark is the apostrophe by which that file keeps a spreadsheet from seeing a formula.
var textMark = regexp.MustCompile(`^'([\s\p{Z}]*[-=+@＝＋－＠])|(;)'("*[-=+@])`)

func (h heading) holdsResults() bool {
	columns := strings.Split(ResultColumns, ",")
	return slices.EqualFunc(h.fields[:min(len(h.fields), len(columns))], columns, sameName)
}

func (r rawRecord) removeTextMarks() {
	for i, field := range r.fields {
		r.fields[i] = textMark.ReplaceAllString(field, "$1$2$3")
	}
}
