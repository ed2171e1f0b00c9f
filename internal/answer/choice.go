package answer

import (
	"regexp"
	"slices"
	"strings"
)

// A choiceRule takes an answer to be one of a question's options.
type choiceRule struct {
	*dialect
	// options is empty where the question lists them in its own text.
	options []string
	// lettered says that an answer is its option's letter, not its text.
	lettered  bool
	tolerance Tolerance
	// threeWay is as for a verdictRule.
	threeWay bool
}

// These bound the ways in which one statement is tried against the options.
const (
	maxFiller  = 6
	maxClauses = 8
)

var (
	// endsInList matches an output that stops while it goes through the options.
	endsInList = regexp.MustCompile(`(?m)(?:^[ *-]*\(?[A-Za-z][.)].*\n?){2}\s*\z`)
	listItem   = regexp.MustCompile(`(?m)^[ *-]*\(?[A-Za-z][.)]`)
	separator  = regexp.MustCompile(`(?i)^\s*(?:,? ?(?:and(?: also)?|as well as)\s|[,;&/+])\s*`)
	// otherOptions starts a clause about other options, and approval is the rest of one that accepts them.
	otherOptions = regexp.MustCompile(`[,;] (?:and |while |whereas )?(?:[Oo]ptions? )?\(?[A-Za-z]\)?(?:(?:,|,? and|,? or) \(?[A-Za-z]\)?)* (?:is|are|was|were|does|do|has|have|would|can|cannot|fails?)(?:n['’]t)?\b`)
	approval     = regexp.MustCompile(`(?i)^ (?:be )?(?:also|both|all|too|equally|as well|correct|right|true|valid|possible|acceptable)\b`)
	// reason starts the part of a statement that may discuss the other options.
	reason = regexp.MustCompile(`(?i)[.;!?]\s|\b(?:because|since|as|but|not|while)\b`)
)

func (r choiceRule) FromProse(text string) (string, bool) {
	text, m := plainScript(r.ownText(text)), &menu{choiceRule: r, writtenIn: &r.first}
	listing := strings.Contains(text, "\n") && endsInList.MatchString(text)
	alone := func(line string) bool {
		return !listing && (m.whole(line) != noOption || r.foreign && m.whole(r.gloss(tidy(line))) != noOption)
	}
	choiceForm := form{dialect: r.dialect, cut: whole, alone: alone, stressed: func(span, _ string) bool { return alone(span) }, concluded: complement}
	for statement, l := range choiceForm.statements(text) {
		m.writtenIn = &l
		index := m.stated(tidy(statement))
		if index == noOption && r.foreign {
			index = m.stated(r.gloss(tidy(statement)))
		}
		if index != noOption {
			return r.answer(index)
		} else if m.hedged {
			return "", false
		}
	}
	// A reply may give its option first, unless it goes through them all.
	if first := firstLine(text); r.markers(text) == nil && len(listItem.FindAllStringIndex(text, 2)) == 1 && listItem.MatchString(first) {
		if _, option := cutLabel(tidy(first)); m.byText(option) != noOption {
			return r.answer(m.whole(first))
		}
	}
	verdict, _ := verdictRule{r.dialect, r.threeWay}.FromProse(text)
	return r.answer(m.byMeaning(verdict))
}

func (r choiceRule) FromValue(text string) (string, bool) {
	m := &menu{choiceRule: r}
	index := m.whole(text)
	if index == noOption && r.lettered {
		index = m.nearest(readQuantity(text))
	}
	return r.answer(index)
}

func (r choiceRule) FromGold(text string) (string, bool) {
	return r.answer((&menu{choiceRule: r}).whole(text))
}

func (r choiceRule) Equal(a, b string) bool {
	m := &menu{choiceRule: r}
	return r.same(m.whole(a), m.whole(b))
}

func (r choiceRule) answer(index int) (string, bool) {
	switch {
	case index == noOption:
		return "", false
	case r.lettered:
		return Letter(index), true
	default:
		text := strings.TrimSpace(r.options[index])
		return text, text != ""
	}
}

// offers reports whether the question has an option of that index.
func (r choiceRule) offers(index int) bool {
	return index != noOption && (len(r.options) == 0 || index < len(r.options))
}

// same reports whether two options are one, or have the same text. Case counts
// here, as options may differ in nothing else: 1 mW and 1 MW.
func (r choiceRule) same(i, j int) bool {
	if i == noOption || j == noOption {
		return false
	}
	return i == j || len(r.options) > 0 && strings.TrimSpace(r.options[i]) == strings.TrimSpace(r.options[j])
}

// whole returns the option that text is, with nothing else.
func (m *menu) whole(text string) int {
	s := strings.TrimSpace(text)
	if index := m.literal(s, soleLetter(s)); index != noOption {
		return index
	}
	s = tidy(plainScript(text))
	if len(m.options) == 0 && optionLabel.MatchString(s) {
		return m.stated(s)
	}
	return m.named(s)
}

// stated returns the option that a statement opens with, unless it goes on to
// offer another.
func (m *menu) stated(statement string) int {
	statement = withoutDismissals(statement)
	index, rest := m.opening(statement)
	if index == noOption {
		sentence := firstSentence(statement)
		if at := strings.LastIndexByte(sentence, '='); at >= 0 {
			index, rest = m.opening(tidy(sentence[at+1:]))
		}
	}
	if rest != "" && rest != "." && m.offersOther(index, m.englishConnectives(rest)) {
		m.hedged = true
		return noOption
	}
	return index
}

// offersOther reports whether the text after an option goes on to a second one.
func (m *menu) offersOther(index int, rest string) bool {
	if index != noOption && (otherCase.MatchString(rest) || alsoPossible.MatchString(rest)) {
		return true
	}
	if or := hedge.FindString(rest); or != "" {
		if other, _ := m.opening(rest[len(or):]); !m.same(index, other) {
			return true
		}
	}
	if n := max(len(separator.FindString(rest)), len(alternative.FindString(rest))); n > 0 || strings.HasPrefix(rest, " (") {
		other, _ := m.opening(strings.TrimSpace(rest[n:]))
		return other != noOption && !m.same(index, other)
	}
	return false
}

// withoutDismissals cuts a statement where it goes on to reject other options.
func withoutDismissals(statement string) string {
	if at := otherOptions.FindStringIndex(statement); at != nil && !approval.MatchString(statement[at[1]:]) {
		return statement[:at[0]]
	}
	return statement
}

// opening returns the option that s starts with, after filler, and what follows
// it. The longest wins, so "1 hour, 5 minutes" comes before "1 hour", and the
// text "A. Lincoln" before the letter A.
func (m *menu) opening(s string) (index int, rest string) {
	for range 1 + maxFiller {
		ends := append(clauseEnd.FindAllStringIndex(s, maxClauses), []int{len(s)})
		for _, end := range slices.Backward(ends) {
			if index := m.named(s[:end[0]]); index != noOption {
				return index, s[end[0]:]
			}
		}
		if index, rest := cutLetter(s); index != noOption {
			if !m.offers(index) {
				break
			}
			if secondLetter.MatchString(upTo(reason, m.englishConnectives(rest))) {
				m.hedged = true
				break
			}
			return index, rest
		}
		rest := m.cutFiller(s)
		if len(rest) == len(s) {
			break
		}
		s = rest
	}
	return noOption, ""
}
