package answer

import (
	"math/big"
	"regexp"
	"strings"
)

// literal takes in every separator between digits, so that a malformed number
// is refused whole and not read in part.
const literal = `(?:\d+(?:[.,]\d+)*|\.\d+)(?:[eE][-+]?\d+)?`

var (
	// number matches plain text. A minus sign that follows a word is a hyphen.
	number = regexp.MustCompile(`(?P<minus>\B-)?(?:\p{Sc} ?)?(?P<innerMinus>\B-)?` +
		`(?:(?P<whole>\d+) (?P<parts>\d+)/(?P<of>\d+)` +
		`|(?P<numerator>` + literal + `)(?: ?/ ?(?P<denominator>-?` + literal + `))?)`)

	// A number beside these is a piece of an expression, not its value.
	operatorBefore = regexp.MustCompile(`\\(?:[dt]?frac|[dt]?binom|sqrt|log|ln|sin|cos|tan)|√|sqrt\(|\^[{(]?$|(?:\\pi|π) ?/ ?$`)
	operatorAfter  = regexp.MustCompile(`^(?: ?(?:\^|\\sqrt|√|\\pi\b|π)|\*\*\d|/\d)`)

	// What may surround a number that is a value, or that stands alone in prose.
	valuePrefix = regexp.MustCompile(`^\s*\+?$`)
	valueSuffix = regexp.MustCompile(`^ ?[%\p{Sc}]?\.?\s*$`)
	prosePrefix = regexp.MustCompile(`^(?:[\s*$+]|\\[(\[])*$`)
	proseSuffix = regexp.MustCompile(`^[%°*\p{Sc}]*(?: [\pL\pM\p{Cf}]+| [%\p{Sc}])?(?:[\s*$.!]|\\[)\]])*$`)
)

var symbols = strings.NewReplacer(
	"\u2212", "-", "\u2013", "-", "\u2010", "-", "\u2011", "-", "\uff0d", "-",
	"\u00a0", " ", "\u2009", "", "\u202f", "",
	"{,}", ",", "{.}", ".", `\,`, "", `\!`, "", `\$`, "$", `\%`, "%", `^\circ`, "°", `^{\circ}`, "°",
	"½", `\frac12`, "⅓", `\frac13`, "⅔", `\frac23`, "¼", `\frac14`, "¾", `\frac34`,
)

// arabicSeparators mean the same in every language.
var arabicSeparators = strings.NewReplacer("\u066c", ",", "\u066b", ".")

var textCommand = regexp.MustCompile(`\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}`)

const fracArgument = `\s*(?:\{\s*(-?[\d.,]+)\s*\}|(\d))`

// rewrites apply in order, after symbols. plain lists what a text must have for any to match.
var rewrites = []struct {
	from *regexp.Regexp
	to   string
}{
	{textCommand, "$1"},
	{regexp.MustCompile(`(\d) *(\\[dt]?frac)`), "$1 $2"},
	{regexp.MustCompile(`\\[dt]?frac` + fracArgument + fracArgument), "$1$2/$3$4"},
	{regexp.MustCompile(`(\d) ?(?:\\times|\\cdot|[×x*]) ?10\^(?:\{([-+]?\d+)\}|([-+]?\d+))`), "${1}e$2$3"},
	{regexp.MustCompile(`(?i)\bnegative `), "-"},
}

// plain rewrites LaTeX and typographic notation into what number matches.
func plain(s string) string {
	s = arabicSeparators.Replace(symbols.Replace(plainScript(s)))
	if !mentions(s, `\`, "10^", "negative ") {
		return s
	}
	for _, r := range rewrites {
		s = r.from.ReplaceAllString(s, r.to)
	}
	return s
}

// cutNumber slices plain text around its first number. x is nil if there is
// none, or if it is malformed or has no value.
func cutNumber(s string) (before string, x *big.Rat, after string) {
	if !hasDigit(s) {
		return s, nil, ""
	}
	at := number.FindStringSubmatchIndex(s) // any digit is part of a match
	group := func(name string) string {
		if i := 2 * number.SubexpIndex(name); at[i] >= 0 {
			return s[at[i]:at[i+1]]
		}
		return ""
	}
	switch {
	case group("whole") != "":
		x = sum(decimal(group("whole")), quotient(decimal(group("parts")), decimal(group("of"))))
	case group("denominator") != "":
		x = quotient(decimal(group("numerator")), decimal(group("denominator")))
	default:
		x = decimal(group("numerator"))
	}
	if x != nil && group("minus") != group("innerMinus") {
		x.Neg(x)
	}
	return s[:at[0]], x, s[at[1]:]
}

// soleNumber returns the number that s is, or nil.
func soleNumber(s string) *big.Rat {
	if _, _, ok := cutDigits(strings.TrimPrefix(s, "-")); ok {
		return decimal(s)
	}
	before, x, after := cutNumber(plain(s))
	if !valuePrefix.MatchString(before) || !valueSuffix.MatchString(after) {
		return nil
	}
	return x
}

// standsAlone reports whether line is a number, with at most a unit and markup.
func standsAlone(line string) bool {
	before, x, after := cutNumber(plain(line))
	return x != nil && prosePrefix.MatchString(before) && proseSuffix.MatchString(after)
}

func startsWithNumber(s string) bool {
	before, x, _ := cutNumber(plain(s))
	return x != nil && prosePrefix.MatchString(before)
}
