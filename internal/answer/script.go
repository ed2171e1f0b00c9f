package answer

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// plainSpaces replaces the no-break spaces that text picks up from web pages and word
// processors, drops the marks that only steer its layout, and composes its accents.
func plainSpaces(text string) string {
	if isASCII(text) {
		return text
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\u00a0':
			return ' '
		case r == '\u200b' || unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text))
}

// punctuation brings the space that English would have, since these marks need none.
var punctuation = map[rune]string{
	'。': ". ", '｡': ". ", '।': ". ", '॥': ". ", '۔': ". ", '！': "! ", '？': "? ", '؟': "? ",
	'，': ", ", '、': ", ", '،': ", ", '；': "; ", '؛': "; ", '：': ": ",
	'（': " (", '【': " [", '】': "]", '「': `"`, '」': `"`, '『': `"`, '』': `"`, '„': "“", '«': "“", '»': "”", '٪': "%",
}

// newClause has more than a unit after its number, so the comma before it groups no digits.
var newClause = regexp.MustCompile(`^[1-9]\d\d(?: ?\p{Han}{4}|(?: [\p{Arabic}\pM]+){2})`)

// plainScript writes every script's digits and punctuation as English does. It leaves
// the letters, and the separators of numbers, whose meaning depends on the language.
func plainScript(text string) string {
	if isASCII(text) {
		return text
	}
	var b strings.Builder
	text = plainDigits(plainSpaces(text))
	for i, r := range text {
		mark, ok := punctuation[r]
		if !ok {
			b.WriteRune(r)
			continue
		}
		if i > 0 && isDigits(text[i-1:i]) {
			after := text[i+utf8.RuneLen(r):]
			digits := leadingDigits(after)
			if r == '：' && digits > 0 || (r == '，' || r == '،') && digits == 3 && !newClause.MatchString(after) {
				mark = mark[:1] // inside a ratio or a number
			}
		}
		b.WriteString(mark)
	}
	return width.Fold.String(b.String())
}

func plainDigits(s string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf || !unicode.IsDigit(r) {
			return r
		}
		// Unicode encodes decimal digits only in runs from 0 to 9, though runs may adjoin.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, s)
}

func leadingDigits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

func hasWord(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

func firstRune(s string) rune { r, _ := utf8.DecodeRuneInString(s); return r }

func lastRune(s string) rune { r, _ := utf8.DecodeLastRuneInString(s); return r }

// unspaced reports whether r is of a script that puts no spaces between words.
func unspaced(r rune) bool {
	return r >= 'ก' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// oneWord reports whether two adjoining characters must belong to the same word.
func oneWord(a, b rune) bool {
	return (unicode.IsLetter(a) || unicode.IsMark(a)) &&
		(unicode.IsMark(b) || unicode.IsLetter(b) && !unspaced(a) && !unspaced(b))
}

// endsWord is the opposite of oneWord, except that Korean attaches its particles and verbs.
func endsWord(last, next rune) bool { return !oneWord(last, next) || unicode.Is(unicode.Hangul, last) }

// unspacedWords estimates how many words s has in scripts without spaces.
func unspacedWords(s string) float64 {
	words := 0.0
	for _, r := range s {
		switch {
		case !unspaced(r) || !unicode.IsLetter(r):
		case unicode.Is(unicode.Han, r):
			words += 0.5
		default:
			words += 0.25
		}
	}
	return words
}
