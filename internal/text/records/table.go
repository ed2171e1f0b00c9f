package records

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// headerWithin is the number of rows, not counting blank ones, that are searched for the header.
const headerWithin = 100

// A row has at least one cell that is not blank, and ends in one. A row with an
// error has the best guess at its cells, since it may only be a title.
type row struct {
	line  int
	cells []string
	width int // in CSV and TSV, its cells with the blank ones at the end
	err   error
}

// withoutBlankEnd returns a copy of the cells up to the last that is not blank.
func withoutBlankEnd(cells []string) []string {
	for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	return slices.Clone(cells)
}

func (r row) filled() (count int) {
	for _, cell := range r.cells {
		if !isBlank(cell) {
			count++
		}
	}
	return count
}

// A table is one sheet, or a text as one separator splits it.
type table struct {
	source
	rows iter.Seq[row] // starts from the top each time
}

// A heading is a row that may be its table's header.
type heading struct {
	table
	row
}

// headings returns the table's first rows: those that have the column, and the others.
// Every row has the column "".
func (t table) headings(column string) (with, without []heading) {
	for r := range t.rows {
		if column == "" || slices.ContainsFunc(r.cells, func(cell string) bool { return fold(cell) == column }) {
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

// missingColumn lists the cells of the likeliest header: the first row that has several,
// as a title has one. Where no row has any, the file is empty, and that is not its error.
func missingColumn(column string, rows []heading) error {
	if len(rows) == 0 {
		return nil
	}
	likeliest := rows[max(0, slices.IndexFunc(rows, func(h heading) bool { return h.filled() > 1 }))]
	if likeliest.err != nil {
		return likeliest.err
	}
	return likeliest.missing(likeliest.line, column, likeliest.cells)
}

// read emits the rows below the heading.
func (h heading) read(emit func(Record) bool) error {
	header, err := h.header(h.line, h.cells)
	if err != nil {
		return err
	}
	shifts, marked := newShiftCheck(h), h.holdsResults()
	for r := range h.rows {
		switch {
		case r.line < h.line:
		case r.err != nil:
			return r.err
		case slices.EqualFunc(r.cells, h.cells, sameName): // the header, or its copy where files were joined
		case len(r.cells) > len(h.cells):
			advice := "name its column"
			if !h.isSheet {
				advice += fmt.Sprintf(", or put double quotes around a cell that holds %q", h.separator)
			}
			return h.errorf(r.line, "the row has more cells than the header: %.40q is past the last column; %s", r.cells[len(r.cells)-1], advice)
		default:
			if marked {
				r.removeTextMarks()
			}
			if err := shifts.refuse(r); err != nil || !emit(Record{Line: r.line, header: header, values: r.cells}) {
				return err
			}
		}
	}
	return nil
}

// sameName is quick to tell a question from a name.
func sameName(cell, name string) bool {
	return len(cell) < 2*len(name)+8 && fold(cell) == fold(name)
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// WithUnixBreaks turns Windows and old Mac line endings into line feeds.
func WithUnixBreaks(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return lineBreaks.Replace(text)
}
