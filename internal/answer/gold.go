package answer

import (
	"slices"
	"strings"
)

// For returns the kind that reads and grades the outputs on a question with this gold, whose own type only [Mixed] heeds.
// What it reads must not decide a vote, which the gold would then help. Chains vote as [Kind.Voting] reads them.
func (k Kind) For(own Type, gold string) Kind {
	if k.Type == Mixed && own == Numbers && isCount(gold) {
		k.Type = Numbers
	}
	if k = k.Of(own); k.Type == Numbers && !isCount(gold) {
		k.keepsUnit, k.goldsUnit = true, readAmount(gold).unit
	} else if k.Type == Mixed && gold != "" { // whose alternatives have several types
		k.keepsUnit = true
	}
	return k
}

// Voting returns the kind that reads outputs for a vote, with no knowledge of any gold.
func (k Kind) Voting() Kind {
	k.keepsUnit = k.Type == Mixed
	return k
}

// isCount reports whether a gold is a bare integer, or a list of them, whose answer is taken at its figure: 2 is sooner 2% than 200%.
// Only 1 may as well be the whole.
func isCount(gold string) bool { return gold != "1" && strings.Trim(gold, "-0123456789 |") == "" }

// IsGold reports whether an answer equals a question's gold, or among [Mixed] answers any of its alternatives.
func (k Kind) IsGold(own Type, options []string, given, gold string) bool {
	rule, right := k.For(own, gold).Rule(options), []string{gold}
	if k.Type == Mixed {
		right = append(right, strings.Split(gold, Either)...)
	}
	_, isText := rule.(textRule)
	return slices.ContainsFunc(right, func(gold string) bool { return rule.Equal(given, gold) || isText && rule.Equal(pointOf(given), gold) })
}

// UnitOf returns the percent sign or the currency of a gold that is a number, or "". Its canonical form has neither.
func UnitOf(gold string) string {
	if _, ok := shortDecimal(gold); ok && !strings.ContainsAny(gold, "$%") {
		return ""
	} else if a := readAmount(gold); a.marksANumber() {
		return a.symbol
	}
	return ""
}

// A shareRule is the numberRule of a gold that has a unit or may be a share. An answer keeps its percent sign or
// its cents, and any unit that is not the gold's.
type shareRule struct {
	measureRule
	golds unit
}

func (r shareRule) FromProse(text string) (string, bool) {
	a := r.amountIn(text)
	if !a.isHundredth() && (r.golds.size == 0 || a.symbol == r.golds.symbol || a.symbol == "lb" && r.golds.symbol == sterling) {
		a.unit = unit{}
	}
	return a.written()
}
