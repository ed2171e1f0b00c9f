package records

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A shiftCheck finds records in which an unquoted separator has cut a field in two, and pushed
// the rest into columns that were empty. Such a record has no text past the header to betray it.
type shiftCheck struct {
	heading
	survey func() recordSurvey // takes a second pass, so it waits for a record that is in doubt
}

// A recordSurvey is what a table's records have in common.
type recordSurvey struct {
	narrowest   int  // the least width
	leastFilled int  // the fewest fields in a record that is no wider than the header
	padded      bool // whether all are equally wide, and one is plainly whole
}

func newShiftCheck(h heading) shiftCheck {
	return shiftCheck{h, sync.OnceValue(func() recordSurvey {
		s, widest, anyWhole := recordSurvey{narrowest: maxColumns, leastFilled: maxColumns}, 0, false
		for r := range h.records {
			if r.line <= h.line || slices.EqualFunc(r.fields, h.fields, sameName) {
				continue
			}
			s.narrowest, widest = min(s.narrowest, r.width), max(widest, r.width)
			if r.width <= h.width {
				s.leastFilled = min(s.leastFilled, len(r.fields))
			}
			anyWhole = anyWhole || !h.looksCut(r)
		}
		s.padded = anyWhole && s.narrowest == widest
		return s
	})}
}

func (c shiftCheck) refuse(r rawRecord) error {
	if r.width > c.width {
		if s := c.survey(); !s.padded && (c.looksCut(r) || len(r.fields) > s.leastFilled) {
			return c.errorf(r.line, "the row has more cells than the header, %d for %d; put double quotes around a cell that holds %q, or remove the one at the row's end",
				r.width, c.width, c.separator)
		}
		return nil
	}
	if i := c.cutNumber(r, wholeLeadingDigits); i > 0 && (isBlank(c.fields[i]) || c.survey().narrowest < min(r.width, len(c.fields))) {
		return c.errorf(r.line, "%.40s may be one number or two cells; put double quotes around a number, or else name every column and give every row all its commas",
			strings.TrimSpace(r.fields[i-1])+","+r.fields[i])
	}
	return nil
}

// looksCut reports whether a separator in a record stands as it would in a number or a sentence.
func (h heading) looksCut(r rawRecord) bool {
	afterSpace := func(field string) bool { return strings.HasPrefix(field, " ") }
	return h.cutNumber(r, leadingDigits) > 0 || slices.ContainsFunc(r.fields[1:], afterSpace) && !slices.ContainsFunc(h.fields, afterSpace)
}

var (
	leadingDigits      = regexp.MustCompile(`(?:^|[^\d.])\d{1,3}$`)
	wholeLeadingDigits = regexp.MustCompile(`^ *[-−]?\p{Sc}? ?\d{1,3}$`)
)

// cutNumber returns the index of a field that could be the 250 of 1,250, or 0.
func (h heading) cutNumber(r rawRecord, before *regexp.Regexp) int {
	for i := 1; i < len(r.fields) && h.separator == ','; i++ {
		if digits := len(r.fields[i]) - len(strings.TrimLeft(r.fields[i], "0123456789")); digits == 3 && before.MatchString(r.fields[i-1]) {
			return i
		}
	}
	return 0
}
