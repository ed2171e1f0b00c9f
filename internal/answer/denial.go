package answer

import (
	"regexp"
	"strings"
)

// A negation counts only right beside a number or a letter, since a true answer's
// sentence may hold one too: "18 Schüler kommen nicht".

// candidate is the number or letter that a statement opens with, and a unit attached to it.
var candidate = regexp.MustCompile(`^[ "“(\[$-]*(?:` + literal + `(?:[\p{Katakana}ー]{1,6}|[円個人개원]|달러)?|[A-Z]\b|[a-z]\))[ "”)\]$%]*`)

// endsInNegation matches the English that rejects whatever comes next.
var endsInNegation = regexp.MustCompile(`(?i)(?:\bnot|n['’]t)(?: equal to)?(?:[ *$"“(\[]|\\[(\[])*$`)

// denies reports whether a statement in another language than English names a number or a letter only to reject it.
func (d *dialect) denies(statement string) bool {
	if !d.foreign {
		return false
	}
	s, negated := tidy(statement), false
	for range 1 + maxFiller {
		if n := len(candidate.FindString(s)); n > 0 {
			return negated || d.denials.opens(s[n:])
		}
		if negation, rest := d.negations.cut(s); negation != nil {
			s, negated = strings.TrimLeft(rest, " "), true
		} else {
			s = d.cutFiller(s)
		}
	}
	return false
}

// deniesStressed reports whether what surrounds bold text rejects it, in any language.
func (d *dialect) deniesStressed(before, after string) bool {
	const longestNegation = 40 // bytes
	before = strings.TrimRight(before[max(0, len(before)-longestNegation):], " ")
	return d.negations.closes(before) || endsInNegation.MatchString(before) || d.denials.opens(strings.TrimPrefix(after, " "))
}
