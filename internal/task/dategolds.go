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
	slashed     = regexp.MustCompile(`^0?(\d\d?)/0?(\d\d?)/\d{4}$`)
)

// isUnreadDate reports whether a gold of another type is most likely a date, with its day first, a short year or no format.
func isUnreadDate(q dataset.Question) bool {
	return q.Type == answer.Texts && inFigures.MatchString(q.Gold) || q.Type == answer.Numbers && dayCount.MatchString(q.Gold) && asksForDate.MatchString(q.Text)
}

// checkDateOrder refuses a date such as 3/4/2021, unless others show that the month comes first and none that the day does.
func checkDateOrder(dates []dataset.Question, errorf errorAt) error {
	var doubtful []dataset.Question
	monthFirst := false
	for _, q := range dates {
		switch parts := slashed.FindStringSubmatch(q.Gold); {
		case q.Type != answer.Dates:
			return errorf(q, "the answer %q looks like a date that cannot be read safely; write dates as in 2021-12-25, or if it is none put %s in a column named type", q.Gold, q.Type)
		case parts == nil || parts[1] == parts[2]:
		case len(parts[2]) == 2 && parts[2] > "12":
			monthFirst = true
		default:
			doubtful = append(doubtful, q)
		}
	}
	if len(doubtful) > 0 && !monthFirst {
		return errorf(doubtful[0], "the date %q could have the month or the day first; write dates as in 2021-12-25, or if it is the month put date in a column named type", doubtful[0].Gold)
	}
	return nil
}
