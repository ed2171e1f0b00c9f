package answer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	smallNumbers = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
	tens         = "twenty thirty forty fifty sixty seventy eighty ninety"
	parts        = "half third quarter fifth sixth seventh eighth ninth tenth"
)

func anyOf(words string) string { return `(?:` + strings.ReplaceAll(words, " ", "|") + `)` }

var (
	underHundred = regexp.MustCompile(`(?i)\b(?:` + anyOf(tens) + `(?:[- ]` + anyOf("one two three four five six seven eight nine") + `)?|` + anyOf(smallNumbers) + `)\b`)
	// Here "one" is a pronoun.
	pronounOne = regexp.MustCompile(`(?i)\b(?:(?:no|the|this|that|any|which|each|a \w+) one|one (?:of|that|which|who|can|must))\b`)
	articleOne = regexp.MustCompile(`(?i)(^\W*|\band )a (hundred|thousand|million|billion|half|third|quarter)\b`)
	// In figures, "7 dozen" mostly answers a question that counts dozens.
	dozens      = regexp.MustCompile(`(?i)^\W*(half a|a|` + anyOf(smallNumbers) + `) dozen\b`)
	halfA       = regexp.MustCompile(`(?i)\bhalf a (million|billion)\b`)
	andAHalf    = regexp.MustCompile(`(?i)\b(?:an?|(\d+)) (\pL+) and a half\b`)
	andFraction = regexp.MustCompile(`(\d) and (\d+/\d)`)
	spelledPart = regexp.MustCompile(`(?i)(?:(\d+) and )?(\d+)[- ](half|(?:third|quarter|fourth|fifth|sixth|seventh|eighth|ninth|tenth)s?)\b(\W*$| of | \pL+\W*$)`)
	spelledDot  = regexp.MustCompile(`(\d) point((?: \d\b)+)`)
	andUnits    = regexp.MustCompile(`(?i)\b(hundred|thousand|million) and (\d)`)
	// lastDigit is the 5 of "1 hundred 5", which is padded since a lone digit after a scale is unclear in other languages.
	lastDigit = regexp.MustCompile(`(?i)\b(hundred|thousand) (\d)\b([^.,/]|[.,]?$)`)
	minusSign = regexp.MustCompile(`(?i)^\W*minus (\d)`)

	withCents   = regexp.MustCompile(`(?i)(\d) dollars?,? and (\d\d?) cents?\b`)
	shortScale  = regexp.MustCompile(`(\p{Sc}[\d.,]+) ?([kKMB]|bn|mn)\b|(\d)([kK]\b|M\b)`)
	shortScales = map[string]string{"k": "thousand", "K": "thousand", "M": "million", "mn": "million", "B": "billion", "bn": "billion"}
	// spacedThousands captures a number such as 70 000, but not the start of "12 100-gram bars".
	spacedThousands = regexp.MustCompile(`(^|[^\d.,/])([1-9]\d{0,2}(?:[ '’]\d{3})+)($|[^\d/-]|-\PL)`)

	englishScales = func() *dialect {
		d := &dialect{}
		d.learn(inEnglish, wordList{Scales: map[int64][]string{
			1e2: {"hundred"}, 1e3: {"thousand"}, 1e5: {"lakh", "lakhs"}, 1e6: {"million", "millions"}, 1e7: {"crore", "crores"},
			1e9: {"billion", "billions"}, 1e12: {"trillion"},
		}})
		return d
	}()
)

// inFigures writes each number of a plain English statement as one figure.
func inFigures(s string) string {
	closeUp := func(m []string) string { return m[1] + nonDigits.ReplaceAllString(m[2], "") + m[3] }
	if s = strings.ReplaceAll(s, "  ", " "); !strings.ContainsFunc(s, unicode.IsLetter) { // the rest is about words
		return replaceGroups(spacedThousands, s, closeUp)
	}
	s = replaceGroups(spacedThousands, withoutNumberWords(s), closeUp)
	s = replaceGroups(andAHalf, s, func(m []string) string { return cmp.Or(m[1], "1") + ".5 " + m[2] })
	s = replaceGroups(shortScale, s, func(m []string) string { return m[1] + m[3] + " " + shortScales[m[2]+m[4]] })
	s = replaceGroups(withCents, s, func(m []string) string { return m[1] + "." + strings.Repeat("0", 2-len(m[2])) + m[2] + " dollars" })
	s = replaceGroups(spelledPart, articleOne.ReplaceAllString(s, "${1}1 $2"), func(m []string) string {
		name := strings.Replace(strings.TrimSuffix(strings.ToLower(m[3]), "s"), "fourth", "quarter", 1)
		// "5 quarters" and "12 third graders" count things.
		count, _ := strconv.Atoi(m[2])
		denominator := slices.Index(strings.Fields(parts), name) + 2
		if count >= denominator || count > 1 && !strings.HasSuffix(m[3], "s") || name == "quarter" && m[1] == "" && strings.Contains(m[0], " quarters") {
			return m[0]
		}
		return strings.TrimSpace(m[1]+" "+m[2]) + "/" + strconv.Itoa(denominator) + m[4]
	})
	if m := andFraction.FindStringSubmatchIndex(s); m != nil && !strings.Contains(s[:m[0]], "/") {
		s = s[:m[3]] + " " + s[m[4]:]
	}
	s = lastDigit.ReplaceAllString(andUnits.ReplaceAllString(s, "$1 $2"), "$1 0$2$3")
	return englishScales.multiplyOut(minusSign.ReplaceAllString(s, "-$1"))
}

// withoutNumberWords leaves a statement alone if it has figures and opens with no number word,
// as in "the two of them have 18".
func withoutNumberWords(s string) string {
	s = replaceGroups(dozens, halfA.ReplaceAllString(s, "0.5 $1"), func(m []string) string {
		count := strings.ToLower(m[1])
		if count == "half a" {
			return "6"
		}
		return strconv.Itoa(12 * max(1, slices.Index(strings.Fields(smallNumbers), count)))
	})
	at := underHundred.FindStringIndex(s)
	if at == nil || pronounOne.MatchString(s[:min(len(s), at[1]+len(" which"))]) {
		return s
	}
	lead := strings.TrimSuffix(strings.TrimSuffix(s[:at[0]], "-"), "minus ")
	if !opensWithValue.MatchString(lead) && (hasDigit(s) || len(strings.Fields(lead)) > maxLabelWords) {
		return s
	}
	s = strings.ReplaceAll(s, "three quarters", "three-quarters")
	s = underHundred.ReplaceAllStringFunc(s, func(words string) string {
		n := 0
		for name := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(words, "-", " "))) {
			if i := slices.Index(strings.Fields(tens), name); i >= 0 {
				n += 20 + 10*i
			} else {
				n += slices.Index(strings.Fields(smallNumbers), name)
			}
		}
		return strconv.Itoa(n)
	})
	return replaceGroups(spelledDot, s, func(m []string) string { return m[1] + "." + strings.ReplaceAll(m[2], " ", "") })
}

// fromNumeral puts digits for the number word that s opens with in another language, unless
// it goes on to a longer number or may be an article.
func (d *dialect) fromNumeral(s string) string {
	values, rest := d.numerals.cut(s)
	if values == nil {
		return s
	}
	next := strings.TrimPrefix(rest, " ")
	if strings.HasPrefix(rest, "-") || d.numerals.opens(next) || d.connectives.opens(next) || values[0] == 1 && !atClauseEnd(rest) {
		return s
	}
	return strconv.Itoa(values[0]) + rest
}

func replaceGroups(pattern *regexp.Regexp, s string, change func(groups []string) string) string {
	var b strings.Builder
	end := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(s, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			if at[2*i] >= 0 {
				groups[i] = s[at[2*i]:at[2*i+1]]
			}
		}
		b.WriteString(s[end:at[0]] + change(groups))
		end = at[1]
	}
	return b.String() + s[end:]
}
