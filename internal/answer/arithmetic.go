package answer

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// This file corrects the sums in a line of English prose, such as "She has 3 * 14 = 45 stamps."
//
// It acts only where both sides of an equation are plain. Algebra, units between the numbers,
// percentages and mixed numbers are left alone, since a false alarm would spoil a right step.

const (
	plainNumber = `(?:\d{1,3}(?:,\d{3})+\b|\d+)(?:\.\d+)?`
	operand     = `\(* ?[$€£]?` + plainNumber + ` ?\)*`
	operator    = `(?: ?[-+*/×÷] ?| x )`

	longestLine = 1000 // in bytes; it bounds the numbers' size and the corrections' count
	mostPlaces  = 4    // of a result that has to be rounded
)

var (
	// The groups are the expression, the result's sign, its currency and its digits.
	equation = regexp.MustCompile(`((?:` + operand + operator + `)+` + operand + `) ?= ?(-?)([$€£]?)(` + plainNumber + `)`)
	numbers  = regexp.MustCompile(plainNumber)

	// What comes before may be more of the expression: "x + ", "5 hours ", "half of ", "twice ", "2^". Or it makes a label of it: "days 1-5".
	continuedBefore = regexp.MustCompile(`(?i)(?:[^ ]|(?:[^\pL,.:;= ]|\d(?: \pL+)?|\b(?:x|of|by|plus|minus|times|twice|half|(?:day|week|month|year|step|page)s?)) +)$`)
	// What comes after may be more of the result: " + 2", " 1/2", "%", "x", ":30", " million", " hours + 6", " PM".
	continuedAfter = regexp.MustCompile(`(?i)^(?:[^ ,.;\n]|[,.]\d| *[^\pL ,.;\n]| +\pL+ *[-+*/×÷] *\d| +(?:` +
		`x|plus|minus|(?:times|over|to|and|out of) \d+|divided|multiplied|squared|cubed|r|remainder|with|` +
		`[ap]\.?m|o.clock|percent|cents?|dozen|hundred|thousand|[mb]illion)\b)`)
	// A line with these may reject its equation, or round, cap or wrap its result on purpose.
	qualified = regexp.MustCompile(`(?i)n['’]t\b|\?|\b(?:not|wrong|incorrect|false|mistakes?|error|if|suppose|about|approx\w*|roughly|around|nearest|round\w*|estimat\w+|` +
		`cap|capped|limit\w*|max|maximum|minimum|at (?:most|least)|mod|modulo|remainder|left ?over|base|binary|octal|clock)\b`)
	leftOver = regexp.MustCompile(`(?i)^(?: \pL+){0,2} (?:left|remain\w*|extra|spare)\b`)
	// In "3 / 1/4" the spaces stand for brackets.
	byFraction = regexp.MustCompile(`(?:/ |÷ ?)\d+/\d`)

	inGo = strings.NewReplacer("$", "", "€", "", "£", "", ",", "", "x", "*", "×", "*", "÷", "/")
)

// CorrectArithmetic returns a text with the true result in each equation. Where the rest of its line repeats
// a false result, that changes too. A result may be rounded either way at its last digit.
func CorrectArithmetic(text string) string {
	var corrected strings.Builder
	for line := range strings.Lines(text) {
		corrected.WriteString(correctLine(line))
	}
	return corrected.String()
}

func correctLine(line string) string {
	if len(line) > longestLine || !strings.Contains(line, "=") || qualified.MatchString(line) || date.MatchString(line) { // a date looks like a sum
		return line
	}
	for from := 0; ; {
		at := equation.FindStringSubmatchIndex(line[from:])
		if at == nil {
			return line
		}
		group := func(n int) string { return line[from+at[2*n] : from+at[2*n+1]] }
		expression, sign, currency, stated := strings.TrimLeft(group(1), " "), group(2), group(3), group(4)
		before, head, after := line[:from+at[3]-len(expression)], line[:from+at[4]], line[from+at[1]:]
		from = len(head) // the result may start another equation
		value := evaluate(expression)
		if value == nil || continuedBefore.MatchString(before) || continuedAfter.MatchString(after) ||
			mayBeRight(value, sign+stated) || mayBeRight(evaluate(fromTheLeft(expression)), sign+stated) {
			continue
		}
		digits, negative := strings.CutPrefix(writtenOut(value), "-")
		// A shortfall may be told as 0 or by its size, and what a division leaves is no quotient.
		if negative && sign == "" || strings.ContainsAny(expression, "/÷") && leftOver.MatchString(after) {
			continue
		}
		if negative {
			currency = "-" + currency
		}
		if negative != (sign == "-") && replaceNumber(after, stated, "") != after {
			continue // a repeat may or may not be meant to have the sign
		}
		line = head + currency + digits + replaceNumber(after, stated, digits)
	}
}

// replaceNumber replaces a number however it is spelled.
func replaceNumber(text, old, replacement string) string {
	return numbers.ReplaceAllStringFunc(text, func(found string) string {
		if parseRational(found).Cmp(parseRational(old)) == 0 {
			return replacement
		}
		return found
	})
}

func parseRational(number string) *big.Rat {
	value, _ := new(big.Rat).SetString(inGo.Replace(number)) // it matched a pattern
	return value
}

// fromTheLeft puts in the brackets that "80 + 90 / 2 = 85" leaves out.
func fromTheLeft(expression string) string {
	if strings.Contains(expression, "(") {
		return expression
	}
	return strings.Repeat("(", len(numbers.FindAllString(expression, -1))) + numbers.ReplaceAllString(expression, "$0)")
}

// unitRatios are those of the commonest units, between which a result may be converted: "2 * 30 = 1 hour".
var unitRatios = []int64{7, 12, 16, 24, 60, 100, 1000, 3600}

// mayBeRight reports whether a stated number is a value in another unit, or less than one in its last place away.
func mayBeRight(value *big.Rat, stated string) bool {
	if value == nil {
		return false
	}
	given := parseRational(stated)
	_, fraction, _ := strings.Cut(stated, ".")
	return isConversion(given, value, unitRatios...) || distance(given, value).Cmp(decimal("1e-"+strconv.Itoa(len(fraction)))) < 0
}

func writtenOut(value *big.Rat) string {
	places, exact := value.FloatPrec()
	if !exact {
		places += mostPlaces
	}
	return value.FloatString(places)
}

// evaluate returns nil for an expression that has no value, or two. Go's operators bind as arithmetic's do.
func evaluate(expression string) *big.Rat {
	tree, err := parser.ParseExpr(inGo.Replace(expression))
	if err != nil || byFraction.MatchString(expression) {
		return nil
	}
	return valueOf(tree)
}

func valueOf(tree ast.Expr) *big.Rat {
	switch node := tree.(type) {
	case *ast.BasicLit:
		return parseRational(node.Value)
	case *ast.ParenExpr:
		return valueOf(node.X)
	case *ast.BinaryExpr:
		x, y := valueOf(node.X), valueOf(node.Y)
		if x == nil || y == nil || node.Op == token.QUO && y.Sign() == 0 {
			return nil
		}
		return operations[node.Op](x, x, y)
	}
	return nil
}

var operations = map[token.Token]func(z, x, y *big.Rat) *big.Rat{
	token.ADD: (*big.Rat).Add, token.SUB: (*big.Rat).Sub, token.MUL: (*big.Rat).Mul, token.QUO: (*big.Rat).Quo,
}
