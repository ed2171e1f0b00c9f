package records

import (
	"bytes"
	"encoding/xml"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A merge is a cell that a sheet shows across several rows. Only its top row holds the value.
type merge struct{ column, top, bottom int }

// mergesIn reads the end of a sheet's XML, by top row. excelize would load the whole sheet for them.
func mergesIn(sheet []byte) (merges []merge) {
	end := bytes.LastIndex(sheet, []byte("sheetData>"))
	if end < 0 {
		return nil
	}
	decoder := xml.NewDecoder(bytes.NewReader(sheet[end:]))
	for token, err := decoder.RawToken(); err == nil; token, err = decoder.RawToken() { // a sheetCheck tells of damage
		if element, ok := token.(xml.StartElement); ok && element.Name.Local == "mergeCell" {
			first, last, _ := strings.Cut(attribute(element, "ref"), ":")
			column, top, _ := excelize.CellNameToCoordinates(first)
			if _, bottom, _ := excelize.CellNameToCoordinates(last); column > 0 && top < bottom {
				merges = append(merges, merge{column - 1, top, bottom})
			}
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return a.top - b.top })
	return merges
}

// withMerges returns the records with a merged cell's value in each that it spans.
// The column that makes a row a record is left out, so that none is read twice.
func (h heading) withMerges(merges []merge, column string) iter.Seq[rawRecord] {
	merges = slices.DeleteFunc(merges, func(m merge) bool {
		return m.top <= h.line || m.column >= len(h.fields) || fold(h.fields[m.column]) == column
	})
	if len(merges) == 0 {
		return h.records
	}
	return func(yield func(rawRecord) bool) {
		ahead, values, until := merges, make([]string, len(h.fields)), make([]int, len(h.fields))
		for r := range h.records {
			for ; len(ahead) > 0 && ahead[0].top <= r.line; ahead = ahead[1:] {
				if m := ahead[0]; m.top == r.line && m.column < len(r.fields) {
					values[m.column], until[m.column] = r.fields[m.column], m.bottom
				}
			}
			for i, bottom := range until {
				if r.line <= bottom {
					r.fields = append(r.fields, make([]string, max(0, i+1-len(r.fields)))...)
					r.fields[i] = values[i]
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}
