package answer

import (
	"math/big"
	"regexp"
	"strings"
)

// A unit is so many of its dimension's smallest.
type unit struct {
	symbol, dimension string
	size              int64
}

// units are known by each of their spellings, in lower case and without a plural's s.
var units = func() map[string]unit {
	known := map[string]unit{}
	for dimension, sizes := range map[string]map[string]int64{
		"length": {
			"mm,millimetre,millimeter": 10, "cm,centimetre,centimeter": 100, "m,metre,meter": 10_000, "km,kilometre,kilometer": 10_000_000,
			"inch,inche": 254, "ft,foot,feet": 3048, "yd,yard": 9144, "mi,mile": 16_093_440,
		},
		"mass": {
			"mg,milligram": 1600, "g,gram": 1_600_000, "kg,kilogram,kilo": 1_600_000_000, "tonne,ton": 1_600_000_000_000,
			"oz,ounce": 45_359_237, "lb,pound": 725_747_792,
		},
		"time":     {"s,sec,second": 1, "min,minute": 60, "h,hr,hour": 3600, "day": 86_400, "week": 604_800},
		"calendar": {"month": 1, "year,yr": 12},
		"volume":   {"ml,millilitre,milliliter": 1, "l,litre,liter": 1000, "gallon": 3785},
		"money":    {"cents,cent,¢": 1, "dollars,dollar": 100, "euros,euro": 100},
		"speed":    {"km/h,kph,kmph,km per hour,km an hour,kilometres per hour,kilometers per hour": 125_000, "mph,miles per hour,miles an hour": 201_168, "m/s,metres per second,meters per second": 450_000},
		"area": {
			"cm²,sq cm,square cm,square centimetre,square centimeter": 1, "m²,sq m,square metre,square meter": 10_000,
			"km²,sq km,square km,square kilometre,square kilometer": 10_000_000_000,
		},
		"spoons":     {"tsp,teaspoon": 1, "tbsp,tablespoon": 3, "cup": 48},
		"power":      {"w,watt": 1, "kw,kilowatt": 1000},
		"voltage":    {"v,volt": 1},
		"celsius":    {"°c,degrees celsius,degrees c": 1},
		"fahrenheit": {"°f,degrees fahrenheit,degrees f": 1},
	} {
		for spellings, size := range sizes {
			names := strings.Split(spellings, ",")
			for _, name := range names {
				known[name] = unit{names[0], dimension, size}
			}
		}
	}
	return known
}()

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
	unitAhead    = regexp.MustCompile(`^ ?([°¢\pL/]+²?)( \pL+)?( \pL+)?`)
	price        = regexp.MustCompile(`(\p{Sc}) ?(\d[\d,]*(?:\.\d+)?)(m\b)?`)
	decade       = regexp.MustCompile(`^\d+0s$`)
	superscript  = strings.NewReplacer("^2", "²", "^{2}", "²")
)

// readAmount returns the zero value unless s is a number and at most a currency, a unit or a few words for what it counts.
func readAmount(s string) amount {
	if s = strings.TrimSpace(s); !hasDigit(s) || decade.MatchString(s) {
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
	if a.unit, rest = unitAtStart(superscript.Replace(after)); figure == nil || a.size == 0 {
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

// unitAtStart returns the longest known unit that a text starts with, and what follows it.
func unitAtStart(s string) (_ unit, rest string) {
	at := unitAhead.FindStringSubmatchIndex(s)
	for group := len(at)/2 - 1; group > 0; group-- {
		if end := at[2*group+1]; end > 0 {
			name := strings.ToLower(s[at[2]:end])
			for _, spelling := range []string{name, strings.TrimSuffix(name, "s")} {
				if u, known := units[spelling]; known && (spelling == name || len(spelling) > 1) { // "ms" is no plural of m
					return u, s[end:]
				}
			}
		}
	}
	return unit{}, s
}

func (m amount) written() (string, bool) {
	figure, ok := canonical(m.figure)
	if ok && m.size > 0 {
		figure += " " + m.symbol
	}
	return figure, ok
}

// A measureRule reads a number as a numberRule does, and the unit that the text gives it.
type measureRule struct{ numberRule }

func (r measureRule) FromProse(text string) (string, bool) {
	if stated, ok := (textRule{r.dialect}).FromProse(text); ok && !r.foreign && readAmount(stated).size > 0 {
		return readAmount(stated).written()
	}
	figure, ok := r.numberRule.FromProse(text)
	a := amount{figure: soleNumber(figure)}
	if !ok || a.figure == nil {
		return figure, ok
	}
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
			a.unit, _ = unitAtStart(superscript.Replace(after))
		}
	}
	if paid := priceIn(statement); a.size == 0 && paid.figure != nil && paid.figure.Cmp(a.figure) == 0 {
		a.unit = paid.unit
	}
	return a.written()
}

func (r measureRule) FromValue(text string) (string, bool) {
	if m := readAmount(text); m.size > 0 {
		return m.written()
	}
	return r.numberRule.FromGold(text)
}

func (r measureRule) FromGold(text string) (string, bool) { return r.FromValue(text) }

// Equal takes a bare number to be in the other's unit.
func (r measureRule) Equal(a, b string) bool {
	x, y := readAmount(a), readAmount(b)
	if x.size == 0 || y.size == 0 || x.unit == y.unit {
		return r.tolerance.equal(x.figure, y.figure)
	}
	inSmallest := func(m amount) *big.Rat { return new(big.Rat).Mul(m.figure, big.NewRat(m.size, 1)) }
	return x.dimension == y.dimension && x.size != y.size && // as a dollar is no euro
		r.tolerance.equal(inSmallest(x), inSmallest(y))
}
