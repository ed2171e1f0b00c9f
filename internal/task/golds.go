package task

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// An errorAt returns a bad-input error that names a question's place.
type errorAt func(q dataset.Question, format string, args ...any) error

// normalizeNumberFormat puts golds such as 2,5 in English format, if the answers are numbers.
func (t *Task) normalizeNumberFormat(questions []dataset.Question, errorf errorAt) (ambiguity error) {
	if questions[0].Lang == "" && t.Answer.Type == "" {
		return refuseDecimalCommas(questions, errorf)
	}
	if questions[0].Lang == "" || t.Answer.Type != "" && t.Answer.Type != answer.Numbers {
		return nil
	}
	golds := make([]string, len(questions))
	for i, q := range questions {
		if golds[i] = q.Gold; q.Gold == "" || len(q.Options) > 0 {
			continue
		}
		var err error
		if golds[i], err = q.EnglishGold(); err != nil && ambiguity == nil {
			ambiguity = errorf(q, "%w", err)
		}
		if _, ok := (answer.Kind{Type: answer.Numbers}).RuleIn(nil, q.Lang).FromGold(golds[i]); !ok && t.Answer.Type == "" {
			return nil
		}
	}
	for i, gold := range golds {
		questions[i].Gold = gold
	}
	return ambiguity
}

var (
	onlyFigures  = regexp.MustCompile(`^-?[\d.,]*$`)
	decimalComma = regexp.MustCompile(`^-?(?:[\d.]+,(?:\d\d?|\d{4,})|0,\d+)$`)
)

const noNumberInEnglish = "the answer %.40s is no number in English; write a decimal point, state the questions' language, as in --lang de, or give --answer-type text"

// refuseDecimalCommas is for data with no language, whose numbers would otherwise be taken for texts.
func refuseDecimalCommas(questions []dataset.Question, errorf errorAt) error {
	if slices.ContainsFunc(questions, func(q dataset.Question) bool { return len(q.Options) == 0 && !onlyFigures.MatchString(q.Gold) }) {
		return nil
	}
	for _, q := range questions {
		if len(q.Options) == 0 && decimalComma.MatchString(q.Gold) {
			return errorf(q, noNumberInEnglish, q.Gold)
		}
	}
	return nil
}

// inEnglish returns a gold, in English if it is one of its language's words for yes, no or maybe.
func inEnglish(q dataset.Question) string {
	if q.Lang != "" && len(q.Options) == 0 {
		if verdict, ok := (answer.Kind{Type: answer.YesNoMaybe}).RuleIn(nil, q.Lang).FromValue(q.Gold); ok {
			return verdict
		}
	}
	return q.Gold
}

func (t *Task) readGold(q dataset.Question) (gold string, ok bool) {
	if t.Answer.Type == answer.Mixed {
		return t.readAlternatives(q)
	}
	return t.Answer.RuleIn(q.Options, q.Lang).FromGold(q.Gold)
}

// normalizeGolds infers the type of answer if need be, saying so, and puts the golds in canonical form.
func (t *Task) normalizeGolds(questions []dataset.Question, errorf errorAt) (notes []string, err error) {
	for i, q := range questions {
		questions[i].Gold = dataset.FinalAnswer(q.Gold)
	}
	notes = t.signAccounts(questions)
	if t.Answer.Type == "" {
		more, err := t.inferType(questions)
		if notes = append(notes, more...); err != nil {
			return nil, err
		}
	}
	if t.Answer.Type == answer.Mixed {
		more, err := t.typeEach(questions, errorf)
		if notes = append(notes, more...); err != nil {
			return nil, err
		}
	} else {
		for i := range questions {
			questions[i].Type = ""
		}
	}
	var doubtful dataset.Question // whose gold the others leave in doubt
	switch t.Answer.Type {
	case answer.Letters:
		doubtful, err = chooseLetterOrText(questions)
	case answer.Numbers, answer.Math:
		doubtful, err = dataset.AmbiguousMark(questions)
	case answer.Mixed:
		if doubtful, err = chooseLetterOrText(questions); err == nil {
			doubtful, err = dataset.AmbiguousMark(questions)
		}
	}
	if err != nil {
		return nil, errorf(doubtful, "%w", err)
	}
	textOrIndex, mayBeIndexes := dataset.TextOrIndex(questions)
	for i, q := range questions {
		if q.Gold == "" {
			continue
		}
		if q.Choice > 0 {
			if t.Answer.Of(q.Type).Type != answer.Letters {
				questions[i].Gold = q.Options[q.Choice-1]
			}
			continue
		}
		if t.Answer.Type == answer.Numbers && len(q.Options) == 0 {
			questions[i].Unit = answer.UnitOf(q.Gold)
		}
		var ok bool
		if questions[i].Gold, ok = t.readGold(q); !ok {
			reason := notAnAnswer(q.Gold, cmp.Or(q.Type, t.Answer.Type), q.Options)
			if q.MayBeIndex() {
				reason += "\n" + stateTheBase
			}
			return nil, errorf(q, "%s", reason)
		}
	}
	if mayBeIndexes {
		return nil, errorf(textOrIndex, "the answer %s is one option's text and another's number, and no other answer shows which is meant; if it is the text, give --answer-is text; %s", textOrIndex.Gold, stateTheBase)
	}
	return notes, nil
}

// inAccounts is a negative number as a spreadsheet's accounting format saves it.
var inAccounts = regexp.MustCompile(`^(\p{Sc}?) *\((\p{Sc}?\d{1,3}(?:,\d{3})*(?:\.\d+)?%?)\)$`)

// signAccounts gives such golds their minus, unless the brackets may be a label's or, among formulas, a pair's.
func (t *Task) signAccounts(questions []dataset.Question) (notes []string) {
	showsAccounts := slices.ContainsFunc(questions, func(q dataset.Question) bool { return !strings.HasSuffix(q.Gold, ")") }) &&
		!slices.ContainsFunc(questions, func(q dataset.Question) bool { return strings.Contains(q.Gold, `\`) })
	for i, q := range questions {
		if len(q.Options) > 0 || !strings.HasSuffix(q.Gold, ")") || !inAccounts.MatchString(q.Gold) || strings.Contains(q.Text, q.Gold[1:]) {
			continue
		}
		stated := answer.Kind{Type: cmp.Or(t.Answer.Type, answer.Mixed)}.Of(q.Type).Type
		if stated == answer.Numbers || stated == answer.Quantities || stated == answer.Mixed && showsAccounts {
			if questions[i].Gold = inAccounts.ReplaceAllString(q.Gold, "-$1$2"); notes == nil {
				notes = []string{fmt.Sprintf("%.40s is read as %.40s, as in accounts", q.Gold, questions[i].Gold)}
			}
		}
	}
	return notes
}

// inferType sets the type that the file states or that suits all its golds, and otherwise has each go by its own.
func (t *Task) inferType(questions []dataset.Question) (notes []string, _ error) {
	inferred, doubt := answer.Infer(func(yield func(string, []string) bool) {
		for _, q := range questions {
			if !yield(inEnglish(q), q.Options) {
				return
			}
		}
	})
	stated := statedType(questions)
	switch hasAlternatives := func(q dataset.Question) bool { all, sure := answer.Alternatives(q.Gold); return sure && len(all) > 1 }; {
	case stated != "" && !slices.ContainsFunc(questions, hasAlternatives):
		t.Answer.Type = stated
		return nil, nil
	case stated != "" || isMixed(questions, inferred):
		inferred, doubt = answer.Mixed, ""
	case inferred == "" && doubt != "":
		return nil, badinput.Errorf("%s", doubt)
	case inferred == "":
		return nil, nil
	}
	t.Answer.Type, notes = inferred, []string{fmt.Sprintf("inferred the answer type %s; --answer-type overrides it", inferred)}
	if doubt != "" {
		notes = append(notes, doubt)
	}
	return notes, nil
}

const stateTheBase = "if it is an option's number, say how they are counted: --answer-is index-from-0 or --answer-is index-from-1"

// chooseLetterOrText reads a gold that is one option's letter and another's text, as C is among
// programming languages, in the way of the other golds. Where they do not tell, it is an error.
func chooseLetterOrText(questions []dataset.Question) (dataset.Question, error) {
	var anyLetter, anyText bool
	var both []*dataset.Question
	textIndex := func(q *dataset.Question) int {
		return slices.IndexFunc(q.Options, func(option string) bool { return strings.EqualFold(option, q.Gold) })
	}
	for i := range questions {
		q := &questions[i]
		if q.Choice > 0 || q.Type != "" && q.Type != answer.Letters {
			continue
		}
		letter, text := -1, textIndex(q)
		if len(q.Gold) == 1 {
			letter = strings.Index("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:len(q.Options)], strings.ToUpper(q.Gold))
		}
		if letter < 0 || text < 0 {
			anyLetter, anyText = anyLetter || letter >= 0, anyText || text >= 0
		} else if letter != text {
			both = append(both, q)
		}
	}
	if len(both) > 0 && anyLetter == anyText {
		q := both[0]
		return *q, fmt.Errorf("the answer %s is one option's letter and another's text, and the other answers do not show which is meant; "+
			"give --answer-is letter or --answer-is text, or write (%s) or (%s) for the option that you mean", q.Gold, strings.ToUpper(q.Gold), answer.Letter(textIndex(q)))
	}
	for _, q := range both {
		if anyText {
			q.Gold = answer.Letter(textIndex(q))
		}
	}
	return dataset.Question{}, nil
}

func notAnAnswer(gold string, kind answer.Type, options []string) string {
	if len(options) > 0 {
		return fmt.Sprintf("the answer %.40q is neither the letter nor the text of one of the options: %.200s", gold, strings.Join(options, " | "))
	}
	if kind == answer.Dates && inFigures.MatchString(gold) {
		return fmt.Sprintf("the answer %.40q is not of the type date, with its month first and a whole year; write dates as in 2021-12-25", gold)
	}
	return fmt.Sprintf("the answer %.40q is not of the type %s; correct it, or choose another --answer-type", gold, kind)
}
