package answer

import (
	"math/big"
	"strconv"
	"strings"
)

type numberRule struct {
	*dialect
	tolerance Tolerance
}

func (r numberRule) FromProse(text string) (string, bool) {
	return amount{figure: r.amountIn(text).figure}.written()
}

// amountIn returns what a whole text concludes with, or the zero value.
func (r numberRule) amountIn(text string) amount {
	numberForm := form{
		dialect: r.dialect,
		cut:     withAlternative,
		alone:   func(line string) bool { return r.standsAlone(line) || standsAlone(inFigures(plain(line))) },
		stressed: func(span, after string) bool {
			return r.isFigure(span) || standsAlone(inFigures(span)) || strings.Contains(span, "=") && !hasWord(after)
		},
		direct: func(statement string) bool {
			before, x, _ := cutNumber(inFigures(plain(statement)))
			return x != nil && opensWithValue.MatchString(before)
		},
		concluded: r.withOneNumber,
	}
	text = r.withoutAbbreviations(plainScript(withBoxesWidened(r.ownText(text))))
	habits := r.habitsOf(text)
	for statement, l := range numberForm.statements(text) {
		l.habits = habits
		if a, evasive := r.claimedAmount(statement, l); a.figure != nil || evasive {
			return a
		}
	}
	return amount{}
}

// withAlternative returns a line's first sentence, and the next too if that starts "Or maybe".
func withAlternative(line string) string {
	first := firstSentence(line)
	if rest, ok := strings.CutPrefix(line, first); ok && alternative.MatchString(rest) {
		if second := firstSentence(rest[len(alternative.FindString(rest)):]); standsAlone(second) {
			return first + " or " + second
		}
	}
	return first
}

// withOneNumber returns a sentence that tells one number or works one out, and otherwise "".
func (d *dialect) withOneNumber(sentence string) string {
	_, _, after := cutNumber(d.fromSubject(inFigures(plain(sentence))))
	if result, ok := resultOf(after); ok {
		_, _, after = cutNumber(result)
	}
	for range maxClauses {
		before, x, rest := cutNumber(after)
		if x == nil {
			return sentence
		} else if !d.setsScene(before, rest) {
			break
		}
		after = rest
	}
	return ""
}

func (numberRule) FromValue(text string) (string, bool) {
	if answer, ok := shortDecimal(text); ok {
		return answer, true
	}
	x := soleNumber(text)
	if x == nil {
		return "", false
	}
	return canonical(x)
}

// FromGold drops a unit, a currency, or the name of what is counted.
func (r numberRule) FromGold(text string) (string, bool) {
	if answer, ok := r.FromValue(text); ok {
		return answer, true
	}
	return amount{figure: readAmount(text).figure}.written()
}

func (r numberRule) Equal(a, b string) bool {
	return r.tolerance.equal(soleNumber(a), soleNumber(b))
}

// residue bounds what floating point leaves of a zero, as in 0.1 + 0.2 - 0.3.
var residue = big.NewRat(1, 1e14)

const (
	// rounding is the largest relative tolerance that is taken to allow only for rounding.
	rounding = 1e-6
	// halfCent is as far as rounding may move a number, unless a float64 holds it less closely.
	halfCent = 0.005
)

// equal is false if either number is nil.
func (t Tolerance) equal(x, y *big.Rat) bool {
	if x == nil || y == nil {
		return false
	}
	absolute, relative := asPrinted(t.Absolute), asPrinted(t.Relative)
	// Without an absolute tolerance, 1.6e-19 is a number like any other.
	isZero := func(x *big.Rat) bool { return abs(x).Cmp(residue) < 0 && abs(x).Cmp(absolute) <= 0 }
	// The absolute tolerance alone would let 0 pass for every small gold.
	if isZero(x) || isZero(y) {
		return isZero(x) && isZero(y)
	}
	apart := distance(x, y)
	within := func(limit *big.Rat) bool { return apart.Cmp(limit) <= 0 }
	withinShare := func(share *big.Rat) bool {
		return within(new(big.Rat).Mul(share, abs(x))) || within(new(big.Rat).Mul(share, abs(y)))
	}
	mayBeRounded := (!x.IsInt() || !y.IsInt()) && (within(asPrinted(halfCent)) || withinShare(residue))
	return within(absolute) || withinShare(relative) && (t.Relative > rounding || mayBeRounded)
}

// asPrinted returns the shortest decimal that rounds to bound, or 0 if bound is
// no valid tolerance.
func asPrinted(bound float64) *big.Rat {
	if x, ok := new(big.Rat).SetString(strconv.FormatFloat(bound, 'g', -1, 64)); ok && x.Sign() > 0 {
		return x
	}
	return new(big.Rat)
}

func distance(x, y *big.Rat) *big.Rat { return abs(new(big.Rat).Sub(x, y)) }

func abs(x *big.Rat) *big.Rat { return new(big.Rat).Abs(x) }
