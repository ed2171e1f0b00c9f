package answer

import (
	"regexp"
	"strings"
	"unicode"
)

// maxEndings bounds the endings in a row, such as a verb and a polite particle.
const maxEndings = 3

// spacedMark is punctuation as French sets it.
var spacedMark = regexp.MustCompile(`[ \x{202f}]([!?;:])`)

// gloss rewrites the small words of a statement, so that the English rules for clauses apply:
// "选项A或B" becomes "A or B", and "はいです" becomes "はい".
func (d *dialect) gloss(s string) string {
	if !d.foreign {
		return s
	}
	s = d.withoutEndings(s)
	for d.filler.opens(s) {
		s = d.cutFiller(s)
	}
	opening := strings.TrimLeft(s, `([“"`)
	if latin, rest := d.letters.cut(opening); latin != nil && atClauseEnd(rest) {
		s = s[:len(s)-len(opening)] + latin[0] + rest
	}
	return d.englishConnectives(s)
}

func (d *dialect) englishConnectives(s string) string {
	if !d.foreign {
		return s
	}
	s = d.connectives.replace(s, func(_, english string) string { return " " + english + " " })
	return spacedMark.ReplaceAllString(strings.ReplaceAll(s, "  ", " "), "$1")
}

// cutFiller returns s without its first word if that is filler, and otherwise s.
func (d *dialect) cutFiller(s string) string {
	if found, rest := d.filler.cut(s); found != nil {
		return strings.TrimLeft(rest, ",: ")
	}
	return s[len(filler.FindString(s)):]
}

func (d *dialect) skipFiller(s string) string {
	for before := ""; s != before; {
		before, s = s, d.cutFiller(s)
	}
	return s
}

// withoutEndings drops the verbs and particles that end the clauses of s, attached or not.
func (d *dialect) withoutEndings(s string) string {
	if d.endings.next == nil {
		return s
	}
	var b strings.Builder
	end := 0
	for i := range s {
		if i <= end {
			continue
		}
		if rest, ok := d.cutEndings(s[i:]); ok {
			b.WriteString(s[end:i])
			end = len(s) - len(rest)
		}
	}
	return b.String() + s[end:]
}

// cutEndings returns what follows the endings that s starts with, if their clause ends there.
func (d *dialect) cutEndings(s string) (rest string, ok bool) {
	for range maxEndings {
		for _, gap := range []string{" ", "'", "’"} {
			s = strings.TrimPrefix(s, gap)
		}
		found, rest := d.endings.cut(s)
		if found == nil {
			break
		}
		if atClauseEnd(rest) || spaceEndsClause(s[:len(s)-len(rest)], rest) {
			return rest, true
		}
		s = rest
	}
	return "", false
}

// withoutVerb returns a text without the endings after its last word. Those that could be
// part of that word stay, as in the name Bahadır.
func (d *dialect) withoutVerb(text string) string {
	for i, r := range text {
		if i > 0 && endsWord(lastRune(text[:i]), r) {
			if rest, ok := d.cutEndings(text[i:]); ok && rest == "" {
				return text[:i]
			}
		}
	}
	return text
}

func atClauseEnd(rest string) bool {
	r := firstRune(rest)
	return rest == "" || unicode.IsPunct(r) || r == '\n' || r == '\r' || r == ' ' && strings.TrimSpace(rest) == ""
}

// spaceEndsClause reports whether a space parts before from after where words have none, as in Thai.
func spaceEndsClause(before, after string) bool {
	return unspaced(lastRune(before)) && strings.HasPrefix(after, " ")
}
