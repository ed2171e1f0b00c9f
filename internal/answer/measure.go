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
	// A decade, or a seat or a flat.
	nameInFigures = regexp.MustCompile(`^\d+(?:0s|[A-KM-UX-Z])$`)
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

func (m amount) written() (string, bool) {
	figure, ok := canonical(m.figure)
	if !ok {
		return "", false
	} else if m.size == 0 || m.symbol == "%" {
		return figure + m.symbol, true
	}
	return figure + " " + m.symbol, true
}

// A measureRule reads a number as a numberRule does, and the unit that the text gives it.
type measureRule struct{ numberRule }

func (r measureRule) FromProse(text string) (string, bool) {
	stated, _ := textRule{r.dialect}.FromProse(text)
	if a := readAmount(stated); a.size > 0 && !r.foreign {
		return a.written()
	}
	figure, ok := r.numberRule.FromProse(text)
	if !ok {
		return "", false
	}
	return withUnitIn(text, soleNumber(figure)).written()
}

// withUnitIn gives the number that a text concludes with the unit that it has there.
func withUnitIn(text string, figure *big.Rat) amount {
	a := amount{figure: figure}
	// The statement is the last that concludes, or else the last line.
	lines := strings.Split(strings.TrimSpace(text), "\n")
	statement := lines[len(lines)-1]
	for _, line := range lines {
		if Concludes(line) {
			statement = line
		}
	}
	for _, x, after := cutNumber(inFigures(plain(statement))); x != nil; _, x, after = cutNumber(after) {
		if x.Cmp(a.figure) == 0 {
			a.unit, _ = unitAtStart(after)
		}
	}
	if paid := priceIn(statement); a.size == 0 && paid.figure != nil && paid.figure.Cmp(a.figure) == 0 {
		a.unit = paid.unit
	}
	return a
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

// A shareRule is the numberRule of a gold that [isShare]. An answer keeps its percent sign or its cents, and no other unit.
type shareRule struct{ measureRule }

// isShare reports whether a gold in canonical form is a percentage, or a proper fraction.
func isShare(gold string) bool {
	return strings.HasSuffix(gold, "%") || strings.HasPrefix(strings.TrimPrefix(gold, "-"), "0.")
}

func (r shareRule) FromProse(text string) (string, bool) {
	figure, ok := r.numberRule.FromProse(text)
	if !ok {
		return "", false
	} else if a := withUnitIn(text, soleNumber(figure)); a.isHundredth() {
		return a.written()
	}
	return figure, true
}
