package answer

import (
	"cmp"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

const (
	// maxLength bounds a number as written, its exponent and its canonical form,
	// and with them the cost of arithmetic.
	maxLength = 4096
	// significantDigits is what a float64 holds reliably. Later digits are noise.
	significantDigits = 15
)

// wellGrouped has digits ungrouped, in thousands, or in Indian style (12,34,567).
var wellGrouped = regexp.MustCompile(`^-?(?:\d*|[1-9]\d*(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$`)

// decimal returns the value of a literal, or nil if it is malformed or too long.
func decimal(s string) *big.Rat {
	if len(s) > maxLength {
		return nil
	}
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(s), "e")
	if _, _, ungrouped := cutDigits(mantissa); !ungrouped && !wellGrouped.MatchString(mantissa) {
		return nil
	}
	if scientific {
		if e, err := strconv.Atoi(exponent); err != nil || e < -maxLength || e > maxLength {
			return nil
		}
	}
	x, _ := new(big.Rat).SetString(strings.ReplaceAll(s, ",", ""))
	return x
}

// shortDecimal returns the canonical form of a decimal such as -12.50 or $1,200
// that needs no rounding. Most golds are such, and it spares them the arithmetic.
func shortDecimal(s string) (string, bool) {
	s, negative := strings.CutPrefix(s, "-")
	s = strings.TrimSuffix(strings.TrimPrefix(s, "$"), "%")
	if strings.Contains(s, ",") && isDigits(s[:1]) && wellGrouped.MatchString(s) {
		s = strings.ReplaceAll(s, ",", "")
	}
	whole, fraction, ok := cutDigits(s)
	if !ok || len(whole)+len(fraction) > significantDigits {
		return "", false
	}
	s = cmp.Or(strings.TrimLeft(whole, "0"), "0")
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		s += "." + fraction
	}
	if negative && s != "0" {
		s = "-" + s
	}
	return s, true
}

// cutDigits slices s around its point, if s is digits with at most a point among them.
func cutDigits(s string) (whole, fraction string, ok bool) {
	whole, fraction, pointed := strings.Cut(s, ".")
	return whole, fraction, isDigits(whole) && (!pointed || isDigits(fraction))
}

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// sum and quotient return nil where the result is undefined.
func sum(x, y *big.Rat) *big.Rat {
	if x == nil || y == nil {
		return nil
	}
	return new(big.Rat).Add(x, y)
}

func quotient(x, y *big.Rat) *big.Rat {
	if x == nil || y == nil || y.Sign() == 0 {
		return nil
	}
	return new(big.Rat).Quo(x, y)
}

// canonical writes x in positional notation, rounded to significantDigits but
// keeping every digit before the point. It fails if that is too long.
func canonical(x *big.Rat) (string, bool) {
	s := x.FloatString(max(0, significantDigits-1-magnitude(x)))
	if strings.Contains(s, ".") {
		s = strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
	}
	if len(s) > maxLength {
		return "", false
	}
	return s, true
}

// magnitude returns ⌊log₁₀|x|⌋, the place of x's first digit, and 0 for 0.
func magnitude(x *big.Rat) int {
	numerator, denominator := abs(x).Num().String(), x.Denom().String()
	place := len(numerator) - len(denominator)
	// Without trailing zeros, digit strings sort as their leading digits do.
	if x.Sign() != 0 && strings.TrimRight(numerator, "0") < strings.TrimRight(denominator, "0") {
		place--
	}
	return place
}
