package answer

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// Of returns the kind of one question's answer, given its own type, which only [Mixed] heeds.
func (k Kind) Of(own Type) Kind {
	if k.Type == Mixed && own != "" {
		k.Type = own
	}
	return k
}

// For is [Kind.Of] for reading and grading the outputs on a question with this gold.
func (k Kind) For(own Type, gold string) Kind {
	one := k.Of(own)
	one.amongOthers, one.share = one.Type != k.Type, mayBeShare(gold)
	return one
}

// Agree reports whether two answers vote together, unless they are [Kind.Symbolic]. It knows nothing of the gold,
// and discounts what [Kind.For] has read for the gold's sake. Otherwise the gold would help a vote, and flatter it against one chain.
func (k Kind) Agree(options []string, a, b string, languages ...string) bool {
	rule := k.RuleIn(options, languages...)
	switch {
	case len(options) > 0:
	case k.Type == Numbers:
		a, b = Figure(a), Figure(b)
	case k.Type == Mixed && a != b:
		a, b = untyped(a), untyped(b)
	}
	return rule.Equal(a, b)
}

// untyped returns an answer of any type as it would have been read with none.
func untyped(answer string) string {
	if verdict, ok := (verdictRule{dialect: english}).FromValue(answer); ok {
		return verdict
	} else if read, ok := (Kind{Type: Mixed}).Rule(nil).FromProse("The answer is " + answer); ok {
		return read
	}
	return answer
}

// NeedsAlgebra reports whether any answer may be [Kind.Symbolic].
func (k Kind) NeedsAlgebra() bool { return k.Type == Math || k.Type == Mixed && k.SomeMath }

// Either parts the alternatives in the canonical gold of a [Mixed] kind.
const Either = " | "

// IsGold reports whether an answer equals a question's gold, or among [Mixed] answers any of its alternatives.
func (k Kind) IsGold(own Type, options []string, given, gold string) bool {
	rule, right := k.For(own, gold).Rule(options), []string{gold}
	if k.Type == Mixed {
		right = append(right, strings.Split(gold, Either)...)
	}
	return slices.ContainsFunc(right, func(gold string) bool { return rule.Equal(given, gold) })
}

var (
	listMark = regexp.MustCompile(`\s*\|\s*`)
	// These may also be part of one answer, as in "Truth or Dare".
	wordsForEither = regexp.MustCompile(`,? or | / `)
	withAside      = regexp.MustCompile(`^(\pL[^()]*) \(\pL[^()]*\)$`)
	isOneAnswer    = regexp.MustCompile(`=| or (?:older|younger|more|less|fewer|above|below|over|under|later|earlier|higher|lower|so)$`)
)

// Alternatives returns the answers that a gold allows, and whether it can only be meant as a list of them.
func Alternatives(gold string) (all []string, sure bool) {
	if strings.HasPrefix(gold, `["`) && json.Unmarshal([]byte(gold), &all) == nil {
		return all, true
	}
	switch own := TypeOf(gold); {
	case own == Math:
		all, sure = strings.Split(gold, Either), true
	case own == Texts && strings.Contains(gold, "|"):
		all, sure = listMark.Split(gold, -1), true
	case own == Texts && withAside.MatchString(gold):
		return []string{withAside.ReplaceAllString(gold, "$1")}, false
	case own == Texts && !isOneAnswer.MatchString(gold):
		all = wordsForEither.Split(gold, -1)
	}
	isFragment := func(part string) bool { // as of |x| or P(A | B)
		return strings.TrimSpace(part) == "" || strings.Count(part, "(")+strings.Count(part, "{") != strings.Count(part, ")")+strings.Count(part, "}")
	}
	if len(all) < 2 || slices.ContainsFunc(all, isFragment) {
		return []string{gold}, true
	}
	return all, sure
}

// IsMoney reports whether a gold is in dollars or euros. By itself it is a plain number.
func IsMoney(gold string) bool { return readAmount(gold).isCurrency() }

func (u unit) isCurrency() bool { return u.dimension == "money" && u.size > 1 }

var paddedCode = regexp.MustCompile(`^0\d+$`)

// TypeOf returns the type that one gold shows by itself. A letter alone shows none but Texts.
func TypeOf(gold string) Type {
	reads := func(r Rule) bool { _, ok := r.FromGold(gold); return ok }
	switch {
	case len(gold) > 1 && reads(verdictRule{dialect: english}):
		return YesNo
	case paddedCode.MatchString(gold):
		return Texts
	case reads(dateRule{english}):
		return Dates
	}
	switch a := readAmount(gold); {
	case a.size > 0 && !a.isCurrency() && a.symbol != "%":
		return Quantities
	case reads(numberRule{dialect: english}):
		return Numbers
	case latexCommand.MatchString(gold):
		return Math
	}
	return Texts
}

// An anyRule takes whatever a chain concludes: a date or a number where it is one, and otherwise its text.
type anyRule struct{ measureRule }

var leadsWithANumber = regexp.MustCompile(`^(?i:(?:about|approximately|around|exactly) )?[-+(\s\p{Sc}]*\d`)

func (r anyRule) FromProse(text string) (string, bool) {
	stated, ok := textRule{r.dialect}.FromProse(text)
	if date := soleDate(stated); date != "" {
		return date, true
	} else if _, isTime := readClock(textKey(stated)); isTime {
		return stated, true
	}
	if !ok || leadsWithANumber.MatchString(inFigures(plain(stated))) && (readAmount(stated).figure != nil || stated == strings.ToLower(stated) && !strings.ContainsAny(stated, ":")) {
		if number, found := r.numberRule.FromProse(text); found {
			return number, true
		}
	}
	return stated, ok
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
	return textRule{r.dialect}.Equal(a, b) || r.measureRule.Equal(a, b) || dateRule{r.dialect}.Equal(a, b)
}

// An openRule is that of one type among [Mixed] answers. The model was not told the type, so a conclusion
// of another is an answer too, and votes.
type openRule struct {
	Rule
	others anyRule
}

func (r openRule) FromProse(text string) (string, bool) {
	if answer, ok := r.Rule.FromProse(text); ok {
		return answer, true
	}
	return r.ofAnotherType(r.others.FromProse(text))
}

func (r openRule) FromValue(text string) (string, bool) {
	if answer, ok := r.Rule.FromValue(text); ok {
		return answer, true
	}
	return r.ofAnotherType(r.others.FromValue(text))
}

// ofAnotherType withholds what could pass for the gold, such as the first half of a hedge.
func (r openRule) ofAnotherType(answer string, ok bool) (string, bool) {
	if _, isOwn := r.FromGold(answer); !ok || isOwn {
		return "", false
	}
	return answer, true
}
