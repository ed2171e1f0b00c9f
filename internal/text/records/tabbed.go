package records

import (
	"iter"
	"path/filepath"
	"strings"
)

// ScanTabbed is [Scan] for publishers' files. It reads TSV with a record to each line, since their fields
// open and close quotes freely, and removes quotes only if the whole file is quoted by the rules of CSV.
// A TSV file that has no header with the column has the columns unnamed, if any are given.
func ScanTabbed(name string, data []byte, column string, unnamed ...string) iter.Seq2[Record, error] {
	return scan(name, data, column, func(name, text, column string, emit func(Record) bool) error {
		if !strings.Contains(text, "\t") || strings.EqualFold(filepath.Ext(name), ".csv") {
			return readDelimited(name, text, column, emit)
		}
		t := tabbedTable(name, WithUnixBreaks(text))
		with, without := t.headings(column)
		switch {
		case len(with) > 0:
			return with[0].read(emit)
		case len(unnamed) == 0:
			return missingColumn(column, without)
		}
		header, err := t.header(0, unnamed)
		if err != nil {
			return err
		}
		for r := range t.records {
			if len(r.fields) != len(unnamed) {
				return t.errorf(r.line, "expected %d cells with tabs between them (%s), and found %d", len(unnamed), strings.Join(unnamed, ", "), len(r.fields))
			}
			if !emit(Record{Line: r.line, header: header, values: r.fields}) {
				break
			}
		}
		return nil
	})
}

func tabbedTable(name, text string) table {
	from, quoted := source{name: name, separator: '\t'}, isQuoted(text)
	return table{from, func(yield func(rawRecord) bool) {
		number := 0
		for line := range strings.SplitSeq(text, "\n") {
			number++
			r := rawRecord{line: number, fields: strings.SplitN(line, "\t", maxColumns+1)}
			if len(r.fields) > maxColumns {
				r.err = from.errorf(number, "the row has more cells than the limit of %d", maxColumns)
			}
			for i, field := range r.fields {
				if quoted && strings.HasPrefix(field, `"`) {
					r.fields[i] = strings.ReplaceAll(field[1:len(field)-1], `""`, `"`)
				}
			}
			if r.fields = withoutBlankEnd(r.fields); len(r.fields) > 0 && !yield(r) {
				return
			}
		}
	}}
}

// isQuoted reports whether every field that holds a quote is enclosed in quotes, with those inside it doubled.
func isQuoted(text string) bool {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\t' || r == '\n' }) {
		if strings.Contains(field, `"`) && (len(field) < 2 || field[0] != '"' || closingQuote(field[1:]) != len(field)-2) {
			return false
		}
	}
	return true
}
