package answer

import (
	"math/big"
	"regexp"
	"strings"
)

// An amount is a number, with its unit if that is a known one.
type amount struct {
	figure *big.Rat
	unit
}

var (
	currencyCode = regexp.MustCompile(`^(?:Rs\.?|USD?|EUR|GBP|INR|CHF|JPY|CAD|AUD) ?| ?(?:USD|EUR|GBP|INR|CHF|JPY|CAD|AUD)$`)
	// What is counted is in lower case, unlike the rest of "12 Angry Men".
	countedThing = regexp.MustCompile(`^(?: ?°| [a-z]{2,}[²³23]?(?:[ /][a-z]+[²³23]?){0,2})\.?$`)
	notCounted   = regexp.MustCompile(`(?i)\b(?:hundred|thousand|million|billion|trillion|dozen|half|halves|thirds?|quarters?|times|to|north|south|east|west|below|above|older|younger|` + monthName + `)\b`)
	price        = regexp.MustCompile(`(\p{Sc}) ?(\d[\d,]*(?:\.\d+)?)(m\b)?`)
	// A decade, or a name such as 14A or 5G.
	nameInFigures = regexp.MustCompile(`^\d+(?:0s|[AG])$`)
)

// readAmount returns the zero value unless s is a number and at most a currency, a unit or a few words for what it counts.
func readAmount(s string) amount {
	if s = strings.TrimSpace(s); !hasDigit(s) || nameInFigures.MatchString(s) {
		return amount{}
	} else if paid := priceIn(s); paid.figure != nil && price.FindString(s) == s {
		return paid
	}
	before, x, after := cutNumber(inFigures(plain(currencyCode.ReplaceAllString(s, ""))))
	a, rest := amountAt(x, after)
	switch {
	case x == nil || !valuePrefix.MatchString(before):
	case a.size > 0 && valueSuffix.MatchString(rest):
		return a
	case valueSuffix.MatchString(after) || countedThing.MatchString(after) && !notUnit.MatchString(after) && !notCounted.MatchString(after):
		return amount{figure: x}
	}
	return amount{}
}

// priceIn returns the last amount in a text that follows a currency's sign, or the zero value.
func priceIn(text string) (last amount) {
	for _, m := range price.FindAllStringSubmatch(text, -1) {
		last = amount{soleNumber(m[2]), units[map[string]string{"$": "dollar", "€": "euro"}[m[1]]]}
		if m[3] != "" && last.figure != nil {
			last.figure.Mul(last.figure, scales["million"])
		}
	}
	return last
}

// amountAt gives a figure the unit that follows it, and adds any smaller part, as in "1 hour and 30 minutes".
func amountAt(figure *big.Rat, after string) (a amount, rest string) {
	a.figure = figure
	if a.unit, rest = unitAtStart(after); figure == nil || a.size == 0 {
		return a, rest
	}
	between, x, after := cutNumber(rest)
	if a.symbol == "ft" && strings.TrimSuffix(after, ".") == " in" { // which is a unit only here
		after = " inch"
	}
	if smaller, beyond := unitAtStart(after); x != nil && (between == " " || between == " and ") && smaller.dimension == a.dimension && smaller.size < a.size {
		return amount{sum(x, new(big.Rat).Mul(figure, big.NewRat(a.size, smaller.size))), smaller}, beyond
	}
	return a, rest
}

func (a amount) written() (string, bool) {
	if a.figure == nil {
		return "", false
	}
	figure, ok := canonical(a.figure)
	if !ok || a.size == 0 {
		return figure, ok
	}
	return strings.Replace(figure+" "+a.symbol, " %", "%", 1), true
}

// A measureRule reads a number as a numberRule does, and the unit that the text gives it.
type measureRule struct{ numberRule }

func (r measureRule) FromProse(text string) (string, bool) {
	stated, _ := textRule{r.dialect}.FromProse(text)
	if a := readAmount(stated); a.size > 0 && !r.foreign {
		return a.written()
	}
	return r.amountIn(text).written()
}

func (r measureRule) FromValue(text string) (string, bool) {
	if m := readAmount(text); m.size > 0 {
		return m.written()
	}
	return r.numberRule.FromGold(text)
}

func (r measureRule) FromGold(text string) (string, bool) { return r.FromValue(text) }

// Equal takes a bare number to be in the other's unit, or in the whole of which that is a hundredth.
func (r measureRule) Equal(a, b string) bool {
	x, y := readAmount(a), readAmount(b)
	if x.size == 0 {
		x, y = y, x
	}
	if y.size == 0 || x.unit == y.unit {
		return r.tolerance.equal(x.figure, y.figure) ||
			y.size == 0 && x.isHundredth() && r.tolerance.equal(quotient(x.figure, big.NewRat(100, 1)), y.figure)
	}
	inSmallest := func(m amount) *big.Rat { return new(big.Rat).Mul(m.figure, big.NewRat(m.size, 1)) }
	return x.dimension == y.dimension && x.size != y.size && // as a dollar is no euro
		r.tolerance.equal(inSmallest(x), inSmallest(y))
}

// A shareRule is the numberRule of a gold that [mayBeShare]. An answer keeps its percent sign or its cents, and no other unit.
type shareRule struct{ measureRule }

// mayBeShare takes a gold in canonical form. A whole one is left out, since 2 is sooner 2% than 200%.
func mayBeShare(gold string) bool { return strings.ContainsAny(gold, "%.") }

func (r shareRule) FromProse(text string) (string, bool) {
	a := r.amountIn(text)
	if !a.isHundredth() {
		a.unit = unit{}
	}
	return a.written()
}

// Figure returns an answer that is a number without the unit that it was stored with.
func Figure(answer string) string {
	figure, _, _ := strings.Cut(answer, " ")
	return strings.TrimSuffix(figure, "%")
}
