package dataset

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
)

// A GoldForm says how a table's answers name their options. With none, each is an option's letter or its text.
type GoldForm string

const (
	byLetter   GoldForm = "letter"
	byText     GoldForm = "text"
	byIndexAt0 GoldForm = "index-from-0"
	byIndexAt1 GoldForm = "index-from-1"
)

// GoldForms lists the forms that a user can state.
var GoldForms = []GoldForm{byLetter, byText, byIndexAt0, byIndexAt1}

// withheld is the index that the Hub's test sets have in place of an answer.
const withheld = -1

func (form GoldForm) isIndex() bool { return form == byIndexAt0 || form == byIndexAt1 }

// choice returns the option that a gold names, from 1, or 0 if the gold is withheld.
func (form GoldForm) choice(gold string, options []string) (int, error) {
	switch form {
	case byLetter:
		for i := range options {
			if strings.EqualFold(strings.Trim(gold, "(). "), answer.Letter(i)) {
				return i + 1, nil
			}
		}
		return 0, fmt.Errorf("the answer %.40q is not the letter of one of the %d options", gold, len(options))
	case byText:
		if i := max(find(withoutLabels(options), gold), find(options, gold)); i >= 0 {
			return i + 1, nil
		}
		return 0, fmt.Errorf("the answer %.40q is not the text of one of the options: %.200s", gold, strings.Join(options, " | "))
	}
	base := 0
	if form == byIndexAt1 {
		base = 1
	}
	switch index, ok := indexIn(gold); {
	case ok && index == withheld:
		return 0, nil
	case ok && base <= index && index < base+len(options):
		return index - base + 1, nil
	}
	return 0, fmt.Errorf("the answer %.40q is not an %s into %d options", gold, form, len(options))
}

// Resolve turns a gold that names one of the options in this form into its letter, or into none if it is withheld.
func (form GoldForm) Resolve(q *Question) (err error) {
	if form == "" || len(q.Options) == 0 {
		return nil
	}
	q.Choice, err = form.choice(q.Gold, q.Options)
	if q.Gold = ""; q.Choice > 0 {
		q.Gold = answer.Letter(q.Choice - 1)
	}
	return err
}

// labelled returns the option whose label a gold is, from 1.
func labelled(gold string, labels, options []string) (int, error) {
	i := find(labels, gold)
	switch {
	case len(labels) != len(options):
		return 0, fmt.Errorf("there are %d labels for %d options", len(labels), len(options))
	case i < 0:
		return 0, fmt.Errorf("the answer %.40q is not one of the options' labels: %.200s", gold, strings.Join(labels, " | "))
	case slices.Contains(labels[i+1:], labels[i]):
		return 0, fmt.Errorf("several options have the label %.40q", gold)
	}
	return i + 1, nil
}

// find returns the index of a text, or -1. It ignores case only where that leaves no doubt, since 1 mW is not 1 MW.
func find(texts []string, text string) int {
	if i := slices.Index(texts, text); i >= 0 {
		return i
	}
	alike := func(other string) bool { return strings.EqualFold(other, text) }
	if i := slices.IndexFunc(texts, alike); i >= 0 && !slices.ContainsFunc(texts[i+1:], alike) {
		return i
	}
	return -1
}

// indexIn takes 2.0 too, which is how pandas saves a column with gaps.
func indexIn(text string) (int, bool) {
	number, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	return number, err == nil
}

// MayBeIndex reports whether the gold, as the file has it, could be its option's number from 0 or from 1.
func (q Question) MayBeIndex() bool {
	number, ok := indexIn(q.Gold)
	return ok && len(q.Options) > 0 && 0 <= number && number <= len(q.Options)
}

// TextOrIndex returns a question whose gold is one option's text and another's number, if all the golds can be read in both ways.
func TextOrIndex(questions []Question) (_ Question, found bool) {
	for _, form := range []GoldForm{byIndexAt0, byIndexAt1} {
		if q, found := form.rivalsText(questions); found {
			return q, true
		}
	}
	return Question{}, false
}

func (form GoldForm) rivalsText(questions []Question) (first Question, found bool) {
	for _, q := range questions {
		if q.Gold == "" || len(q.Options) == 0 {
			continue
		}
		choice, err := form.choice(q.Gold, q.Options)
		if err != nil {
			return Question{}, false
		}
		if !found && choice > 0 && q.Options[choice-1] != q.Gold {
			first, found = q, true
		}
	}
	return first, found
}

var (
	sureBlank     = regexp.MustCompile(`^[(\[<]?(?i:#?n ?/ ?a|n\. ?a\.?|k\. ?a\.|#nv|<na>|tbd|not (?:available|applicable))\.?[)\]>]?$|^\\N$`)
	likelyBlank   = regexp.MustCompile(`^\(?(?:NA|na|NaT|(?i:nan|null|nil|none|todo|tba|missing)|[-–—]+|\?+)\)?$`)
	failedFormula = regexp.MustCompile(`^#(?:DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)$`)
)

// HasPlaceholder reports whether the gold, as the file has it, is what people and programs write where they have none.
// It is not sure for those that may answer a question in free text, as None may. One of the options is no placeholder.
func (q Question) HasPlaceholder() (has, sure bool) {
	if q.Choice > 0 || len(q.Gold) > len("(not applicable.)") || find(q.Options, q.Gold) >= 0 {
		return false, false
	}
	sure = sureBlank.MatchString(q.Gold)
	return sure || likelyBlank.MatchString(q.Gold) || failedFormula.MatchString(q.Gold), sure
}
