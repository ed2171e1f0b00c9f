package answer

import (
	"regexp"
	"strings"
)

// A verdictRule reads yes or no.
type verdictRule struct {
	*dialect
	// threeWay admits maybe, and the names that entailment tasks have for the three.
	threeWay bool
}

const (
	yes   = "yes"
	no    = "no"
	maybe = "maybe"
)

var (
	verdicts = map[string]string{
		yes: yes, "true": yes, "plausible": yes, "not false": yes, "not implausible": yes,
		no: no, "false": no, "implausible": no, "not true": no, "not plausible": no,
	}
	threeWayVerdicts = map[string]string{
		maybe: maybe, "perhaps": maybe, "possibly": maybe, "entailment": yes, "contradiction": no, "neutral": maybe,
	}
)

const (
	openingQuotes = `"'“‘([$*`
	closingQuotes = `"'”“’)]$*`
)

var (
	verdictWords = regexp.MustCompile(`(?i)^(?:not )?[a-z]+`)
	// These end a verdict too, as in "no it is not", but "no one" has none.
	afterVerdict  = regexp.MustCompile(`^[,:]\s`)
	englishClause = regexp.MustCompile(`(?i)^\s(?:it|he|she|they|we|you|i|this|that|there|the|for|in)\s`)
	// These surround the verdict of a reply that gives it first.
	beforeOpening = regexp.MustCompile(`(?i)^[\s*]*(?:A:[\s*]*)?`)
	afterOpening  = regexp.MustCompile(`^\**(?:[,.!;:] ?\**(?:\s+[^\s\d]|\s*$|\r?\n)|, \d| ?[—–]| - | *(?:\r?\n|$))`)
	// stressEnd follows a bold verdict, unlike "**no** evidence".
	stressEnd = regexp.MustCompile(`^ *(?:[^\pL\pN ]|$)`)
)

func (r verdictRule) FromProse(text string) (string, bool) {
	text = plainScript(r.ownText(text))
	opening := r.opening(text)
	verdictForm := form{
		dialect:   r.dialect,
		cut:       whole,
		concluded: whole,
		alone: func(line string) bool {
			verdict, rest := r.cutVerdict(line, r.first)
			return verdict != "" && !hasWord(rest) && !strings.Contains(rest, "?")
		},
		stressed: func(_, after string) bool {
			_, ends := r.cutEndings(after)
			return opening == "" && (ends || stressEnd.MatchString(after))
		},
	}
	for statement, l := range verdictForm.statements(text) {
		if verdict, _ := r.cutVerdict(statement, l); verdict != "" {
			return verdict, true
		} else if r.hedges(statement) {
			return "", false
		}
	}
	return opening, opening != ""
}

// hedges reports whether a statement opens with two verdicts.
func (r verdictRule) hedges(statement string) bool {
	verdict, _, rest := r.cutWord(strings.TrimLeft(r.skipFiller(tidy(statement)), openingQuotes))
	return verdict != "" && r.offersOther(verdict, r.englishConnectives(rest))
}

// offersOther reports whether the opposite follows a verdict, as in "yes and no" or "yes, but possibly no".
func (r verdictRule) offersOther(verdict, rest string) bool {
	n := max(len(separator.FindString(rest)), len(alternative.FindString(rest)))
	second, _, after := r.cutWord(strings.TrimPrefix(rest[n:], "also "))
	return otherCase.MatchString(rest) || n > 0 && second != "" && second != verdict && (closed.MatchString(after) || atClauseEnd(after) && !compound.MatchString(after))
}

// opening returns the verdict that a text without a marker starts with, or "".
func (r verdictRule) opening(text string) string {
	s := text[len(beforeOpening.FindString(text)):]
	verdict, phrase, rest := r.cutWord(s)
	// "True, ..." concedes a point as often as it answers, and "はい、わかりました" only takes the task.
	if lower := strings.ToLower(phrase); verdict == "" || verdicts[lower] != "" && lower != verdict || r.lookalikes.opens(s) {
		return ""
	}
	if after, ok := r.cutEndings(rest); ok {
		rest = after
	}
	rest = r.englishConnectives(rest)
	if !afterOpening.MatchString(rest) && !spaceEndsClause(phrase, rest) || r.listsMore(verdict, rest) ||
		r.foreign && hedge.MatchString(rest) || r.markers(strings.ReplaceAll(text, "####", "")) != nil {
		return ""
	}
	return verdict
}

func (r verdictRule) FromValue(text string) (string, bool) {
	verdict, _, rest := r.cutWord(unwrap(tidy(plainScript(text))))
	if verdict == "" || rest != "" {
		return "", false
	}
	return verdict, true
}

func (r verdictRule) FromGold(text string) (string, bool) {
	switch strings.TrimSpace(text) {
	case "Y", "y", "T", "t":
		return yes, true
	case "N", "n", "F", "f":
		return no, true
	}
	return r.FromValue(text)
}

func (r verdictRule) Equal(a, b string) bool {
	x, ok := r.FromGold(a)
	y, _ := r.FromGold(b)
	return ok && x == y
}

// cutWord returns the verdict that s starts with, or "", the phrase for it, and what follows.
func (r verdictRule) cutWord(s string) (verdict, phrase, rest string) {
	if found, rest := r.verdicts.cut(s); found != nil {
		if found[0] == maybe && !r.threeWay {
			return "", "", s
		}
		return found[0], s[:len(s)-len(rest)], rest
	}
	phrase = verdictWords.FindString(s)
	lower := strings.ToLower(phrase)
	if verdict = verdicts[lower]; verdict == "" && r.threeWay {
		verdict = threeWayVerdicts[lower]
	}
	return verdict, phrase, s[len(phrase):]
}

// cutVerdict returns the verdict that a statement in the language of l opens with, or "", and what follows.
func (r verdictRule) cutVerdict(statement string, l locale) (verdict, rest string) {
	s := r.skipFiller(tidy(statement))
	if verdict, rest = r.cutClosedVerdict(s, l); verdict == "" && r.foreign {
		return r.cutClosedVerdict(r.withoutEndings(s), l)
	}
	return verdict, rest
}

func (r verdictRule) cutClosedVerdict(s string, l locale) (verdict, rest string) {
	verdict, phrase, rest := r.cutWord(strings.TrimLeft(s, openingQuotes+"¡ "))
	if verdict == "" {
		return "", ""
	}
	// A French quotation has a space before its end.
	rest = r.englishConnectives(strings.TrimLeft(strings.TrimPrefix(rest, " ”"), closingQuotes))
	// Spanish "no he podido" has no English pronoun.
	mayBeEnglish := l == inEnglish || !r.verdicts.opens(phrase)
	ends := closed.MatchString(rest) || afterVerdict.MatchString(rest) || mayBeEnglish && englishClause.MatchString(rest) ||
		spaceEndsClause(phrase, rest) && !strings.HasPrefix(rest, " and ") && !strings.HasPrefix(rest, " /")
	if !ends || hedge.MatchString(rest) || r.listsMore(verdict, rest) {
		return "", ""
	}
	return verdict, rest
}

// listsMore reports whether a verdict goes on as in "yes, no or maybe", or in a
// three-way task as in "yes, no, maybe" and "perhaps, no".
func (r verdictRule) listsMore(verdict, rest string) bool {
	second, _, after := r.cutWord(strings.TrimLeft(rest, ", "))
	return r.offersOther(verdict, rest) || second != "" && (hedge.MatchString(after) || r.threeWay && second != verdict && atClauseEnd(after))
}
