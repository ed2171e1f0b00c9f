package answer

import (
	"regexp"
	"strings"
)

// Letters, options and yes or no are common words too. So they count only at the
// start of a statement, after nothing but filler, and where a clause ends with
// them. That leaves out "not (a)", "no one" and "dog house" with no list of
// negations or compounds.

// clauseBreak wants a word after a dash, a colon or a bracket, and no digit after
// a comma, so as not to cut "5 - 3", "3: 4", "5 (x + 1)" or "62, 35".
const clauseBreak = `(?i:[.;!?]+["'”’)]*(?:\s|$)|,(?:\s+[^\s\d]|\s*$)|—|[,:]?\s*$` +
	`|(?::|\s[-–])\s+\pL\pL|\s\(\pL[\pL)]|\s(?:because|since|as|which|but|so|or)[\s,])`

var (
	clauseEnd = regexp.MustCompile(clauseBreak)
	closed    = regexp.MustCompile(`^` + clauseBreak)
	// hedge matches what follows the first of two answers.
	hedge = regexp.MustCompile(`(?i)^[\s,(*"'”’]*or\s`)

	filler = regexp.MustCompile(`(?i)^(?:an?|the|that|this|there|it|it['’]s|is|was|will|would|be|in|on|at` +
		`|so|thus|hence|therefore|then|clearly|definitely|actually|probably|most|likely|definite|clear|resounding|obviously|certainly|indeed|simply|statement|sentence|claim)[, ]+`)

	// boldMark spares the power in 2**3.
	boldMark        = regexp.MustCompile(`\B\*\*|\*\*\B`)
	doublyBracketed = regexp.MustCompile(`^\[\[(\pL+)\]\]`)
	box             = regexp.MustCompile(`\\boxed\{([^{}]*)\}`)
)

// tidy removes bold, LaTeX's wrappers of text, and what a marker leaves behind.
func tidy(s string) string {
	if strings.Contains(s, `\`) {
		s = box.ReplaceAllString(textCommand.ReplaceAllString(s, "$1"), "$1")
	}
	if strings.Contains(s, "**") {
		s = boldMark.ReplaceAllString(s, "")
	}
	s = strings.TrimSpace(s)
	if strings.HasPrefix(s, "[[") {
		s = doublyBracketed.ReplaceAllString(s, "$1")
	}
	for _, lead := range []string{":", "：", ",", "，", "、", "- ", "— "} {
		if rest, ok := strings.CutPrefix(s, lead); ok && hasWord(rest) {
			s = strings.TrimSpace(rest)
		}
	}
	return s
}

// upTo returns s up to the first match of end, or all of it.
func upTo(end *regexp.Regexp, s string) string {
	if at := end.FindStringIndex(s); at != nil {
		return s[:at[0]]
	}
	return s
}
