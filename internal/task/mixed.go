package task

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// isMixed reports whether the one type that was inferred would misread some question's gold.
func isMixed(questions []dataset.Question, inferred answer.Type) bool {
	if inferred == answer.Math && !slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Type != "" }) {
		// A set of maths problems has the odd word for an answer, and its prompt has that boxed too.
		others := slices.DeleteFunc(slices.Clone(questions), func(q dataset.Question) bool {
			own := ownType(q)
			return own == answer.Math || own == answer.Numbers || q.Gold == "" || own == answer.Texts && !word.MatchString(q.Gold)
		})
		return 10*len(others) > len(questions)
	}
	return slices.ContainsFunc(questions, func(q dataset.Question) bool {
		switch {
		case q.Type != "":
			return q.Type != inferred
		case q.Gold == "" || q.Choice > 0 || inferred == answer.Letters || inferred == answer.Math:
			return false
		case len(q.Options) > 0:
			_, isText := answer.Kind{Type: inferred}.RuleIn(q.Options, q.Lang).FromGold(q.Gold)
			_, isLetter := answer.Kind{Type: answer.Letters}.RuleIn(q.Options, q.Lang).FromGold(q.Gold)
			return isLetter && !isText
		case inferred == answer.Texts:
			alternatives, _ := answer.Alternatives(q.Gold)
			number, _ := englishNumber(q)
			return alternatives[0] != q.Gold || number != q.Gold || answer.TypeOf(inEnglish(q)) != answer.Texts
		}
		return inferred == answer.Numbers && answer.TypeOf(q.Gold) == answer.Quantities
	})
}

// englishNumber returns a gold as it is, unless it is a number or a quantity with the marks of its language.
func englishNumber(q dataset.Question) (string, error) {
	if gold, err := q.EnglishGold(); answer.TypeOf(gold) == answer.Numbers || answer.TypeOf(gold) == answer.Quantities {
		return gold, err
	}
	return q.Gold, nil
}

// statedType returns the type that a file states for all its questions, or "".
func statedType(questions []dataset.Question) answer.Type {
	if slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Type != questions[0].Type }) {
		return ""
	}
	return questions[0].Type
}

// typeEach gives each question the type of its own gold, unless the file states one.
func (t *Task) typeEach(questions []dataset.Question, errorf errorAt) (notes []string, err error) {
	var dates []dataset.Question
	otherLetters := slices.ContainsFunc(questions, func(q dataset.Question) bool {
		return len(q.Gold) == 1 && len(q.Options) == 0 && !strings.ContainsAny(q.Gold, "YNyn0123456789")
	})
	for i := range questions {
		q := &questions[i]
		if q.Type != answer.Texts && len(q.Options) == 0 {
			if q.Gold, err = englishNumber(*q); err != nil {
				return nil, errorf(*q, "%w", err)
			}
		}
		if q.TypeIsStated = q.Type != ""; q.Type == "" || len(q.Options) > 0 {
			if q.Type = ownType(*q); q.Type == answer.Texts && len(q.Gold) == 1 && !otherLetters {
				q.Type = answer.YesNo
			}
			if q.Type == answer.Dates || isUnreadDate(*q) {
				dates = append(dates, *q)
			}
			if q.Type == answer.Texts && q.Lang == "" && decimalComma.MatchString(strings.Trim(q.Gold, "$€£% ")) {
				return nil, errorf(*q, noNumberInEnglish, q.Gold)
			}
		}
		if q.Type == answer.Numbers && !q.TypeIsStated && answer.IsMoney(q.Gold) { // so that cents are converted
			q.Type = answer.Quantities
		}
		if t.Answer.SomeMath = t.Answer.SomeMath || q.Type == answer.Math; q.Type == answer.Texts && notes == nil && strings.Contains(q.Gold, ";") {
			notes = []string{fmt.Sprintf("the answer %.40q is read as one text; write | between answers if any of them is right", q.Gold)}
		}
	}
	return notes, checkDateOrder(dates, errorf)
}

var (
	word        = regexp.MustCompile(`^\pL{3}`)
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

// ownType returns the type that a question's gold shows. It is "" where there is none, or there are alternatives of several types.
func ownType(q dataset.Question) (own answer.Type) {
	switch letter := strings.Trim(q.Gold, "()"); {
	case len(q.Options) > 0:
		return answer.Letters
	case q.Gold == "":
		return ""
	case len(letter) == 1 && strings.Contains(strings.ToLower(q.Text), "a)") && strings.Contains(strings.ToLower(q.Text), strings.ToLower(letter)+")") && answer.TypeOf(letter) == answer.Texts:
		return answer.Letters // the question lists them itself
	}
	alternatives, _ := answer.Alternatives(inEnglish(q))
	for _, gold := range alternatives {
		if own != "" && own != answer.TypeOf(gold) {
			return ""
		}
		own = answer.TypeOf(gold)
	}
	return own
}

// readAlternatives is [Task.readGold] for mixed answers. A text that need not be a list stays among its parts.
func (t *Task) readAlternatives(q dataset.Question) (gold string, ok bool) {
	rule := t.Answer.Of(q.Type).RuleIn(q.Options, q.Lang)
	alternatives, sure := answer.Alternatives(q.Gold)
	if gold, ok := rule.FromGold(q.Gold); ok && (len(q.Options) > 0 || q.TypeIsStated && !sure) {
		return gold, true
	} else if ok && !sure {
		alternatives = append(alternatives, q.Gold)
	}
	for i := range alternatives {
		if alternatives[i], ok = rule.FromGold(alternatives[i]); !ok {
			return "", false
		}
	}
	return strings.Join(alternatives, answer.Either), true
}

// Retyped returns a question whose gold is as it was written, with that gold read as one of mixed answers.
func Retyped(q dataset.Question) (dataset.Question, bool) {
	t, one := &Task{Answer: answer.Kind{Type: answer.Mixed}}, []dataset.Question{q}
	one[0].Type = ""
	_, err := t.normalizeGolds(one, func(_ dataset.Question, format string, args ...any) error { return fmt.Errorf(format, args...) })
	return one[0], err == nil
}

// describe says how a user's own file was read.
func (t *Task) describe(data dataset.Dataset) string {
	types, categories := map[answer.Type]int{}, map[string]bool{}
	var several []string
	for _, q := range data.Questions {
		if q.Gold != "" {
			types[t.Answer.Of(q.Type).Type]++
		}
		if q.Category != "" {
			categories[q.Category] = true
		}
		if t.Answer.Type == answer.Mixed && strings.Contains(q.Gold, answer.Either) {
			several = append(several, q.Gold)
		}
	}
	text := fmt.Sprintf("read %d questions from %s", len(data.Questions), data.Path)
	if len(categories) > 0 {
		text += fmt.Sprintf(", in %d categories", len(categories))
	}
	var counts []string
	for _, kind := range slices.SortedFunc(maps.Keys(types), func(a, b answer.Type) int { return cmp.Or(types[b]-types[a], cmp.Compare(a, b)) }) {
		counts = append(counts, fmt.Sprintf("%d %s", types[kind], kind))
	}
	if counts != nil {
		text += "; their answers: " + strings.Join(counts, ", ")
	}
	if several != nil {
		text += fmt.Sprintf("; %d allow alternatives, such as %.60q", len(several), several[0])
	}
	return text
}
