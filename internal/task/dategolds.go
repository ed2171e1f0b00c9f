package task

import (
	"regexp"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

var (
	inFigures   = regexp.MustCompile(`^\d\d?(?:/\d\d?/(?:\d\d){1,2}|-\d\d?-\d{4}|-\pL{3}-\d\d)$`)
	dayCount    = regexp.MustCompile(`^[2-5]\d{4}$`) // as a spreadsheet shows a date that has lost its format
	asksForDate = regexp.MustCompile(`(?i)\b(?:what|which)(?: \w+){0,3} date\b`)
)

// isUnreadDate reports whether a gold of another type is most likely a date, with its day first, a short year or no format.
func isUnreadDate(q dataset.Question) bool {
	return q.Type == answer.Texts && inFigures.MatchString(q.Gold) || q.Type == answer.Numbers && dayCount.MatchString(q.Gold) && asksForDate.MatchString(q.Text)
}

// checkDates refuses a date that [isUnreadDate], or whose order is in doubt.
func checkDates(dates []dataset.Question, errorf errorAt) error {
	var order answer.DateOrder
	for _, q := range dates {
		if q.Type != answer.Dates {
			return errorf(q, "the answer %q looks like a date that cannot be read safely; write dates as in 2021-12-25, or if it is none put %s in a column named type", q.Gold, q.Type)
		}
		order.Note(q.Gold)
	}
	for _, q := range dates {
		if q.Gold == order.Doubtful() {
			return errorf(q, "the date %q could have the month or the day first; write dates as in 2021-12-25, or if it is the month put date in a column named type", q.Gold)
		}
	}
	return nil
}
