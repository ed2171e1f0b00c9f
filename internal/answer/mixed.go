package answer

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// Of returns the kind of one question's gold, given its own type, which only [Mixed] heeds.
// A number among others is a quantity that may have no unit, so that 25% and $5 keep theirs.
func (k Kind) Of(own Type) Kind {
	switch {
	case k.Type != Mixed || own == "":
	case own == Numbers:
		k.Type = Quantities
	default:
		k.Type = own
	}
	return k
}

// NeedsAlgebra reports whether any answer may be [Kind.Symbolic].
func (k Kind) NeedsAlgebra() bool { return k.Type == Math || k.Type == Mixed && k.SomeMath }

// Either parts the alternatives in the canonical gold of a [Mixed] kind.
const Either = " | "

var (
	listMark = regexp.MustCompile(`\s*\|\s*`)
	// These may also be part of one answer, as in "Truth or Dare".
	wordsForEither = regexp.MustCompile(`,? or | / `)
	withAside      = regexp.MustCompile(`^(\pL[^()]*) \(\pL[^()]*\)$`)
	valueOfX       = regexp.MustCompile(`^[a-z] ?= ?(-?\d[\d./]*)$`)
	isOneAnswer    = regexp.MustCompile(`=| or (?:older|younger|more|less|fewer|above|below|over|under|later|earlier|higher|lower|so)$`)
)

// Alternatives returns the answers that a gold allows, and whether it can only be meant as a list of them.
func Alternatives(gold string) (all []string, sure bool) {
	if strings.HasPrefix(gold, `["`) && json.Unmarshal([]byte(gold), &all) == nil {
		return all, true
	}
	switch own := TypeOf(gold); {
	case own == Math:
		all, sure = strings.Split(gold, Either), true
	case own == Texts && strings.Contains(gold, "|"):
		all, sure = listMark.Split(gold, -1), true
	case own == Texts && valueOfX.MatchString(gold):
		return []string{valueOfX.ReplaceAllString(gold, "$1")}, false
	case own == Texts && withAside.MatchString(gold):
		return []string{withAside.ReplaceAllString(gold, "$1")}, false
	case own == Texts && !isOneAnswer.MatchString(gold):
		all = wordsForEither.Split(gold, -1)
	}
	isFragment := func(part string) bool { // as of |x| or P(A | B)
		return strings.TrimSpace(part) == "" || strings.Count(part, "(")+strings.Count(part, "{") != strings.Count(part, ")")+strings.Count(part, "}")
	}
	if len(all) < 2 || slices.ContainsFunc(all, isFragment) {
		return []string{gold}, true
	}
	return all, sure
}

var paddedCode = regexp.MustCompile(`^0\d+$`)

// TypeOf returns the type that one gold shows by itself. A letter alone shows none but Texts.
func TypeOf(gold string) Type {
	reads := func(r Rule) bool { _, ok := r.FromGold(gold); return ok }
	switch {
	case len(gold) > 1 && reads(verdictRule{dialect: english}):
		return YesNo
	case paddedCode.MatchString(gold) || isTime(gold):
		return Texts
	case reads(dateRule{english}):
		return Dates
	}
	switch a := readAmount(gold); {
	case a.size > 0 && !a.marksANumber():
		return Quantities
	case reads(numberRule{dialect: english}):
		return Numbers
	case latexCommand.MatchString(gold):
		return Math
	}
	return Texts
}
