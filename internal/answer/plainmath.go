package answer

import (
	"regexp"
	"strings"
)

const anyFormula = `(?:\$\$[^$]+\$\$|\$(?:\\.|[^$\\])+\$|\\\((?:[^\\]|\\[^)])+\\\)|\\\[(?:[^\\]|\\[^\]])+\\\])`

var (
	// measure is a unit or a scale that changes what the number before it means.
	measure = regexp.MustCompile(`^(?:[$*]|\\\))* ((?:(?:square|cubic) )?(?:[ckm]?m|[km]?g|m?[lL]|ft|(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))s?` +
		`|inch(?:es)?|feet|foot|(?:yard|mile|pound|ounce|second|minute|hour|day|week|degree|radian)s?|thousand|[mb]illion))(?:[.,*]|\s*$)`)

	// lastFormulas captures what leads to the formulas that end a text, and those with any unit.
	lastFormulas = regexp.MustCompile(`(?is)(\b(?:` + copula + `|equal to|gives(?: us)?|yields|get|obtain|find|conclude|deduce|follows|have|has(?: an?)? \pL+(?: of)?|leaves|simplifies to|reduces to|evaluates to|therefore|thus|hence|so)(?: that| then| therefore| thus)?[,:]?|:)[\s*]*` +
		`(` + anyFormula + `(?:(?:,? (?:and|or) |, ?)` + anyFormula + `)*(?: \pL+){0,2})(?:, as \pL+)?\**\.?\**$`)
	lastBold = regexp.MustCompile(`\b` + copula + ` \*\*([^*]+)\*\*(?: \pL+){0,2}\.?$`)
	relation = regexp.MustCompile(`[=<>]|\\(?:[lg]eq?|neq?)\b`)
	// solved has one name before its first "=", or only numbers.
	solved       = regexp.MustCompile(`^(?:\\?[a-zA-Z]+(?:_\{?\w+\}?)?|(?:[^a-zA-Z=]|\\[a-zA-Z]+)+) ?=`)
	displayBreak = regexp.MustCompile(`\s*\n\s*(\$\$|\\[\[\]])\s*|(\$\$|\\\[)\s*\n\s*`)
)

// measureOf returns, as LaTeX, the measure that the text after an expression starts with.
func measureOf(after string) string {
	line, _, _ := strings.Cut(after, "\n")
	if m := measure.FindStringSubmatch(line); m != nil {
		return ` \text{ ` + m[1] + `}`
	}
	return ""
}

// closingExpression returns the result that a text's last sentence states. An equation that
// is not solved, or a sentence that plans the next step, states none.
func closingExpression(text string) (string, bool) {
	sentence := lastSentence(displayBreak.ReplaceAllString(text, " $1$2 "))
	if len(sentence) > maxExpression || unfinished.MatchString(sentence) {
		return "", false
	}
	m := lastFormulas.FindStringSubmatch(sentence)
	if m == nil {
		if m := lastBold.FindStringSubmatch(sentence); m != nil {
			return statedExpression(m[1])
		}
		return statedExpression(complement(conclusion(sentence)))
	}
	answer, ok := statedExpression(m[2])
	displayed := strings.HasPrefix(m[2], "$$") || strings.HasPrefix(m[2], `\[`)
	inferred := inference.MatchString(sentence) || inference.MatchString(m[1])
	step := relation.MatchString(answer) && !solved.MatchString(answer) && m[1] != "is"
	if !ok || !inferred && (step || !displayed && !isFinished(sentence)) {
		return "", false
	}
	return answer, true
}
