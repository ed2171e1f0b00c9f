package language

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/RadhiFadlillah/whatlanggo"
)

// This file names the language that a text is in.

const (
	// minConfidence is far below the library's own 0.8, which leaves a quarter of
	// the benchmarks' texts unknown. It also rejects a tie, whose confidence is 0
	// and whose winner depends on the order of a map.
	minConfidence = 0.2
	// minLetters keeps a unit or a function's name from passing as prose.
	minLetters = 8
	// syllableLetters is how many letters a Chinese, Japanese or Korean character counts as.
	syllableLetters = 3
)

// known lists the languages that are ever named. The library's others still
// compete, and a win for one of them is unknown. That is where the languages
// that it lacks end up: Swahili and Quechua look most like Hausa.
var known = []string{
	"ar", "bg", "bn", "de", "el", "en", "es", "et", "fr", "hi", "ht", "id",
	"it", "ja", "ko", "ru", "ta", "te", "th", "tr", "ur", "vi", "zh",
}

var latexCommand = regexp.MustCompile(`\\(?:(?:begin|end)\{[A-Za-z*]+\}|[A-Za-z]+)`)

// Detects reports whether the detector can name a language at all.
func Detects(code string) bool { return slices.Contains(known, code) }

// Detect returns the ISO 639 code (as internal/text/language spells it: "de",
// "zh") of the language that a text is in, or "" if it cannot tell. It is
// deterministic, linear in the text and safe for concurrent use.
func Detect(text string) string {
	text = latexCommand.ReplaceAllString(text, " ")
	latin, other, kana := countLetters(text)
	if max(latin, other) < minLetters {
		return ""
	}
	// The library picks a script by counting characters, so a few names in
	// Latin letters would outvote a Chinese sentence.
	text = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) && unicode.Is(unicode.Latin, r) != (latin > other) {
			return ' '
		}
		return r
	}, text)
	info := whatlanggo.Detect(text)
	code := info.Lang.Iso6391()
	switch {
	case info.Confidence <= minConfidence || !Detects(code):
		return ""
	case code == "zh" && kana*10 >= other:
		// The library can overlook kana where kanji outnumber them.
		return "ja"
	}
	return code
}

// countLetters counts the letters of the Latin script, those of all others, and
// the kana among the latter. A lone letter is taken for a variable, as x or π is.
func countLetters(text string) (latin, other, kana int) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) }) {
		for _, r := range word {
			switch {
			case unicode.In(r, unicode.Hiragana, unicode.Katakana):
				kana += syllableLetters
				other += syllableLetters
			case unicode.In(r, unicode.Han, unicode.Hangul):
				other += syllableLetters
			case utf8.RuneLen(r) == len(word):
			case unicode.Is(unicode.Latin, r):
				latin++
			default:
				other++
			}
		}
	}
	return latin, other, kana
}
