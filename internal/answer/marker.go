package answer

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/stepbeam/stepbeam/internal/text/language"
)

// maxTerse bounds, in bytes, the answer after a marker that has no verb or colon.
const maxTerse = 120

const (
	bracketed = `[(\[][^()\[\]\n]+[)\]]`
	// aside is what may stand between "answer" and its verb: "(in digits)", ", then," or "to this question".
	aside = `(?:[* ]*(?:` + bracketed + `|,[^,.\n]+,|[—–][^—–.\n]+[—–]|\b(?:here|then|now|therefore|thus|really|actually)` +
		`|\b(?:to|for|in|as|rounded|expressed|I|we|you|that)(?: (?:["“][^"”\n]+["”]|[\pL\d'’#()/-]+)){1,8}?)){0,2}`
)

var (
	strongMarker = regexp.MustCompile(`(?i)\banswer` + aside + `[* ]+is\b|\banswer(?: ?` + bracketed + `)?[* ]*[:：]|\\boxed\b|` +
		`(?m:^[#* ]*(?:final answer|[#*] ?answer)[* ]*\r?$)|####`)
	setOff    = regexp.MustCompile(`^(?:` + bracketed + `|（[^（）\n]+）|,[\pL ]+,)`)
	oneWordOn = regexp.MustCompile(`^[\pL\pM'’]+ `)
	purpose   = regexp.MustCompile(`(?i)\bto (?:\pL+ (?:at |out )?(?:the|an|our) (?:final )?)?$`)
	earlyPart = regexp.MustCompile(`(?i)\b(?:(?:first|previous) (?:part|step)|step \d|so far)\b`)
	// leadOn is the rest of "Die Antwort lautet also:", whose answer is on the next line.
	leadOn = regexp.MustCompile(`^[\pL\pM ,、]{1,30}[:：][* ]*(?:\r?\n|$)`)
)

// questionLabel matches the start of a question, in English or with one of these labels.
func questionLabel(labels []string) *regexp.Regexp {
	patterns := []string{`(?:Q|Question)(?: ?\d+)?\**`}
	for _, label := range labels {
		patterns = append(patterns, regexp.QuoteMeta(plainSpaces(label))+`(?: ?\p{Nd}+)?[* \x{202f}]*`)
	}
	return regexp.MustCompile(`(?m)(?:^|[.!?] |[。！？।۔؟])[ \t*#]*(?:` + strings.Join(patterns, "|") + `)[:：]`)
}

// A marker announces the final answer wherever it stands.
type marker struct {
	span
	locale
}

// markers returns those of text, in order. \boxed and "####" are in the language of the
// marker before them, or else in English.
func (d *dialect) markers(text string) []marker {
	var found []marker
	start := 0
	for line := range strings.Lines(text) {
		if mentions(line, "answer", `\boxed`, "####") {
			for _, at := range strongMarker.FindAllStringIndex(line, -1) {
				if !isOnTheWay(line[:at[0]], line[at[0]:at[1]]) {
					found = append(found, marker{span{start + at[0], start + at[1]}, inEnglish})
				}
			}
		}
		start += len(line)
	}
	if !d.foreign {
		return found
	}
	for at, locales := range d.nouns.all(text) {
		if end, ok := d.markerEnd(text, at); ok {
			found = append(found, marker{span{at.start, end}, locales[0]})
		}
	}
	slices.SortFunc(found, func(a, b marker) int { return a.start - b.start })
	for i := 1; i < len(found); i++ {
		found[i-1].end = min(found[i-1].end, found[i].start)
		if strings.ContainsRune(`\#`, firstRune(text[found[i].start:])) {
			found[i].locale = found[i-1].locale
		}
	}
	return found
}

// isOnTheWay reports whether a marker's many words belong to a step, as in "To find the answer
// we note that a box is" and "the answer to the first part is".
func isOnTheWay(before, marker string) bool {
	return len(strings.Fields(marker)) > 2 && (purpose.MatchString(tail(before)) || earlyPart.MatchString(marker))
}

// markerEnd returns where the marker ends that a word for "answer" starts, if it starts one.
func (d *dialect) markerEnd(text string, noun span) (end int, ok bool) {
	// One character, such as 答, is also the end of longer words.
	partOfWord := utf8.RuneCountInString(text[noun.start:noun.end]) == 1 && unicode.IsLetter(lastRune(text[:noun.start]))
	if partOfWord || d.lookalikes.opens(text[noun.start:]) {
		return 0, false
	}
	// Bengali's visarga looks like a colon, and is typed for one.
	if lastRune(text[:noun.end]) == 'ঃ' {
		return noun.end, true
	}
	rest := strings.TrimLeft(text[noun.end:], "* \u202f")
	link := d.afterAside(rest)
	if r := firstRune(link); r == ':' || r == '：' {
		return len(text) - len(link) + utf8.RuneLen(r), true
	}
	if verb, after := d.copulas.cut(link); verb != nil {
		return len(text) - len(after) + len(strings.TrimRight(leadOn.FindString(after), "\r\n")), true
	}
	return noun.end, d.isTerse(rest[:min(len(rest), maxTerse)])
}

// afterAside passes over "(in Euro)", ", entonces," or "à la question" at the start of s.
func (d *dialect) afterAside(s string) string {
	s = strings.TrimLeft(s[len(setOff.FindString(head(s))):], "* \u202f")
	if !d.prepositions.opens(s) {
		return s
	}
	for rest, words := s, 0; words <= maxLabelWords; words++ {
		if rest = rest[len(oneWordOn.FindString(head(rest))):]; d.copulas.opens(rest) {
			return rest
		}
	}
	return s
}

// isTerse reports whether the clause that s starts with is an answer and at most a verb. Only
// that makes a marker of the bare noun, in languages that put the verb last or have none.
func (d *dialect) isTerse(s string) bool {
	s, _, _ = strings.Cut(firstSentence(d.withoutAbbreviations(plainScript(s))), ", ")
	s = tidy(strings.TrimLeft(s, "=–"))
	verdict, rest := verdictRule{d, true}.cutVerdict(s, d.first)
	return soleDate(d.isoDates(d.withoutEndings(s), d.first)) != "" || verdict != "" && !hasWord(rest) || soleLetter(d.gloss(s)) != noOption || d.standsAlone(s)
}

var everyLanguage = sync.OnceValue(func() *dialect {
	codes := slices.AppendSeq(language.WithCues(), maps.Keys(wordLists()))
	slices.Sort(codes)
	return newDialect(slices.Compact(codes))
})

// LanguagesShown returns the languages other than English that an output's markers are in,
// for where nothing states its language. A few markers belong to several. Failing a marker,
// a scale in a script other than Latin tells too, as in 7万.
func LanguagesShown(output string) []string {
	d, text := everyLanguage(), plainSpaces(output)
	var codes []string
	show := func(code string) {
		if !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	for at, locales := range d.nouns.all(text) {
		if _, ok := d.markerEnd(text, at); ok {
			for _, l := range locales {
				show(l.code)
			}
		}
	}
	if codes != nil || isASCII(text) {
		return codes
	}
	for at, scales := range d.scales.all(text) {
		if !unicode.Is(unicode.Latin, firstRune(text[at.start:])) && unicode.IsDigit(lastRune(strings.TrimSuffix(text[:at.start], " "))) {
			show(scales[0].language)
		}
	}
	return codes
}
