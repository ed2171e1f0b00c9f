package answer

import (
	"regexp"
	"strings"
)

// An anyRule takes whatever a chain concludes: a date, a verdict or an amount where it is one, and otherwise its text.
type anyRule struct {
	measureRule
	// graded answers lose nothing that a gold of any type could turn on. The others are plain numbers where they can be.
	graded bool
}

const answerIs = "The answer is "

var (
	leadsWithANumber = regexp.MustCompile(`^(?i:(?:about|approximately|around|exactly) )?[-+(\s\p{Sc}]*\d`)
	// A gold may be meant as text, and then 3.10 is not 3.1, nor 007 7.
	bareFigure = regexp.MustCompile(`^\d+(?:\.\d+)?$`)
	workedSum  = regexp.MustCompile(`^[-+*×÷/x()\d.,%\p{Sc} ]+= ?[-\p{Sc}\d]`)
)

func (r anyRule) FromProse(text string) (string, bool) {
	stated, ok := textRule{r.dialect}.FromProse(text)
	verdicts := verdictRule{dialect: r.dialect}
	_, isVerdict := verdicts.FromValue(stated)
	switch {
	case !ok:
		for _, read := range []func(string) (string, bool){dateRule{r.dialect}.FromProse, r.amountFrom, verdicts.FromProse} {
			if answer, ok := read(text); ok {
				return answer, true
			}
		}
		return "", false
	case soleDate(r.isoDates(stated, r.first)) != "":
		return dateRule{r.dialect}.FromProse(text)
	case isVerdict:
		return verdicts.FromProse(text)
	case isTime(stated):
	case readAmount(stated).figure != nil: // so there is none if the next sentence offers another
		answer, ok := r.amountFrom(text)
		if ok && r.graded && !r.foreign && bareFigure.MatchString(stated) {
			return stated, true
		}
		return answer, ok
	case workedSum.MatchString(stated) || (r.foreign || !r.graded) && r.countsSomething(stated):
		if answer, ok := r.amountFrom(text); ok {
			return answer, true
		}
	}
	return stated, true
}

func (r anyRule) amountFrom(text string) (string, bool) {
	answer, ok := r.measureRule.FromProse(text)
	if !r.graded {
		return Figure(answer), ok
	}
	return answer, ok
}

// countsSomething reports whether a phrase is a number and what it counts, unlike "12 Angry Men", "3 pm" or "5 degrees north".
func (r anyRule) countsSomething(phrase string) bool {
	s := inFigures(plain(phrase))
	return leadsWithANumber.MatchString(s) && !isTime(phrase) && !strings.Contains(s, ":") && !nameInFigures.MatchString(s) &&
		!notCounted.MatchString(s) && (r.foreign || s == strings.ToLower(s))
}

func (r anyRule) FromValue(text string) (string, bool) {
	if text == "None" {
		return "", false
	} else if paddedCode.MatchString(text) {
		return text, true
	}
	rules := []Rule{dateRule{r.dialect}, verdictRule{dialect: r.dialect}, r.numberRule, textRule{r.dialect}}
	if r.graded {
		rules[2] = r.measureRule
	}
	for _, rule := range rules {
		if answer, ok := rule.FromValue(text); ok {
			return answer, true
		}
	}
	return "", false
}

func (r anyRule) FromGold(text string) (string, bool) {
	if text == "None" {
		return text, true
	}
	return anyRule{r.measureRule, true}.FromValue(text)
}

func (r anyRule) Equal(a, b string) bool {
	a, b = r.gist(a), r.gist(b)
	return textRule{r.dialect}.Equal(a, b) || r.measureRule.Equal(a, b) || dateRule{r.dialect}.Equal(a, b)
}

// gist returns the verdict or the amount that a phrase opens with, or else the answer as it is.
func (r anyRule) gist(answer string) string {
	if verdict, rest := (verdictRule{dialect: r.dialect}).cutVerdict(answer, r.first); verdict != "" && rest == strings.ToLower(rest) {
		return verdict
	} else if readAmount(answer).figure == nil && r.countsSomething(answer) {
		if amount, ok := r.amountIn(answerIs + answer).written(); ok {
			return amount
		}
	}
	return answer
}
