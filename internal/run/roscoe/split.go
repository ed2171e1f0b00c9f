package roscoe

import (
	"regexp"
	"strings"

	"github.com/rivo/uniseg"
)

var (
	// abbreviation matches a stop that Unicode's rules take for a sentence's end, since a name or an amount follows.
	abbreviation = regexp.MustCompile(`(?:^|[^\pL\pM\pN])(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|vs|Rs|Hr|Fr|Nr|Sr|Sra|Srta|Dra|M|Mme|Bw|Bi|Dkt|г-н|రూ|మి|డా|মি|ডা|ড)\. *$`)
	// Thai has no full stop. A space between two of its words ends a sentence or a
	// clause, but for those around the signs for repetition (U+0E46) and omission (U+0E2F).
	thaiBreak = regexp.MustCompile(`([\x{0E01}-\x{0E2E}\x{0E30}-\x{0E45}\x{0E47}-\x{0E4E}]) +([\x{0E01}-\x{0E2E}\x{0E40}-\x{0E44}])`)
	content   = regexp.MustCompile(`[\pL\pN]`)
)

// steps returns the lines of a text that are not blank, trimmed.
func steps(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// sentences splits a text in any script at Unicode's sentence boundaries, among which
// are line breaks. A piece with no letter or digit is left out, unless all are such.
func sentences(text string) []string {
	var found []string
	var sentence strings.Builder
	for rest, state := thaiBreak.ReplaceAllString(text, "$1\n$2"), -1; rest != ""; {
		var piece string
		piece, rest, state = uniseg.FirstSentenceInString(rest, state)
		if sentence.WriteString(piece); rest != "" && abbreviation.MatchString(piece) {
			continue
		}
		if content.MatchString(sentence.String()) {
			found = append(found, strings.TrimSpace(sentence.String()))
		}
		sentence.Reset()
	}
	if found == nil {
		return steps(text)
	}
	return found
}
