package task

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

var (
	decimal  = regexp.MustCompile(`\d[.,]\d\d?\b|\.\d`) // "1,200" is none
	negative = regexp.MustCompile(`(?:^|[\s($])[-−]\$?\d`)
)

// addChecks gives a problem the checks that need no model.
func (r *Reader) addChecks(problem *search.Problem, q dataset.Question) {
	kind := r.Kind.Type // not the question's own, which comes from its gold
	// Other languages write numbers in ways that the calculator would misread, and dates and parts of LaTeX look like sums.
	if r.Style == search.CoT && languageOf(q) == language.English && kind != answer.Dates && kind != answer.Math {
		problem.Correct = answer.CorrectArithmetic
	}
	if kind == answer.Numbers || kind == answer.Mixed {
		problem.Plausible = func(given search.Answer) bool { return suits(string(given), q.Text) }
	}
}

// suits reports whether a number has decimals, or a sign, only if one in the question has.
func suits(amount, question string) bool {
	number, _, _ := strings.Cut(amount, " ")
	value, err := strconv.ParseFloat(strings.TrimSuffix(number, "%"), 64)
	whole := strings.HasSuffix(strconv.FormatFloat(value, 'f', 6, 64), ".000000")
	return err != nil || (whole || decimal.MatchString(question)) && (value >= 0 || negative.MatchString(question))
}
