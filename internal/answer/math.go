package answer

import (
	"regexp"
	"slices"
	"strings"
)

// maxExpression is the length of the longest answer, in bytes.
const maxExpression = 4096

var (
	boxCommand = regexp.MustCompile(`\\(?:boxed|fbox|framebox)(?:[^a-zA-Z]|$)`)
	// bareArgument is the 5 of "$\boxed 5$".
	bareArgument = regexp.MustCompile(`^(?:\\[^)\]\s]|[^\s$\\])+`)

	// A formula is maths between delimiters. The groups are its contents.
	formula   = regexp.MustCompile(`^(?:\$\$((?:\\.|[^$\\])+)\$\$|\$((?:\\.|[^$\\])+)\$|\\\((.+?)\\\)|\\\[(.+?)\\\])`)
	andAlso   = regexp.MustCompile(`^(?:,? (?:and|or) |, ?)`)
	fullStop  = regexp.MustCompile(`\.\**(?:\s|$)|。`)
	withUnits = regexp.MustCompile(`^(-?\$?[\d.,/]*\d) \pL{3,}(?: \pL+)*$`)

	// notProse is the letters that an expression may hold, other than its variables.
	notProse  = regexp.MustCompile(`\\(?:text[a-z]*|math[a-z]+|mbox|operatorname|begin|end) ?\{[^{}]*\}|\\[a-zA-Z]+|sqrt|sin|cos|tan|log`)
	proseWord = regexp.MustCompile(`\pL{3}|^\pL+ \pL+$`)
	// longProse is a piece of a solution.
	longProse = regexp.MustCompile(`(?:\pL{2,},? ){6}`)

	latexCommand = regexp.MustCompile(`\\(?:boxed|fbox|[dt]?frac|sqrt|pi|infty|text|circ|left|begin|cup|pm|cdot|times|binom|log|ln|sin|cos|tan)(?:[^a-zA-Z]|$)|\^\{`)
	// Spaces count only between a digit and a digit or letter, as in "2 1/2".
	digitsApart = regexp.MustCompile(`(\d) \b`)
	typesetting = strings.NewReplacer(`\left(`, "(", `\right)`, ")", `\left[`, "[", `\right]`, "]", `\dfrac`, `\frac`, `\tfrac`, `\frac`, " ", "")
	integer     = regexp.MustCompile(`^(?:0|-?[1-9]\d*)$`)
)

// Symbolic reports whether the answers to a question with these options are expressions.
// Two of those may be equivalent although [Rule.Equal] is false.
func (k Kind) Symbolic(options []string) bool { return k.Type == Math && len(options) == 0 }

// IsInteger reports whether an answer is a whole number, in the one way to write it plainly.
func IsInteger(answer string) bool { return integer.MatchString(answer) }

// mathRule reads LaTeX, and leaves its meaning to package symbolic.
type mathRule struct{ *dialect }

func (r mathRule) FromProse(text string) (string, bool) {
	answer, ok := r.find(r.withBoxesJoined(r.ownWords(text), func(string) string { return ", " }))
	// In anything longer than one figure, a comma may part a list.
	if figure := symbols.Replace(answer); r.decimalComma && fraction.MatchString(figure) && !twoWays.MatchString(figure) {
		return strings.Replace(figure, ",", ".", 1), true
	}
	return answer, ok
}

func (r mathRule) find(text string) (string, bool) {
	if contents, boxed := lastBox(text); boxed {
		if _, after, closed := strings.Cut(text[max(0, strings.LastIndex(text, "{"+contents+"}")):], contents+"}"); closed && contents != "" {
			contents += measureOf(after)
		}
		return expression(contents)
	}
	mathForm := form{
		dialect:   r.dialect,
		cut:       whole,
		concluded: whole,
		alone:     isFormula,
		stressed:  func(span, _ string) bool { return isFormula(span) && !numberedTitle.MatchString(span) },
	}
	marked := false
	for statement := range mathForm.markedStatements(text) {
		if answer, ok := statedExpression(r.englishConnectives(statement)); ok {
			return answer, true
		} else if answer, ok := closingExpression(statement); ok {
			return answer, true
		}
		marked = marked || hasWord(statement)
	}
	// The last line of a longer output may be any step of it.
	if text = strings.TrimSpace(text); !strings.Contains(text, "\n") && isFormula(text) {
		return statedExpression(text)
	} else if marked {
		return "", false
	}
	return closingExpression(text)
}

func (mathRule) FromValue(text string) (string, bool) {
	if contents, boxed := lastBox(text); boxed {
		return expression(contents)
	}
	return expression(text)
}

func (r mathRule) FromGold(text string) (string, bool) { return r.FromValue(text) }

func (mathRule) Equal(a, b string) bool {
	key := func(s string) string { return typesetting.Replace(digitsApart.ReplaceAllString(s, "$1\n")) }
	return a != "" && b != "" && key(a) == key(b)
}

// Boxes reports whether text ends its last box, with an answer in it.
func Boxes(text string) bool {
	contents, _ := lastBox(text)
	_, ok := expression(contents)
	return ok
}

// lastBox returns what the last box holds, or "" if that was cut off. It passes over
// an empty one, such as an instruction's "\boxed{}".
func lastBox(text string) (contents string, boxed bool) {
	for _, at := range slices.Backward(boxCommand.FindAllStringIndex(text, -1)) {
		rest := strings.TrimLeft(strings.TrimLeft(text[at[0]+1:], "abcdefghijklmnopqrstuvwxyz"), " ")
		if !strings.HasPrefix(rest, "{") {
			return strings.TrimRight(bareArgument.FindString(rest), ","), true
		}
		end := groupEnd(rest)
		if end < 0 {
			return "", true
		} else if contents = rest[1:end]; strings.TrimSpace(contents) != "" {
			return contents, true
		}
	}
	return "", false
}

// groupEnd returns the index of the brace that closes the one that s starts with, or -1.
// \{ and \} are text, and need not match.
func groupEnd(s string) int {
	for i, depth := 0, 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// expression returns LaTeX on one line, without delimiters or a full stop.
func expression(s string) (string, bool) {
	if s = strings.Join(strings.Fields(s), " "); len(s) > maxExpression {
		return "", false
	}
	for before := ""; s != before; s = strings.TrimSpace(s) {
		if before = s; !strings.HasSuffix(s, `\right.`) {
			s = strings.TrimSuffix(s, ".")
		}
		if contents, rest := cutFormula(s); rest == "" {
			s = contents
		}
	}
	if s == "" || groupEnd("{"+s+" }") != len(s)+2 || boxCommand.MatchString(s) || longProse.MatchString(notProse.ReplaceAllString(s, "\\")) {
		return "", false
	}
	return s, true
}

// cutFormula returns the contents of the formula that s starts with, or "", and what follows.
// A dollar sign before a digit starts a second amount, as in "$18, or $2 each", and closes nothing.
func cutFormula(s string) (contents, rest string) {
	groups := formula.FindStringSubmatch(s)
	if groups == nil || groups[2] != "" && leadingDigits(s[len(groups[0]):]) > 0 {
		return "", s
	}
	return strings.Join(groups[1:], ""), s[len(groups[0]):]
}

// statedExpression returns what a statement opens with: formulas, as a list if there are
// several, or else a sentence that has no words but a number's unit.
func statedExpression(statement string) (string, bool) {
	s := strings.TrimLeft(strings.TrimSpace(statement), ":：* ")
	var list []string
	for contents, rest := cutFormula(s); contents != ""; contents, rest = cutFormula(rest) {
		list = append(list, contents+measureOf(rest))
		rest = rest[len(andAlso.FindString(rest)):]
	}
	if list != nil {
		return expression(strings.Join(list, ", "))
	}
	s = strings.TrimRight(upTo(explanation, upTo(fullStop, s)), "* ")
	if spelled := inFigures(s); underHundred.MatchString(s) && soleNumber(spelled) != nil {
		s = spelled
	}
	if m := withUnits.FindStringSubmatch(s); m != nil && !notUnit.MatchString(s) {
		s = m[1] + measureOf(s[len(m[1]):])
	}
	if !hasWord(s) || hasProse(s) {
		return "", false
	}
	return expression(s)
}

func hasProse(s string) bool { return proseWord.MatchString(notProse.ReplaceAllString(s, "\\")) }

func isFormula(line string) bool { return hasWord(line) && !hasProse(line) }
