package answer

import (
	"regexp"
	"strings"

	cldr "golang.org/x/text/language"
	"golang.org/x/text/message"
	format "golang.org/x/text/number"

	"github.com/stepbeam/stepbeam/internal/text/language"
)

// A locale is a language and the separators that it writes between Latin digits.
type locale struct {
	code           string
	group, decimal rune
	habits         // of the output being read, if they have been looked for
}

var inEnglish = locale{code: language.English, group: ',', decimal: '.'}

// groupsEitherWay is the language whose speakers are split: 57.500 in Spain is 57,500 in Mexico.
const groupsEitherWay = "es"

// localeOf asks CLDR, which has the English separators for a language that it does not know.
func localeOf(code string) locale {
	if code == "" || code == language.English {
		return inEnglish
	}
	tag, _ := cldr.Make(code).SetTypeForKey("nu", "latn")
	sample := plainDigits(message.NewPrinter(tag).Sprint(format.Decimal(1234567.5)))
	marks := strings.FieldsFunc(sample, func(r rune) bool { return '0' <= r && r <= '9' })
	return locale{code: code, group: firstRune(marks[0]), decimal: firstRune(marks[len(marks)-1])}
}

var (
	// digitRun takes in everything that may be one number in some language.
	digitRun = regexp.MustCompile(`\d+(?:(?:[., '’~]|\\[ ;:])\d+)*(?:-\pL)?`)
	// gapGrouped is the start of a run that has gaps between its thousands.
	gapGrouped = regexp.MustCompile(`^([1-9]\d{0,2}(?:[^\d.,]+\d{3})+)(?:[^\d-]|$)`)
	nonDigits  = regexp.MustCompile(`\D+`)
	punctuated = regexp.MustCompile(`\d+(?:[.,]\d+)+`)

	// twoWays could be either a whole number or a fraction.
	twoWays = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	// continental has a decimal comma, or points between its thousands, or both.
	continental     = regexp.MustCompile(`^(?:\d+,\d+|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?)$`)
	fromContinental = strings.NewReplacer(".", "", ",", ".")
)

// englishSeparators rewrites the numbers of a statement in the language of l. Those that no
// language of the dialect writes stay as they are, for the English rules to read or refuse.
func (d *dialect) englishSeparators(s string, l locale) string {
	return digitRun.ReplaceAllStringFunc(s, func(run string) string {
		if m := gapGrouped.FindStringSubmatch(run); m != nil {
			run = nonDigits.ReplaceAllString(m[1], "") + run[len(m[1]):]
		}
		return punctuated.ReplaceAllStringFunc(run, func(figure string) string {
			if d.isContinental(figure, l) {
				return fromContinental.Replace(figure)
			}
			return figure
		})
	})
}

func (d *dialect) isContinental(figure string, l locale) bool {
	if !twoWays.MatchString(figure) {
		return d.decimalComma && continental.MatchString(figure)
	}
	separator := rune(figure[len(figure)-len(".000")])
	return d.groups(separator, figure, l) == (separator == '.')
}

// groups reports whether the separator of a figure that reads two ways parts its thousands.
func (d *dialect) groups(separator rune, figure string, l locale) bool {
	habit := l.comma
	if separator == '.' {
		habit = l.point
	}
	switch {
	case !d.decimalComma:
		return separator == ','
	case strings.HasSuffix(figure, "000") || habit == grouping:
		// Models mix the formats, and 70,000 is hardly ever a way to write 70.
		return true
	case separator == l.decimal && habit == fractional:
		return false
	case separator == ',':
		return l.decimal != ',' || l.code == groupsEitherWay
	default:
		// Even a statement in English may copy 57.500 from the question.
		return d.groupingPoint
	}
}

// A usage is the set of what a separator has been seen to do.
type usage uint8

const (
	grouping usage = 1 << iota
	fractional
)

// habits are how a text uses its separators, in the numbers that read only one way.
type habits struct{ point, comma usage }

var (
	// plainlyGrouped has one separator twice, or before 000.
	plainlyGrouped = regexp.MustCompile(`^[1-9]\d{0,2}(?:[.,]000|(?:\.\d{3}){2,}|(?:,\d{3}){2,})$`)
	fraction       = regexp.MustCompile(`^\d+[.,]\d+$`)
)

func (d *dialect) habitsOf(text string) (h habits) {
	if !d.decimalComma {
		return h
	}
	for _, figure := range punctuated.FindAllString(symbols.Replace(text), -1) {
		of := &h.comma
		if strings.Contains(figure, ".") {
			of = &h.point
		}
		if plainlyGrouped.MatchString(figure) {
			*of |= grouping
		} else if fraction.MatchString(figure) && !twoWays.MatchString(figure) {
			*of |= fractional
		}
	}
	return h
}
