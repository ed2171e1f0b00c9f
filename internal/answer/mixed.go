package answer

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// Of returns the kind of one question's answer, given its own type, which only [Mixed] heeds.
func (k Kind) Of(own Type) Kind {
	if k.Type == Mixed && own != "" {
		k.Type = own
	}
	return k
}

// NeedsAlgebra reports whether any answer may be [Kind.Symbolic].
func (k Kind) NeedsAlgebra() bool { return k.Type == Math || k.Type == Mixed && k.SomeMath }

// Either parts the alternatives in the canonical gold of a [Mixed] kind.
const Either = " | "

// IsGold reports whether an answer equals a question's gold, or among [Mixed] answers any of its alternatives.
func (k Kind) IsGold(own Type, options []string, given, gold string) bool {
	rule, right := k.Of(own).Rule(options), []string{gold}
	if k.Type == Mixed {
		right = append(right, strings.Split(gold, Either)...)
	}
	return slices.ContainsFunc(right, func(gold string) bool { return rule.Equal(given, gold) })
}

var (
	listMark = regexp.MustCompile(`\s*[|\n]\s*`)
	// These may also be part of one answer, as in "Truth or Dare".
	wordsForEither = regexp.MustCompile(`,? or | / `)
)

// Alternatives returns the answers that a gold allows, and whether it can only be meant as a list of them.
func Alternatives(gold string) (all []string, sure bool) {
	if strings.HasPrefix(gold, `["`) && json.Unmarshal([]byte(gold), &all) == nil {
		return all, true
	} else if TypeOf(gold) != Texts {
		return []string{gold}, true
	}
	if all = listMark.Split(gold, -1); len(all) == 1 {
		all = wordsForEither.Split(gold, -1)
	} else {
		sure = true
	}
	if slices.ContainsFunc(all, func(part string) bool { return strings.TrimSpace(part) == "" }) { // as in |x|
		return []string{gold}, true
	}
	return all, sure || len(all) == 1
}

var paddedCode = regexp.MustCompile(`^0\d+$`)

// TypeOf returns the type that one gold shows by itself. A letter alone shows none but Texts.
func TypeOf(gold string) Type {
	reads := func(r Rule) bool { _, ok := r.FromGold(gold); return ok }
	switch {
	case len(gold) > 1 && reads(verdictRule{dialect: english}):
		return YesNo
	case paddedCode.MatchString(gold):
		return Texts
	case reads(dateRule{english}):
		return Dates
	case readAmount(gold).size > 0 && readAmount(gold).symbol != "dollar":
		return Quantities
	case reads(numberRule{dialect: english}):
		return Numbers
	case latexCommand.MatchString(gold):
		return Math
	}
	return Texts
}

// An anyRule takes whatever a chain concludes: a date or a number where it is one, and otherwise its text.
type anyRule struct{ measureRule }

var leadsWithANumber = regexp.MustCompile(`^(?i:(?:about|approximately|around|exactly) )?[-+(\s\p{Sc}]*\d`)

func (r anyRule) FromProse(text string) (string, bool) {
	stated, ok := textRule{r.dialect}.FromProse(text)
	if date := soleDate(stated); date != "" {
		return date, true
	}
	if !ok || leadsWithANumber.MatchString(inFigures(plain(stated))) && (readAmount(stated).figure != nil || stated == strings.ToLower(stated) && !strings.ContainsAny(stated, ":")) {
		if number, found := r.numberRule.FromProse(text); found {
			return number, true
		}
	}
	return stated, ok
}

func (r anyRule) FromValue(text string) (string, bool) {
	if number, ok := r.numberRule.FromValue(text); ok && !paddedCode.MatchString(text) {
		return number, true
	} else if text == "None" {
		return "", false
	}
	return textRule{r.dialect}.FromValue(text)
}

func (r anyRule) FromGold(text string) (string, bool) { return textRule{r.dialect}.FromValue(text) }

func (r anyRule) Equal(a, b string) bool {
	return textRule{r.dialect}.Equal(a, b) || r.measureRule.Equal(a, b) || dateRule{r.dialect}.Equal(a, b)
}
