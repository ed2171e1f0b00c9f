package answer

import (
	"regexp"
	"strings"
)

// An anyRule takes whatever a chain concludes: a date, a verdict or an amount where it is one, and otherwise its text.
type anyRule struct {
	measureRule
	numbers Rule // which keeps units, or does not
}

var (
	leadsWithANumber = regexp.MustCompile(`^(?i:(?:about|approximately|around|exactly) )?[-+(\s\p{Sc}]*\d`)
	// A title, such as "The War of 1812", has no such word.
	lowerCaseWord = regexp.MustCompile(`(?:^| )\p{Ll}{3}|=`)
	nameAfter     = regexp.MustCompile(`^,?(?: \p{Lu}\pL+,?)+$`) // as in "Yes, Minister"
	smallWords    = strings.NewReplacer(" the ", " ", " and ", " ", " for ", " ")
)

func isTitle(phrase string) bool {
	return !lowerCaseWord.MatchString(smallWords.Replace(" " + phrase))
}

// pointOf returns what a sentence tells: the rest of "The capital is Canberra" or "It leaves at 2:30". Of anything else it returns all.
func pointOf(phrase string) string {
	if at := strings.LastIndex(phrase, " at "); at >= 0 && isTime(phrase[at+1:]) {
		return phrase[at+len(" at "):]
	} else if rest := complement(phrase); hasWord(rest) && !isTitle(phrase) {
		return rest
	}
	return phrase
}

func (r anyRule) FromProse(text string) (string, bool) {
	stated, ok := textRule{r.dialect}.FromProse(text)
	dates, verdicts, point := dateRule{r.dialect}, verdictRule{dialect: r.dialect}, pointOf(stated)
	switch {
	case soleDate(r.isoDates(point, r.first)) != "":
		return dates.FromProse(text)
	case isTime(point) || paddedCode.MatchString(point) || nameInFigures.MatchString(point):
		return point, true
	case readAmount(stated).figure != nil: // there is none if the next sentence offers another
		if number, found := r.numbers.FromProse(text); found || !onlyAMeasure.MatchString(stated) {
			return number, found
		}
	}
	// With no marker, the text is only a guess, such as the end of "Therefore, 18 pupils are left".
	isGuess := !ok || r.markers(text) == nil
	verdict, rest := verdicts.cutVerdict(stated, r.first)
	isSentence := !ok || hasDigit(inFigures(plain(point))) && (r.foreign || !isTitle(point) || readAmount(point).figure != nil)
	for _, other := range []struct {
		Rule
		applies bool
	}{
		{verdicts, isGuess || verdict != "" && (r.foreign || !nameAfter.MatchString(rest))},
		{dates, isSentence || date.MatchString(point)},
		{r.numbers, isSentence || isGuess && leadsWithANumber.MatchString(conclusion(text))},
		{mathRule{r.dialect}, !ok},
	} {
		if !other.applies {
			continue
		} else if answer, found := other.FromProse(text); found {
			return answer, true
		}
	}
	return point, ok
}

func (r anyRule) FromValue(text string) (string, bool) {
	if number, ok := r.numbers.FromValue(text); ok && !paddedCode.MatchString(text) {
		return number, true
	} else if text == "None" {
		return "", false
	}
	return textRule{r.dialect}.FromValue(text)
}

func (r anyRule) FromGold(text string) (string, bool) { return textRule{r.dialect}.FromValue(text) }

func (r anyRule) Equal(a, b string) bool {
	x, isVerdict := verdictRule{dialect: r.dialect}.FromValue(a)
	y, _ := verdictRule{dialect: r.dialect}.FromValue(b)
	return isVerdict && x == y || textRule{r.dialect}.Equal(a, b) || r.measureRule.Equal(a, b) || dateRule{r.dialect}.Equal(a, b)
}
