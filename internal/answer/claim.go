package answer

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
)

const (
	// maxTermWords bounds the words between two terms of a sum, as in "9 eggs at $2 = $18".
	maxTermWords = 2

	unitAfter = `(?: ?[%°\p{Sc}])?(?: ?[\pL\pM]+){0,3}?`
	// notALetter bounds a word where \b would not do, since that finds the word "as" in "días".
	notALetter = `(?:^|$|[^\pL\pM\d])`
	roughly    = `(?:about|approximately|approx|roughly|around|nearly|almost|exactly|just|only|~|≈|\\approx)`
)

var (
	// remark starts what a statement says about its number: a reason, a check or an aside.
	remark = regexp.MustCompile(`(?i)` + notALetter + `(?:because|since|as|given|which|where|when|if|so|but|check|checking|verify|after|using|obtained|found|calculated|computed)` + notALetter +
		`|[;—]|[,:] |[\pL\d%$*] +[(\[]|\s-+\s\pL`)
	nextTerm = regexp.MustCompile(`[\p{Sc}\d=+*×÷/\\]`)
	// workedOut gives the value of the sum before it.
	workedOut = regexp.MustCompile(`(?i)(?:,? (?:which|that) (?:is|equals|gives|makes)|,? (?:equals|giving|making)|≈|\\approx) ?`)
	// operation goes on from a number to a longer expression, a range, a ratio or a time.
	operation = regexp.MustCompile(`(?i)^(?::\d|[²³⁴]|% of \p{Sc}?\d|,? (?:with (?:a )?)?(?:remainder|r) (?:of )?\d|[xyn](?:$|[^\pL])| (?:squared|cubed|factorial)\b|` + unitAfter +
		`(?: ?(?:[-+*×÷·±~〜]|\\times|\\cdot|\\div|\\pm) ?| (?:x|plus|minus|times|divided by|multiplied by) )[(\p{Sc}]*\d)`)
	opensWithValue = regexp.MustCompile(`(?i)^(?:[\s:*$+"]|\\[(\[]|` + roughly + `)*$`)

	// secondNumber captures a number's unit, and what joins it to the next number.
	secondNumber = regexp.MustCompile(`(?i)^(` + unitAfter + `)(?:[ ,;.(—]+(` + otherwise + `),? |(,? and |, | to | through | ))(` + roughly + ` ?)?\$?$`)
	unitOf       = regexp.MustCompile(`^ ?(?:[%°\p{Sc}]|[\pL\pM]+)`)
	unitAlone    = regexp.MustCompile(`(?i)^ ?\pL+,?(?: and)? $`)
	endsList     = regexp.MustCompile(`^\s*(?:$|[,.)]|or\b|and\b|respectively\b)`)
	largerUnit   = regexp.MustCompile(`^(?:h|hrs?|hours?|horas?|heures?|stunden?|час(?:а|ов)?|min|minut(?:es?|os?|en)|days?|weeks?|years?|ft|feet|foot|pounds?|lbs?)$`)
	smallerUnit  = regexp.MustCompile(`^(?:min|mins|минут[аы]?|minut(?:es?|os?|en)|second(?:e?s)?|segundos|sekunden|hours?|days?|months?|inch|inches|ounces?|oz)$`)
	notAUnit     = regexp.MustCompile(`^(?:depending|if|because|since|as|in|at|but|or|and|i|though)$`)
	inlineMarkup = strings.NewReplacer(`\(`, "", `\)`, "", `\[`, "", `\]`, "", `\ `, " ")
	// Without a currency, brackets may be no more than brackets.
	inAccounts  = regexp.MustCompile(`^[\s:]*(?:(\p{Sc}) ?\(|\((\p{Sc}))([\d,.]+)\)\s*$`)
	closingMath = regexp.MustCompile(`(\d)\$`)
)

// claimedAmount reads the one number that a statement in the language of l commits to, and its unit. It has
// no figure if there is none, and evasive says that the statement gives something else in a number's place.
func (d *dialect) claimedAmount(statement string, l locale) (a amount, evasive bool) {
	s := d.englishConnectives(inFigures(plain(d.figures(stressedPart(statement), l))))
	s = strings.ReplaceAll(d.ranges.replace(s, func(string, struct{}) string { return " to " }), "  ", " ")
	if !hasDigit(s) {
		return a, false
	}
	s = closingMath.ReplaceAllString(inlineMarkup.Replace(boldMark.ReplaceAllString(s, "")), "$1")
	before, x, after := cutNumber(d.fromSubject(inAccounts.ReplaceAllString(s, "-$1$2$3")))
	if d.bounds(before, "") {
		return a, true
	}
	if result, ok := resultOf(after); ok {
		before, x, after = cutNumber(result)
	}
	switch {
	case x == nil || endsInNegation.MatchString(before):
		return a, false
	case operatorBefore.MatchString(before) || operatorAfter.MatchString(after) || operation.MatchString(after),
		d.bounds(before, after) || offersAnother(x, after):
		return a, true
	}
	a.figure = x
	if a.unit, _ = unitAtStart(after); a.size == 0 {
		if paid := priceIn(statement); paid.figure != nil && paid.figure.Cmp(abs(x)) == 0 {
			a.unit, _ = paid.dividedBy(after)
		}
	}
	return a, false
}

// stressedPart returns a sentence from its bold number on, if other numbers come before it.
func stressedPart(statement string) string {
	for _, at := range bold.FindAllStringSubmatchIndex(statement, maxClauses) {
		before := statement[:at[0]]
		if !startsWithNumber(statement[at[2]:at[3]]) {
			continue
		}
		if last := strings.LastIndexAny(before, "0123456789"); last >= 0 && !startsWithNumber(before) && !secondOfList.MatchString(before) && !firstOfList.MatchString(before[last+1:]+"**") {
			return statement[last+1:]
		}
		break
	}
	return statement
}

// resultOf returns what follows the last "=" of the sum that goes on after a number, if there is one.
func resultOf(after string) (result string, ok bool) {
	if !hasDigit(after) {
		return "", false
	}
	if at := workedOut.FindStringIndex(after); at != nil && operation.MatchString(after) && !strings.Contains(after[:at[0]], "=") {
		after = after[:at[0]] + " = " + after[at[1]:]
	}
	if gap := upTo(nextTerm, after); len(strings.Fields(gap)) > maxTermWords && !operation.MatchString(after) {
		return "", false
	}
	claim := "0" + after // a remark may start at the number's last digit
	for _, at := range remark.FindAllStringIndex(claim, -1) {
		if mark := claim[at[0]:at[1]]; !strings.HasPrefix(mark, "* ") && !strings.HasPrefix(mark, "x ") {
			claim = claim[:at[0]+1]
			break
		}
	}
	sign := strings.LastIndexByte(claim, '=')
	if sign < 0 || !hasDigit(claim[sign:]) {
		return "", false
	}
	return after[sign:], true
}

// offersAnother reports whether the text after x goes on to a second answer, or to a second part
// of this one. The same amount in another form or unit is neither.
func offersAnother(x *big.Rat, after string) bool {
	between, y, rest := cutNumber(after)
	if y == nil || x.Cmp(y) == 0 {
		return false
	} else if otherCase.MatchString(after) || alsoPossible.MatchString(after) || isInTwoUnits(between, rest) {
		return true
	}
	m := secondNumber.FindStringSubmatch(between)
	if m == nil {
		return false
	}
	unit, other := unitName(m[1]), unitName(rest)
	sameUnit := isSameUnit(unit, other)
	joiner := strings.TrimSpace(strings.ToLower(m[3]))
	switch {
	case m[2] != "":
		if result, ok := resultOf(rest); ok {
			_, y, _ = cutNumber(result)
		} else if operation.MatchString(rest) {
			return false
		}
		converted := unit != "" && other != "" && !sameUnit || (other != "" || unit == "%") && isConversion(x, y, 12, 60, 100, 1000)
		return y != nil && !converted && !isRounding(x, y, m[4] != "" || strings.Contains(after, "/") || !x.IsInt() && isRepeating(x))
	case joiner == "to" || joiner == "through":
		return unit == "" && !strings.HasPrefix(other, "decimal") && !strings.HasPrefix(other, "sig") && other != "d" && other != "s" || sameUnit
	case joiner == "":
		return false
	}
	return sameUnit && joiner == "and" || unit == "" && endsList.MatchString(rest)
}

// isInTwoUnits reports whether two numbers are the parts of one, as in "2 hours and 20 minutes", given the text between them and after.
func isInTwoUnits(between, rest string) bool {
	unit, other := unitName(between), unitName(rest)
	return unitAlone.MatchString(between) && largerUnit.MatchString(unit) && smallerUnit.MatchString(other) && !isSameUnit(unit, other)
}

func isSameUnit(a, b string) bool {
	return a != "" && strings.TrimSuffix(a, "s") == strings.TrimSuffix(b, "s")
}

func unitName(s string) string {
	unit := strings.ToLower(strings.TrimSpace(unitOf.FindString(s)))
	if notAUnit.MatchString(unit) {
		return ""
	}
	return unit
}

// isConversion reports whether either number is the other times one of some ratios, as cents are to dollars.
func isConversion(x, y *big.Rat, ratios ...int64) bool {
	return slices.ContainsFunc([]*big.Rat{quotient(x, y), quotient(y, x)}, func(q *big.Rat) bool {
		return q != nil && q.IsInt() && q.Num().IsInt64() && slices.Contains(ratios, q.Num().Int64())
	})
}

func isRepeating(x *big.Rat) bool {
	_, exact := x.FloatPrec()
	return !exact
}

// isRounding reports whether two numbers are equal or, where one may be rounded, equal at its last place.
func isRounding(x, y *big.Rat, mayBeRounded bool) bool {
	roundsTo := func(long, short *big.Rat) bool {
		places, exact := short.FloatPrec()
		return exact && long.FloatString(places) == short.FloatString(places)
	}
	return x.Cmp(y) == 0 || mayBeRounded && (roundsTo(x, y) || roundsTo(y, x))
}
