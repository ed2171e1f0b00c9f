package answer

import (
	"math/big"
	"regexp"
	"strings"
)

const (
	// maxScales bounds the words such as 万 in one number, and with them its size.
	maxScales = 16
	// unreadable stands for a number that must not be read in part. Its space keeps it
	// from the digits that follow.
	unreadable = "0/0 "
)

var (
	// partsOf has the denominator first, as Chinese, Japanese and Korean do.
	partsOf = regexp.MustCompile(`(\d+) ?(?:分之|分の|분의) ?(\d+)`)
	// firstFigure is a number that follows a scale.
	firstFigure = regexp.MustCompile(`^ ?[零〇]?(` + literal + `)`)

	// compound follows a scale that only starts a word, as in "mille-feuilles".
	compound = regexp.MustCompile(`^-\pL`)

	hanNumeral = regexp.MustCompile(`^[零〇一二两兩三四五六七八九十百千万萬亿億]+(?:[点點][零〇一二三四五六七八九]+[万萬亿億]?)?`)
	hanDigits  = strings.NewReplacer("零", "0", "〇", "0", "一", "1", "二", "2", "两", "2", "兩", "2", "三", "3",
		"四", "4", "五", "5", "六", "6", "七", "7", "八", "8", "九", "9", "点", ".", "點", ".")
)

// A scaleWord, such as 万 or "Millionen", multiplies a number.
type scaleWord struct {
	scale    int64
	language string
}

// figures rewrites the numbers of a statement in the language of l as English writes them.
func (d *dialect) figures(statement string, l locale) string {
	if !d.foreign {
		return statement
	}
	s := d.withoutEndings(tidy(statement))
	var negative []struct{}
	if !d.boundsBefore.opens(s) { // "moins de 5"
		negative, s = d.minus.cut(s)
	}
	s = plain(d.englishSeparators(symbols.Replace(d.fromNumeral(d.fromHan(strings.TrimLeft(s, " ")))), l))
	s = d.multiplyOut(d.scalesLast(partsOf.ReplaceAllString(s, "$2/$1")))
	if negative != nil {
		return "-" + s
	}
	return s
}

// fromHan puts digits in a Han numeral that is all of s, but for a counter: the same
// characters start ordinary words, such as 一共 and 十分.
func (d *dialect) fromHan(s string) string {
	numeral := hanNumeral.FindString(s)
	if numeral == "" || !d.scales.opens("万") {
		return s
	}
	if _, rest := d.counters.cut(s[len(numeral):]); !atClauseEnd(rest) {
		return s
	}
	digits := hanDigits.Replace(numeral)
	if leadingDigits(digits) == 0 {
		digits = "1" + digits
	}
	return digits + s[len(numeral):]
}

// scalesLast turns Swahili's "elfu 70" around.
func (d *dialect) scalesLast(s string) string {
	var b strings.Builder
	end := 0
	for at := range d.leadingScales.all(s) {
		if figure := firstFigure.FindString(s[at.end:]); figure != "" && at.start >= end {
			b.WriteString(s[end:at.start] + strings.TrimSpace(figure) + " " + s[at.start:at.end])
			end = at.end + len(figure)
		}
	}
	return b.String() + s[end:]
}

// multiplyOut replaces each number that has scales, such as 7万5千 or "2 mil millones", by its value.
func (d *dialect) multiplyOut(s string) string {
	var b strings.Builder
	end := 0
	for _, at := range number.FindAllStringIndex(s, -1) {
		if scale, _ := d.cutScale(s[at[1]:]); scale == 0 || at[0] < end {
			continue
		}
		_, x, _ := cutNumber(s[at[0]:at[1]])
		x, rest := d.scaled(x, s[at[1]:])
		value := unreadable
		if x != nil {
			if written, ok := canonical(x); ok {
				value = written
			}
		}
		b.WriteString(s[end:at[0]] + value)
		end = len(s) - len(rest)
	}
	return b.String() + s[end:]
}

// cutScale returns the scale that s starts with and what follows it, or 0 and s.
func (d *dialect) cutScale(s string) (scale int64, rest string) {
	word := strings.TrimPrefix(s, " ")
	scales, rest := d.scales.cut(word)
	if scales == nil || d.lookalikes.opens(word) || compound.MatchString(rest) {
		return 0, s
	}
	return scales[0].scale, rest
}

// scaled returns the value of x with the scales and further figures that s starts with, or
// nil, and what follows them. A scale multiplies all before it, back to a larger scale.
func (d *dialect) scaled(x *big.Rat, s string) (_ *big.Rat, rest string) {
	if x == nil {
		return nil, s
	}
	type term struct {
		value *big.Rat
		scale int64
	}
	terms := []term{{abs(x), 1}}
	for range maxScales {
		scale, after := d.cutScale(s)
		if scale == 0 {
			if d.remainders.opens(strings.TrimPrefix(s, " ")) {
				break
			}
			total := new(big.Rat)
			for _, t := range terms {
				total.Add(total, t.value)
			}
			return total.Mul(total, big.NewRat(int64(x.Sign()), 1)), s
		}
		count := new(big.Rat)
		if terms[len(terms)-1].scale > scale { // as for the 千 of 二万千
			count.SetInt64(1)
		}
		for ; len(terms) > 0 && terms[len(terms)-1].scale <= scale; terms = terms[:len(terms)-1] {
			count.Add(count, terms[len(terms)-1].value)
		}
		terms, s = append(terms, term{new(big.Rat).Mul(count, big.NewRat(scale, 1)), scale}), after

		if m := firstFigure.FindStringSubmatch(s); m != nil {
			next, _ := d.cutScale(s[len(m[0]):])
			figure := decimal(m[1])
			// 7万5 is 75,000 in Chinese speech, and 70,005 in Japanese.
			if figure == nil || next == 0 && scale > 10 && len(strings.TrimSpace(m[0])) == 1 || figure.Cmp(big.NewRat(scale, 1)) >= 0 {
				break
			}
			terms, s = append(terms, term{figure, 1}), s[len(m[0]):]
		}
	}
	return nil, s
}

// attachedUnit is a unit in a script that puts no space before it.
var attachedUnit = regexp.MustCompile(`(\d)([\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]{1,4}|\p{Thai}{1,10}|টি|টা)([^\pL\pM]|$)`)

// standsAlone is the function of that name for a line in the dialect.
func (d *dialect) standsAlone(line string) bool {
	if d.foreign && unspacedWords(line) <= maxLabelWords {
		line = attachedUnit.ReplaceAllString(d.figures(line, d.first), "$1 $2$3")
	}
	return standsAlone(line)
}

// withoutAbbreviations drops the points of "ca." and the like, which would end a sentence.
func (d *dialect) withoutAbbreviations(s string) string {
	return d.abbreviations.replace(s, func(phrase string, _ struct{}) string { return strings.ReplaceAll(phrase, ".", "") + " " })
}
