package answer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// These wordings give an answer without a strong marker. They also occur in the middle of
// reasoning, so they end no chain, and count only where an answer follows at once.

const (
	rightOne = `(?:correct|right|best|final|closest|matching|most (?:likely|appropriate|accurate|suitable|plausible))`
	copula   = `(?:is|are|was|equals|(?:would|should|must|will|has to|seems to|appears to)(?: therefore| then| thus)? be|(?:comes|works) out (?:to be|to|as)|comes to)`
)

var (
	announcement = regexp.MustCompile(`(?i)\b(?:(?:answer|` + rightOne + ` (?:option|choice|letter|response|result)|(?:answer|my) choice)` + aside + `[* ]*(?:\b` + copula + `\b|[:=→|]|[-–—] |['’]s )` +
		`|I(?:['’]d|['’]ll| would| will)? (?:choose|pick|select|go with|answer))`)
	// endorsement captures the subject of "Option B is correct" or "42 is the answer".
	endorsement = regexp.MustCompile(`(?im)(?:^|[.!;] )([^\n.!;]*(?:\.\d[^\n.!;]*)?)\bis (also )?(?:therefore |thus )?` +
		`(?:(?:the|my|our) (?:` + rightOne + ` )?answer|the ` + rightOne + ` (?:option|choice|one)|correct|right)\**(?:[.!,]|\s*$| because| since| as)`)
	opinion = regexp.MustCompile(`(?i)^(?:(?:I (?:think|believe)(?: that)?|only|answer),? )+`)
	pronoun = regexp.MustCompile(`(?i)^(?:it|this|that|which|what)?$`)

	inference = regexp.MustCompile(`(?i)^[\s*]*(?:and )?(?:therefore|thus|hence|so|consequently|in conclusion|in total|altogether|overall|finally|this means(?: that)?)\b[,:]?\s*`)
	// matchedOption captures the option with which a last sentence ends.
	matchedOption = regexp.MustCompile(`(?:\b(?:matches|corresponds to|which is|[Ii]t (?:is|must be))) \**((?:(?:[Oo]ption|[Cc]hoice) \**\(?[A-Z]\b|\([A-Z]\)).*)$`)
	resultIs      = regexp.MustCompile(`(?i)^the (?:final )?(?:result|solution) is:? `)
	// unfinished marks a sentence that plans or supposes.
	unfinished = regexp.MustCompile(`(?i)\b(?:so far|next|^then|and then|first|now|let|if|suppose|assume|maybe|might|could|cannot|(?:we|I) (?:still )?(?:need|must|should|have to|will))\b|\?`)
	predicate  = regexp.MustCompile(`(?i)\b` + copula + `\b:?\s*`)
	signOff    = regexp.MustCompile(`(?i)\s*(?:(?:I )?hope (?:this|that|it)|let me know|feel free)[^\n]*\s*$`)
	fullStops  = regexp.MustCompile(`[.!?]\**\s+|\n`)
)

// announced returns what follows each lesser marker, the last first.
func announced(text string) (statements []string) {
	if !mentions(text, "answer", "option", "choice", "letter", "response", "result", "choose", "pick", "select", "go with") {
		return nil
	}
	end := len(text)
	for _, at := range slices.Backward(announcement.FindAllStringIndex(text, -1)) {
		if !isOnTheWay(text[:at[0]], text[at[0]:at[1]]) {
			statements = append(statements, firstLine(announcedPart(text, at[1], end)))
		}
		end = at[0]
	}
	return statements
}

// endorsed returns what a text last calls correct, or "" if it calls something else correct too.
func endorsed(text string) (subject string) {
	for line := range strings.Lines(strings.ReplaceAll(text, ". ", ".\n")) {
		if !mentions(line, "answer", "correct", "right", "option", "choice") {
			continue
		}
		m := endorsement.FindStringSubmatch(line)
		if m == nil {
			continue
		} else if m[2] != "" {
			return ""
		}
		if s := strings.TrimSpace(opinion.ReplaceAllString(m[1][len(inference.FindString(m[1])):], "")); !pronoun.MatchString(s) && !unfinished.MatchString(s) {
			subject = s
		}
	}
	return subject
}

// mentions spares most texts a slow pattern that needs one of these words.
func mentions(text string, words ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(text, w) })
}

// lastSentence passes over a closing courtesy.
func lastSentence(text string) string {
	if mentions(text, "hope ", "let me know", "feel free") {
		text = signOff.ReplaceAllString(text, "")
	}
	text = strings.TrimSpace(abbreviation.ReplaceAllString(text, "$1"))
	if stops := fullStops.FindAllStringIndex(text, -1); stops != nil {
		return text[stops[len(stops)-1][1]:]
	}
	return text
}

// conclusion returns the last sentence after its "Therefore", if it has one and was not cut off.
func conclusion(text string) string {
	s := lastSentence(text)
	if !isFinished(s) {
		return ""
	}
	if m := matchedOption.FindStringSubmatch(s); m != nil && !unfinished.MatchString(s) {
		return m[1]
	}
	if lead := cmp.Or(inference.FindString(s), resultIs.FindString(s)); lead != "" && !unfinished.MatchString(s) {
		return s[len(lead):]
	}
	return ""
}

func isFinished(sentence string) bool {
	s := strings.TrimRight(sentence, "* \r\n")
	return strings.ContainsRune(".!。।", lastRune(s)) && !strings.HasSuffix(s, "..")
}

// complement returns what follows the verb of "the capital is Canberra", or all of a sentence without one.
func complement(sentence string) string {
	if at := predicate.FindStringIndex(sentence); at != nil {
		return sentence[at[1]:]
	}
	return sentence
}
