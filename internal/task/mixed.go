package task

import (
	"fmt"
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
	gold, err := q.EnglishGold()
	if own := answer.TypeOf(gold); own == answer.Numbers || own == answer.Quantities {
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
		if t.Answer.SomeMath = t.Answer.SomeMath || q.Type == answer.Math; q.Type == answer.Texts && notes == nil && strings.Contains(q.Gold, ";") {
			notes = []string{fmt.Sprintf("the answer %.40q is read as one text; write | between answers if any of them is right", q.Gold)}
		}
	}
	return notes, checkDates(dates, errorf)
}

var word = regexp.MustCompile(`^\pL{3}`)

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
		shown := answer.TypeOf(gold)
		if own != "" && own != shown {
			return ""
		}
		own = shown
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
