package answer

import (
	"regexp"
	"strings"
)

// MaxLetters is the most options that a question of type Letters can have.
const MaxLetters = 26

// noOption is the index of no option.
const noOption = -1

// Letter returns the label of an option: "A" for 0, up to MaxLetters.
func Letter(index int) string { return string(rune('A' + index)) }

var (
	letterForm = regexp.MustCompile(`^(?:["'“‘$*\x60]|\\\()*((?i:option|choice|letter):? )?([(\[]? ?)([A-Za-z])( ?[)\]])?(?:["'”’$*\x60]|\\\))*`)
	// These end a letter, though they do not end every clause. So does a word in another
	// script, unless that is Greek, whose letters are variables too.
	afterLetter = regexp.MustCompile(`^(?:[,:]\s| [-–] | \(| is\s| ?[^\PL\p{Latin}\p{Greek}])`)
	nextWord    = regexp.MustCompile(`^ [\pL\pN\p{Sc}]`)

	// optionLabel starts "(b) foo", "B) foo", "B. foo" and "Option B: foo".
	optionLabel = regexp.MustCompile(`^(?i:(?:option|choice) )?\(?([A-Za-z])(?:\)[.:]?|[.:]\s)\s*`)
	// secondLetter ends "(a) foo or (b) bar".
	secondLetter = regexp.MustCompile(`(?i)^\s*\([a-z]\)|\b(?:or|and) (?:option )?\(?[a-z]\)`)
)

func letterIndex(letter byte) int { return int(letter|0x20) - 'a' }

// cutLetter returns the index of the letter that s starts with, and what follows.
func cutLetter(s string) (index int, rest string) {
	m := letterForm.FindStringSubmatch(s)
	if m == nil {
		return noOption, ""
	}
	named, opened, letter, bracketed := m[1] != "", m[2] != "", m[3], m[4] != ""
	rest = s[len(m[0]):]
	// Before a word, these may be an article, a pronoun or a variable.
	doubtful := !named && (letter == "A" || letter == "I" || letter == strings.ToLower(letter))
	ends := closed.MatchString(rest) || afterLetter.MatchString(rest) || !doubtful && nextWord.MatchString(rest)
	if bracketed || !opened && ends {
		return letterIndex(letter[0]), rest
	}
	return noOption, ""
}

// soleLetter returns the index of the letter that s is, in any of its forms.
func soleLetter(s string) int {
	if len(s) == 1 && 0 <= letterIndex(s[0]) && letterIndex(s[0]) < MaxLetters {
		return letterIndex(s[0])
	}
	if strings.Trim(s[len(letterForm.FindString(s)):], ".!: ") != "" {
		return noOption
	}
	index, _ := cutLetter(s)
	return index
}

// cutLabel splits an option as a list shows it into its index and its text.
func cutLabel(s string) (index int, text string) {
	m := optionLabel.FindStringSubmatch(s)
	if m == nil {
		return noOption, s
	}
	return letterIndex(m[1][0]), s[len(m[0]):]
}
