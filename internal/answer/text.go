package answer

import (
	"regexp"
	"strings"
	"unicode"
)

type textRule struct{ *dialect }

var (
	// shortLine has up to three words, and does not exclaim or lead on to more.
	shortLine = regexp.MustCompile(`^\s*(?:[^\s*]+ +){0,2}[^\s*]*[^\s*!?:,！？：，؟،]\s*$`)
	// lastWords follows bold text that ends a sentence or the output, as a title does not.
	lastWords = regexp.MustCompile(`^(?:[.!。！।۔]|\s*$)`)
	// markupOnly is what follows a marker that announces nothing.
	markupOnly = regexp.MustCompile(`^(?:[\s:：*$.。…]|\\[(\[])*$`)

	explanation  = regexp.MustCompile(`,? because |, (?:since|as|which) | \((?:the|an?|because|since|as|which|not|it) [^()]*\)`)
	leadingBold  = regexp.MustCompile(`^[\s:]*\*\*[^*]+\*\*`)
	leadingQuote = regexp.MustCompile(`^(?:"[^"]*|“[^”]*|「[^」]*|《[^》]*)`)
	// stop captures a word and the punctuation after it that may end a sentence.
	stop = regexp.MustCompile(`(\pL*)([.!?]+["'”’)]*)\s+`)
	// A spacelessStop ends a sentence whatever follows it.
	spacelessStop = regexp.MustCompile(`[。！？।۔؟]`)
	shortening    = regexp.MustCompile(`^(?:\pL|St|Mt|Ft|Mrs?|Ms|Dr|Prof|Jr|Sr|Gen|Rev|No|Vol|Rs|Inc|Co|Ltd|Bros|vs|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)$`)
	// counted is the rest of "3. Oktober 1990" or "2. Weltkrieg", whose point ends no sentence.
	counted = regexp.MustCompile(`^\pL+(?: \d+)?(?:\.|$)`)
	// clause is long enough to be a reason, unlike the end of "le car bleu".
	clause      = regexp.MustCompile(`^\s*(?:\S+\s+\S|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}])`)
	newSentence = regexp.MustCompile(`^(?:It|Its|This|That|These|The|There|They|He|She|We|I|So|In|Because)[\s'’,]`)
)

func (r textRule) FromProse(text string) (string, bool) {
	text = r.ownText(text)
	textForm := form{
		dialect: r.dialect,
		cut:     r.sentence,
		alone: func(line string) bool {
			return hasWord(line) && shortLine.MatchString(line) && unspacedWords(line) <= maxLabelWords && r.markers(line) == nil
		},
		stressed: func(span, after string) bool {
			_, ends := r.cutEndings(after)
			return !strings.ContainsRune(":：", lastRune(span)) && (ends || lastWords.MatchString(after))
		},
	}
	textForm.direct = textForm.alone
	textForm.concluded = func(sentence string) string {
		if s := complement(sentence); s != sentence && textForm.alone(s) {
			return s
		}
		return ""
	}
	for statement := range textForm.statements(text) {
		if answer := r.bare(tidy(statement)); !markupOnly.MatchString(statement) && answer != "" {
			return answer, true
		}
	}
	// An output of one sentence stands alone, however long.
	if s := tidy(text); hasWord(s) && !strings.Contains(s, "\n") && r.markers(s) == nil && r.sentence(s) == s {
		return r.bare(s), true
	}
	return "", false
}

// bare returns s without its quotes, its full stop and a verb that comes last.
func (r textRule) bare(s string) string {
	s = unwrap(s)
	if rest := r.withoutVerb(s); rest != s {
		return unwrap(rest)
	}
	return s
}

func (textRule) FromValue(text string) (string, bool) {
	answer := strings.TrimSpace(text)
	return answer, answer != ""
}

func (r textRule) FromGold(text string) (string, bool) { return r.FromValue(text) }

func (textRule) Equal(a, b string) bool {
	x, y := textKey(a), textKey(b)
	return x != "" && (withPlainFigures(x) == withPlainFigures(y) || sameTime(x, y))
}

var (
	listsLast   = regexp.MustCompile(`(\d),? and (\d)`)
	spacedRatio = regexp.MustCompile(`(\d) : (\d)`)
)

// withPlainFigures writes "2, 3 and 5" as "2, 3, 5", and "3 : 2" as "3:2".
func withPlainFigures(key string) string {
	return spacedRatio.ReplaceAllString(listsLast.ReplaceAllString(key, "$1, $2"), "$1:$2")
}

// sentence returns the first sentence of a line without its explanation, or the bold
// clause that it opens with. A name such as "St. Louis" or a quoted title stays whole.
func (r textRule) sentence(line string) string {
	if span := leadingBold.FindString(line); span != "" {
		if rest := line[len(span):]; closed.MatchString(rest) && !hedge.MatchString(rest) {
			return span
		}
	}
	s := tidy(line)
	quoted := len(leadingQuote.FindString(s))
	s = s[:quoted] + r.withoutExplanation(s[quoted:])
	if at := spacelessStop.FindStringIndex(s[quoted:]); at != nil {
		s = s[:quoted+at[1]]
	}
	for _, at := range stop.FindAllStringSubmatchIndex(s, -1) {
		before, mark, after := s[at[2]:at[3]], s[at[4]:at[5]], s[at[1]:]
		shortened := mark == "." && shortening.MatchString(before) && !newSentence.MatchString(after)
		ordinal := r.foreign && mark == "." && unicode.IsDigit(lastRune(s[:at[4]])) && counted.MatchString(after)
		if at[5] > quoted && !shortened && !ordinal && !unicode.IsLower(firstRune(after)) {
			return s[:at[5]]
		}
	}
	return s
}

func (r textRule) withoutExplanation(s string) string {
	for at, meanings := range r.connectives.all(s) {
		if meanings[0] == "because" && at.start > 0 && clause.MatchString(s[at.end:]) {
			s = strings.TrimRight(s[:at.start], ",，、، ")
			break
		}
	}
	return upTo(explanation, s)
}
