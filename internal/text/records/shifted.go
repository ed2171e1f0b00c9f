package records

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A shiftCheck finds rows in which an unquoted separator has cut a cell in two, and pushed
// the rest into columns that were empty. Such a row has no text past the header to betray it.
type shiftCheck struct {
	heading
	survey func() rowSurvey // takes a second pass, so it waits for a row that is in doubt
}

// A rowSurvey is what a table's rows have in common.
type rowSurvey struct {
	narrowest   int  // the least width
	leastFilled int  // the fewest cells in a row that is no wider than the header
	padded      bool // whether all are equally wide, and one is plainly whole
}

func newShiftCheck(h heading) shiftCheck {
	return shiftCheck{h, sync.OnceValue(func() rowSurvey {
		s, widest, anyWhole := rowSurvey{narrowest: maxColumns, leastFilled: maxColumns}, 0, false
		for r := range h.rows {
			if r.line <= h.line || slices.EqualFunc(r.cells, h.cells, sameName) {
				continue
			}
			s.narrowest, widest = min(s.narrowest, r.width), max(widest, r.width)
			if r.width <= h.width {
				s.leastFilled = min(s.leastFilled, len(r.cells))
			}
			anyWhole = anyWhole || !h.looksCut(r)
		}
		s.padded = anyWhole && s.narrowest == widest
		return s
	})}
}

func (c shiftCheck) refuse(r row) error {
	if r.width > c.width {
		if s := c.survey(); !s.padded && (c.looksCut(r) || len(r.cells) > s.leastFilled) {
			return c.errorf(r.line, "the row has more cells than the header, %d for %d; put double quotes around a cell that holds %q, or remove the one at the row's end",
				r.width, c.width, c.separator)
		}
		return nil
	}
	if i := c.cutNumber(r, wholeLeadingDigits); i > 0 && (isBlank(c.cells[i]) || c.survey().narrowest < min(r.width, len(c.cells))) {
		return c.errorf(r.line, "%.40s may be one number or two cells; put double quotes around a number, or else name every column and give every row all its commas",
			strings.TrimSpace(r.cells[i-1])+","+r.cells[i])
	}
	return nil
}

// looksCut reports whether a separator in a row stands as it would in a number or a sentence.
func (h heading) looksCut(r row) bool {
	afterSpace := func(cell string) bool { return strings.HasPrefix(cell, " ") }
	return h.cutNumber(r, leadingDigits) > 0 || slices.ContainsFunc(r.cells[1:], afterSpace) && !slices.ContainsFunc(h.cells, afterSpace)
}

var (
	leadingDigits      = regexp.MustCompile(`(?:^|[^\d.])\d{1,3}$`)
	wholeLeadingDigits = regexp.MustCompile(`^ *[-−]?\p{Sc}? ?\d{1,3}$`)
)

// cutNumber returns the index of a cell that could be the 250 of 1,250, or 0.
func (h heading) cutNumber(r row, before *regexp.Regexp) int {
	for i := 1; i < len(r.cells) && h.separator == ','; i++ {
		if digits := len(r.cells[i]) - len(strings.TrimLeft(r.cells[i], "0123456789")); digits == 3 && before.MatchString(r.cells[i-1]) {
			return i
		}
	}
	return 0
}
