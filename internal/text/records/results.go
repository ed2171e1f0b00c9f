package records

import (
	"regexp"
	"slices"
)

// resultColumns start the rows that --csv writes, which people correct and give back as golds.
var resultColumns = []string{"id", "question", "options", "gold", "answer", "correct", "status"}

// textMark is the apostrophe by which those rows keep a spreadsheet from seeing a formula.
var textMark = regexp.MustCompile(`^'([\s\p{Z}]*[-=+@＝＋－＠])|(;)'("*[-=+@])`)

func (h heading) holdsResults() bool {
	return slices.EqualFunc(h.cells[:min(len(h.cells), len(resultColumns))], resultColumns, sameName)
}

func (r row) removeTextMarks() {
	for i, cell := range r.cells {
		r.cells[i] = textMark.ReplaceAllString(cell, "$1$2$3")
	}
}
