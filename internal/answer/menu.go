package answer

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"unicode"
)

// A menu finds one question's options by name. It serves a single call of a
// choiceRule, and reads the options only as far as that call needs.
type menu struct {
	choiceRule
	// writtenIn is the language of the prose being read, and nil for a value or a gold.
	writtenIn *locale
	// hedged says that a statement has offered two options.
	hedged     bool
	keys       []string
	quantities []quantity
}

// named returns the option that s names, trying the most exact ways first.
func (m *menu) named(s string) int {
	letter := soleLetter(s)
	if index := m.literal(s, letter); index != noOption {
		return index
	}
	// A letter in brackets is a label, whatever the options say.
	if m.offers(letter) && strings.HasSuffix(strings.TrimRight(s, ".!"), ")") {
		return letter
	}
	if index := m.byText(s); index != noOption {
		return index
	}
	if m.offers(letter) {
		return letter
	}
	if label, text := cutLabel(s); m.offers(label) && m.same(label, m.byText(text)) {
		return label
	}
	return noOption
}

// literal takes the forms that answers are stored in, so each reads as itself.
// letter is the soleLetter of s.
func (m *menu) literal(s string, letter int) int {
	if m.lettered && m.offers(letter) {
		return letter
	}
	return m.only(func(i int) bool { return s != "" && strings.TrimSpace(m.options[i]) == s })
}

// byText returns the option that has the text s, or else says the same.
func (m *menu) byText(s string) int {
	if len(m.options) == 0 || s == "" {
		return noOption
	}
	bare := unwrap(s)
	if index := m.only(func(i int) bool { return strings.TrimSpace(m.options[i]) == bare }); index != noOption {
		return index
	}
	if index := m.only(func(i int) bool { return strings.EqualFold(strings.TrimSpace(m.options[i]), s) }); index != noOption {
		return index
	}
	if m.keys == nil {
		for i := range m.options {
			m.keys = append(m.keys, optionKey(m.unlabelled(i)))
		}
	}
	key := optionKey(s)
	if index := m.only(func(i int) bool { return key != "" && m.keys[i] == key }); index != noOption {
		return index
	}
	if means := m.meaning(s); means != "" {
		return m.byMeaning(means)
	}
	if m.writtenIn != nil {
		s = m.figures(s, *m.writtenIn)
	}
	return m.byValue(readQuantity(s))
}

// unlabelled returns an option's text without a copy of its own label, as in "A)59".
func (m *menu) unlabelled(i int) string {
	option := strings.TrimSpace(m.options[i])
	if label, text := cutLabel(option); label == i && text != "" {
		return text
	}
	return option
}

// optionKey is textKey without the gaps in "non-linear" and "2:35 P.M.". Those
// in "3 1/2", "2.5" and "x-3" stay.
func optionKey(s string) string {
	var key strings.Builder
	runes := []rune(" " + textKey(plainScript(s)) + " ")
	for i := 1; i < len(runes)-1; i++ {
		before, r, after := runes[i-1], runes[i], runes[i+1]
		switch {
		case r == ' ' && (!unicode.IsDigit(before) || !unicode.IsDigit(after)):
		case r == '.' && unicode.IsLetter(before):
		case r == '-' && unicode.IsLetter(before) && unicode.IsLetter(after) && unicode.IsLetter(runes[i-2]):
		default:
			key.WriteRune(r)
		}
	}
	return key.String()
}

// meaning returns the yes, no or date that s is, or "".
func (m *menu) meaning(s string) string {
	verdict, _ := verdictRule{m.dialect, m.threeWay}.FromGold(s)
	return cmp.Or(verdict, soleDate(s))
}

func (m *menu) byMeaning(means string) int {
	return m.only(func(i int) bool { return means != "" && m.meaning(m.options[i]) == means })
}

// byValue returns the option that equals q: as the figures are written, or else
// as what they are worth, where 40% is 0.4.
func (m *menu) byValue(q quantity) int {
	if q.figure == nil {
		return noOption
	}
	values := []func(quantity) *big.Rat{
		func(q quantity) *big.Rat { return q.figure },
		func(q quantity) *big.Rat { return q.worth },
	}
	if abs(q.worth).Cmp(abs(q.figure)) > 0 { // "2 million" is sooner 2000000 than 2
		slices.Reverse(values)
	}
	for _, value := range values {
		index := m.closest(value(q), func(option quantity) *big.Rat {
			if !q.commensurate(option) || !m.tolerance.equal(value(q), value(option)) {
				return nil
			}
			return value(option)
		})
		if index != noOption {
			return index
		}
	}
	return noOption
}

// nearest returns the numeric option nearest to q. Among options in different
// units, such as "1 hour" and "56 min", none is.
func (m *menu) nearest(q quantity) int {
	if q.figure == nil {
		return noOption
	}
	for _, option := range m.numbers() {
		if !q.commensurate(option) {
			return noOption
		}
		q.unit = cmp.Or(q.unit, option.unit)
	}
	return m.closest(q.figure, func(option quantity) *big.Rat { return option.figure })
}

// closest returns the only option whose value, where it has one, is closest to x.
func (m *menu) closest(x *big.Rat, value func(option quantity) *big.Rat) int {
	var least *big.Rat
	distances := make([]*big.Rat, len(m.options))
	for i, option := range m.numbers() {
		if y := value(option); y != nil {
			distances[i] = distance(x, y)
			if least == nil || distances[i].Cmp(least) < 0 {
				least = distances[i]
			}
		}
	}
	return m.only(func(i int) bool { return distances[i] != nil && distances[i].Cmp(least) == 0 })
}

func (m *menu) numbers() []quantity {
	if m.quantities == nil {
		for i := range m.options {
			m.quantities = append(m.quantities, readQuantity(m.figures(plainScript(m.unlabelled(i)), m.first)))
		}
	}
	return m.quantities
}

// only returns the first option that matches, unless a different one does too.
func (m *menu) only(matches func(i int) bool) int {
	found := noOption
	for i := range m.options {
		switch {
		case !matches(i):
		case found == noOption:
			found = i
		case !m.same(found, i):
			return noOption
		}
	}
	return found
}
