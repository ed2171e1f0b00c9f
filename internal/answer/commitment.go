package answer

import (
	"regexp"
	"strings"
)

// An output that offers two values, or only a bound, commits to none.

const (
	perhaps   = `(?:maybe|perhaps|possibly|alternatively)`
	mightBe   = `(?:it |the answer )?(?:could|might|may|can) (?:also |equally |just as well )?be`
	otherwise = `(?:(?:and/)?or(?: else| even| ` + perhaps + `| ` + mightBe + `)?|(?:(?:but|though|although|and) )?(?:` + perhaps + `|` + mightBe + `))`
	markup    = `(?:[\s*$"“(\[]|\\[(\[])*`
)

var (
	// alternative comes between the first of two answers and the second.
	alternative = regexp.MustCompile(`(?i)^(?:[\s,;.(*$"'”’—]|\\\))*` + otherwise + `,?\s+`)
	// otherCase goes on from one answer to that of another case, and alsoPossible to one that is as good.
	otherCase    = regexp.MustCompile(`(?i)^[^.;\d]{0,20}\bif\b[^.]*(?:\botherwise\b|\belse\b|(?:\band|\bor|\bbut|[,;]) [^.]*\bif\b)`)
	alsoPossible = regexp.MustCompile(`(?i)^[^.]*\b(?:(?:is|are|be|seems) (?:also|equally) (?:possible|correct|right|valid|plausible|acceptable)|also (?:be (?:correct|right|valid)|works?|fits?))\b`)
	// endsInBound comes before a number that only limits the answer.
	endsInBound = regexp.MustCompile(`(?i)(?:\b(?:(?:less|more|fewer|greater|higher|lower|larger|smaller|bigger|longer|shorter|other) than(?: or equal to)?` +
		`|at (?:least|most)|under|over|above|below|up to|between|exceeds?|exceeding|in excess of|upwards of|neither|(?:minimum|maximum|multiple|factor|root|square|half) of|divisible by)` +
		`|(?:^|[^-=<>])[<>]=?|!=|[≤≥≠⩽⩾]|\\(?:[lg]eq?|[lg]t|neq?))(?: ` + roughly + `)?` + markup + `$`)
	opensWithBound = regexp.MustCompile(`(?i)^(?:\+(?:\s*$|\s\pL)|[%*$]*(?: \pL+){0,2},? (?:(?:or|and) (?:not|more|less|fewer|greater|higher|lower|above|below|over|under|up)` +
		`|at (?:the (?:very )?)?(?:least|most))\W*$)`)

	secondOfList = regexp.MustCompile(`(?i)(?:\bor|\bnor|\bor ` + perhaps + `|\*\*,? and|\*\* ?/)` + markup + `$`)
	firstOfList  = regexp.MustCompile(`(?i)^(?:[ ,]*(?:and|to|/) ?\*\*|(?: \pL+)?[ ,(]+or\s)`)
)

// surroundings bounds, in bytes, the text beside a value that can qualify it.
const surroundings = 80

func tail(s string) string { return s[max(0, len(s)-surroundings):] }

func head(s string) string { return s[:min(len(s), surroundings)] }

// bounds reports whether the words around a number make a limit of it.
func (d *dialect) bounds(before, after string) bool {
	before, after = tail(before), head(after)
	bare := strings.TrimRight(before, " *$")
	return bare != "" && endsInBound.MatchString(before) || d.boundsBefore.closes(bare) ||
		after != "" && opensWithBound.MatchString(after) || followsNumber(&d.boundsAfter, after)
}

// followsNumber reports whether the text after a number has one of some phrases, with at most a unit before it.
func followsNumber(some *phrases, after string) bool {
	for at := range some.all(head(after)) {
		if gap := after[:at.start]; len(strings.Fields(gap)) <= 1 && unspacedWords(gap) <= 1 && !strings.ContainsAny(gap, ",.") {
			return true
		}
	}
	return false
}

// qualifiesStressed reports whether bold text is a bound, or one of several.
func (d *dialect) qualifiesStressed(before, after string) bool {
	after, _, _ = strings.Cut(head(after), "\n")
	return d.bounds(before, firstSentence(after)) ||
		secondOfList.MatchString(d.englishConnectives(tail(before))) || firstOfList.MatchString(d.englishConnectives(after))
}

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
