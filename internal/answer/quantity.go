package answer

import (
	"cmp"
	"math/big"
	"regexp"
	"strings"
)

// A quantity is an option, or a stated value, that is one number and at most a unit.
type quantity struct {
	// figure is the number as written: 40 for 40%. A ratio has none, since it
	// may as well be a time of day.
	figure *big.Rat
	// worth is 0.4 for 40%, 0.75 for 3:4, and otherwise the figure.
	worth *big.Rat
	// unit is as written.
	unit string
}

var (
	// currency takes the point of "Rs.1560" with it.
	currency = regexp.MustCompile(`(?i)^(?:rs\.?|inr|usd|us)\s*`)
	ratio    = regexp.MustCompile(`^(\d+) ?: ?(\d+)$`)

	// A unit is a few words after a space. Only a well-known one may touch its
	// number or be a single letter: 18cm is a length, and 4y a product.
	unitWords = regexp.MustCompile(`(?i)^(?: ?([%°\p{Sc}]))?` +
		`(?:( ?(?:[kcm]?m|[km]?gm?|m?l|ft|h|hr|s|sec|min|kmph|mph|hour|minute|day)s?| [a-z]{2,})(?:[ /][a-z]+){0,3})?$`)
	notUnit = regexp.MustCompile(`(?i)\b(?:pi|[ap]m|and|or|not|is|are|was|plus|minus|over|root|squared|cubed|factorial|[x-z])\b`)

	scales = map[string]*big.Rat{
		"%": big.NewRat(1, 100), "percent": big.NewRat(1, 100),
		"thousand": big.NewRat(1e3, 1), "million": big.NewRat(1e6, 1), "billion": big.NewRat(1e9, 1),
	}
)

// readQuantity returns the zero quantity for anything else, such as an expression.
func readQuantity(s string) quantity {
	if s = plain(unwrap(s)); !hasDigit(s) {
		return quantity{}
	}
	s = currency.ReplaceAllString(strings.ReplaceAll(s, "⁄", "/"), "")
	if m := ratio.FindStringSubmatch(s); m != nil {
		return quantity{worth: quotient(decimal(m[1]), decimal(m[2]))}
	}
	before, x, after := cutNumber(s)
	m := unitWords.FindStringSubmatch(after)
	if x == nil || m == nil || !valuePrefix.MatchString(before) || notUnit.MatchString(after) {
		return quantity{}
	}
	sign, unit := m[1], strings.ToLower(strings.TrimSpace(m[2]))
	q := quantity{figure: x, worth: x, unit: strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(after), sign))}
	if scale := cmp.Or(scales[sign], scales[unit]); scale != nil {
		q.worth = new(big.Rat).Mul(x, scale)
	}
	return q
}

// commensurate reports whether the figures of two quantities can be compared.
// A unit that is not in the table goes by its initial, which "wks" shares with "weeks".
func (q quantity) commensurate(other quantity) bool {
	if q.unit == "" || other.unit == "" {
		return true
	}
	a, afterA := unitAtStart(q.unit)
	b, afterB := unitAtStart(other.unit)
	if afterA == "" && afterB == "" {
		return a == b
	}
	return strings.EqualFold(q.unit[:1], other.unit[:1])
}
