package records

import (
	"regexp"
	"slices"
	"strings"
)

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
