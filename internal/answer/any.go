package answer

import (
	"regexp"
	"strings"
)

// An anyRule takes whatever a chain concludes: a date, a verdict or a number where it is one, and otherwise its text.
type anyRule struct{ measureRule }

var leadsWithANumber = regexp.MustCompile(`^(?i:(?:about|approximately|around|exactly) )?[-+(\s\p{Sc}]*\d`)

func (r anyRule) FromProse(text string) (string, bool) {
	stated, ok := textRule{r.dialect}.FromProse(text)
	dates, verdicts := dateRule{r.dialect}, verdictRule{dialect: r.dialect}
	// With no marker, the text is only a guess, such as the end of "Therefore, 18 pupils are left".
	isGuess := !ok || r.markers(text) == nil
	switch {
	case soleDate(r.isoDates(stated, r.first)) != "":
		return dates.FromProse(text)
	case isTime(stated):
		return stated, true
	case readAmount(stated).figure != nil && !paddedCode.MatchString(stated): // there is none if the next sentence offers another
		if number, found := r.numberRule.FromProse(text); found || !onlyAMeasure.MatchString(stated) {
			return number, found
		}
	}
	for _, other := range []struct {
		Rule
		applies bool
	}{
		{verdicts, isGuess || r.opensWithVerdict(stated)},
		{dates, !ok},
		{r.numberRule, !ok || r.countsSomething(stated) || isGuess && r.countsSomething(conclusion(text))},
		{mathRule{r.dialect}, !ok},
	} {
		if !other.applies {
			continue
		} else if answer, found := other.FromProse(text); found {
			return answer, true
		}
	}
	return stated, ok
}

// opensWithVerdict holds for "Yes, it is", and not for "Yes, Minister".
func (r anyRule) opensWithVerdict(phrase string) bool {
	verdict, rest := verdictRule{dialect: r.dialect}.cutVerdict(phrase, r.first)
	return verdict != "" && (r.foreign || rest == strings.ToLower(rest))
}

// countsSomething reports whether a phrase is a number and what it counts, or a sum, unlike "12 Angry Men" or "1990s".
func (r anyRule) countsSomething(phrase string) bool {
	s := inFigures(plain(phrase))
	return leadsWithANumber.MatchString(s) && !strings.Contains(s, ":") && !nameInFigures.MatchString(s) && !paddedCode.MatchString(s) &&
		(r.foreign || s == strings.ToLower(s))
}

func (r anyRule) FromValue(text string) (string, bool) {
	if number, ok := r.numberRule.FromValue(text); ok && !paddedCode.MatchString(text) {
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
