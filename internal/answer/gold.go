package answer

import (
	"slices"
	"strings"
)

// A gold decides whether an answer is right, and nothing before that: neither which chains vote, nor which agree.
// Otherwise it would help a vote, and flatter it against one chain.

// For returns the kind that reads the outputs on a question with this gold. It reads the answers that k reads,
// and differs only in keeping what of their spelling [Kind.IsGold] will need, such as a unit.
func (k Kind) For(gold string) Kind {
	switch k.Type {
	case Mixed:
		k.keepsUnit = gold != ""
	case Numbers:
		k.goldsUnit = readAmount(gold).unit
		k.keepsUnit = !isCount(gold)
	}
	return k
}

// isCount reports whether a gold is a bare integer, whose answer is taken at its figure: 2 is sooner 2% than 200%.
// Only 1 may as well be the whole.
func isCount(gold string) bool { return gold != "1" && strings.Trim(gold, "-0123456789") == "" }

// Agree reports whether two answers vote together, unless they are [Kind.Symbolic].
func (k Kind) Agree(options []string, a, b string, languages ...string) bool {
	if k.Type == Numbers && len(options) == 0 { // whether they have units depends on the gold
		a, b = Figure(a), Figure(b)
	}
	return k.RuleIn(options, languages...).Equal(a, b)
}

// IsGold reports whether an answer equals a question's gold, or among [Mixed] answers any of its alternatives.
func (k Kind) IsGold(own Type, options []string, given, gold string, languages ...string) bool {
	if k.Type != Mixed || len(options) > 0 {
		return k.Of(own).For(gold).Rule(options).Equal(given, gold)
	}
	// The answer was read with no type, so it may still be a phrase: "that she has 18 left".
	rule := k.Of(own).RuleIn(nil, languages...)
	value, ok := rule.FromGold(given)
	if !ok {
		value, _ = rule.FromProse(answerIs + given)
	}
	return slices.ContainsFunc(append(strings.Split(gold, Either), gold), func(right string) bool {
		if own == Numbers && isCount(right) {
			return rule.Equal(Figure(value), right)
		}
		stored, _ := k.For(gold).Rule(nil).FromProse(answerIs + right) // "True" is stored as yes, even where it is meant as text
		return given == stored || rule.Equal(value, right)
	})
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
	if !a.isHundredth() && (r.golds.size == 0 || a.symbol == r.golds.symbol) {
		a.unit = unit{}
	}
	return a.written()
}

// Figure returns an answer that is a number without the unit that it was stored with.
func Figure(answer string) string {
	figure, _, _ := strings.Cut(answer, " ")
	return strings.TrimSuffix(figure, "%")
}
