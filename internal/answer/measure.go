package answer

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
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
	countedThing = regexp.MustCompile(`^(?: ?°|[ /][a-z]{2,}[²³23]?(?:[ /][a-z]+[²³23]?){0,2})\.?$`)
	notCounted   = regexp.MustCompile(`(?i)\b(?:hundred|thousand|million|billion|trillion|dozen|half|halves|thirds?|quarters?|times|to|north|south|east|west|below|above|older|younger|` + monthName + `)\b`)
	price        = regexp.MustCompile(`(\p{Sc}) ?(\d[\d,]*(?:\.\d+)?)(m\b)?`)
	joinsParts   = regexp.MustCompile(`^(?:,? |,? and )?$`)
	// These are a unit, or this one, only after the larger.
	shortPart    = regexp.MustCompile(`^ ?(in|m)(\PL|$)`)
	shortParts   = map[string]string{"ft in": "inch", "h m": "min"}
	onlyAMeasure = regexp.MustCompile(`\d ?\pL.*\d ?\pL|^\p{Sc}.*\dm$|\dN$`)
	// The signs of $25$ are LaTeX's.
	inlineMath = regexp.MustCompile(`(^|[^\\])\$([^$]*[^$\s\\])\$(\D|$)`)
	// A decade, or a name such as 14A, 5G or 1080p.
	nameInFigures = regexp.MustCompile(`^\d+(?:0s|[AGp])$`)
)

// readAmount returns the zero value unless s is a number and at most a currency, a unit or a few words for what it counts.
func readAmount(s string) amount {
	if s = strings.TrimSpace(s); !hasDigit(s) || nameInFigures.MatchString(s) {
		return amount{}
	}
	paid := priceIn(s)
	if paid.figure != nil && price.FindString(s) == s {
		return paid
	}
	before, x, after := cutNumber(inFigures(plain(currencyCode.ReplaceAllString(s, ""))))
	a, rest := amountAt(x, after)
	switch {
	case x == nil || !valuePrefix.MatchString(before):
	case a.size > 0 && valueSuffix.MatchString(rest):
		return a
	case valueSuffix.MatchString(after) || countedThing.MatchString(after) && !notUnit.MatchString(after) && !notCounted.MatchString(after):
		rate, _ := paid.dividedBy(after)
		return amount{x, cmp.Or(rate, a.unit)}
	}
	return amount{}
}

// priceIn returns the last amount in a text that follows a currency's sign, or the zero value.
func priceIn(text string) (last amount) {
	for _, m := range price.FindAllStringSubmatch(inlineMath.ReplaceAllString(text, "$1$2$3"), -1) {
		last = amount{soleNumber(m[2]), units[map[string]string{"$": "dollar", "€": "euro", "£": sterling}[m[1]]]}
		if m[3] != "" && last.figure != nil {
			last.figure.Mul(last.figure, scales["million"])
		}
	}
	return last
}

// amountAt gives a figure the unit that follows it, and adds any smaller parts, as in "1 hour and 30 minutes" or "1h30m".
func amountAt(figure *big.Rat, after string) (a amount, rest string) {
	a.figure = figure
	for a.unit, rest = unitAtStart(after); figure != nil && a.size > 0; {
		between, x, after := cutNumber(rest)
		smaller, beyond := unitAtStart(after)
		if m := shortPart.FindStringSubmatch(after); m != nil && shortParts[a.symbol+" "+m[1]] != "" {
			smaller, beyond = units[shortParts[a.symbol+" "+m[1]]], after[len(m[0])-len(m[2]):]
		}
		if x == nil || !joinsParts.MatchString(between) || smaller.dimension != a.dimension || smaller.size >= a.size {
			break
		}
		a, rest = amount{sum(x, new(big.Rat).Mul(a.figure, big.NewRat(a.size, smaller.size))), smaller}, beyond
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
	return strings.Replace(figure+" "+strings.TrimSuffix(a.symbol+"/"+a.per, "/"), " %", "%", 1), true
}

// A measureRule reads a number as a numberRule does, and the unit that the text gives it.
type measureRule struct{ numberRule }

func (r measureRule) FromProse(text string) (string, bool) {
	// As a number, "1 hour 30 minutes" is two, $5m is 5, and 10N a product.
	if stated, _ := (textRule{r.dialect}).FromProse(text); !r.foreign && onlyAMeasure.MatchString(inFigures(plain(stated))) {
		if a := readAmount(stated); a.figure != nil {
			return a.written()
		}
	}
	return r.amountIn(text).written()
}

func (r measureRule) FromValue(text string) (string, bool) {
	if a := readAmount(text); a.figure != nil {
		return a.written()
	}
	return r.numberRule.FromValue(text)
}

func (r measureRule) FromGold(text string) (string, bool) { return r.FromValue(text) }

// Equal takes a bare number to be in the other's unit, or in the whole of which that is a hundredth.
func (r measureRule) Equal(a, b string) bool {
	x, y := readAmount(a), readAmount(b)
	if x.size == 0 {
		x, y = y, x
	}
	if y.size == 0 {
		return r.tolerance.equal(x.figure, y.figure) || x.isHundredth() && r.tolerance.equal(quotient(x.figure, big.NewRat(100, 1)), y.figure)
	}
	sameRate := x.per == y.per || (x.per == "" || y.per == "") && x.mayOmitPer() && y.mayOmitPer()
	return sameRate && slices.ContainsFunc(x.sizes(y.unit), func(sizes [2]int64) bool {
		if sizes[0] == sizes[1] { // the tolerance is in their unit
			return r.tolerance.equal(x.figure, y.figure)
		}
		return r.tolerance.equal(new(big.Rat).Mul(x.figure, big.NewRat(sizes[0], 1)), new(big.Rat).Mul(y.figure, big.NewRat(sizes[1], 1)))
	})
}
