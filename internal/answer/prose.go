package answer

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// maxLabelWords is the length of the longest label.
const maxLabelWords = 4

var (
	// A label is a marker only on the last line. It has no digit, unlike "Step 3:".
	label = regexp.MustCompile(`^[\s*#>-]*(?:\pL[\pL\pM\p{Cf}'’*-]*[ \x{202f}]?){1,4}[:：]`)
	bold  = regexp.MustCompile(`\B\*\*([^*\n]+)\*\*`)

	// Markdown's headings and bold titles look like "#### 18" and "**18**".
	numberedTitle = regexp.MustCompile(`^[\s*]*\d+[.):] +\**\pL`)

	sentenceEnd  = regexp.MustCompile(`[.!?]\**(?:\s|$)|\n`)
	abbreviation = regexp.MustCompile(`\b(Rs|[Aa]pprox|Mrs?|Ms|Dr)\.`)

	// A symbolSentence ends "So the answer is >."
	symbolSentence = regexp.MustCompile(`^[\s:*]*[^\s:*.]\S*\.\s*$`)
)

// A form is what one type of answer looks like in prose.
type form struct {
	*dialect
	// cut returns the part of a line that the marker before it announces.
	cut func(line string) string
	// alone reports whether a line is an answer and nothing else.
	alone func(line string) bool
	// stressed reports whether text in bold or after "####" is an answer rather
	// than a title or emphasis. after is the text that follows it.
	stressed func(span, after string) bool
	// direct reports whether a statement gives an answer at once. It is nil for
	// the types that read an answer only at a statement's start.
	direct func(statement string) bool
	// concluded returns the part of a concluding sentence that may be its answer.
	concluded func(sentence string) string
}

// whole is the cut, or the concluded, of the types that find the end of an answer themselves.
func whole(text string) string { return text }

// Concludes reports whether line states the final answer, of any type, so that
// a prose chain ends with it. That takes a strong marker ("the answer is",
// "Answer:", \boxed or "####") with something after it: other labels also start
// ordinary steps. languages are as for [Kind.RuleIn].
func Concludes(line string, languages ...string) bool {
	d := dialectOf(languages)
	ofAnyType := func(span, _ string) bool {
		_, isVerdict := verdictRule{d, true}.FromValue(span)
		return isVerdict || d.isFigure(span) || soleLetter(tidy(span)) != noOption || soleDate(span) != ""
	}
	anyForm := form{dialect: d, cut: whole, alone: d.standsAlone, stressed: ofAnyType, concluded: whole}
	for statement := range anyForm.markedStatements(plainScript(withPlainMarkers(line))) {
		if hasWord(firstSentence(statement)) || symbolSentence.MatchString(statement) {
			return true
		}
	}
	return false
}

// ownText returns an output up to where it starts on another question, with its markers made plain. Outside English, where
// prompts have no examples to go on from, a question that opens the output restates its own.
func (d *dialect) ownText(output string) string {
	return d.withBoxesJoined(d.ownWords(output), asWritten)
}

func (d *dialect) ownWords(output string) string {
	return withPlainMarkers(d.beforeNextQuestion(plainSpaces(output)))
}

func (d *dialect) beforeNextQuestion(output string) string {
	if !strings.ContainsAny(output, ":：") { // every label of a question ends in one
		return output
	}
	at := d.newQuestion.FindStringIndex(output)
	if at == nil {
		return output
	} else if d.foreign && !hasWord(output[:at[0]]) {
		// Without a marker, a part of the question could pass for the answer.
		if rest := upTo(d.newQuestion, output[at[1]:]); d.markers(rest) != nil {
			return rest
		}
	}
	return output[:at[0]]
}

// statements yields the parts of text that claim to be its answer, the most
// trustworthy first, each with its language.
func (f form) statements(text string) iter.Seq2[string, locale] {
	return func(yield func(string, locale) bool) {
		for statement, l := range f.markedStatements(text) {
			if !f.denies(statement) && !yield(statement, l) {
				return
			}
		}
		line := lastLine(text)
		if lead := label.FindString(line); lead != "" && unspacedWords(lead) <= maxLabelWords {
			if statement := f.cut(line[len(lead):]); !f.denies(statement) && !yield(statement, f.first) {
				return
			}
		}
		if f.alone(line) && !f.denies(line) && !yield(line, f.first) {
			return
		}
		for _, statement := range append(announced(text), endorsed(f.approvals.replace(text, func(string, struct{}) string { return " is correct" }))) {
			if statement = f.cut(statement); statement != "" && (f.direct == nil || f.direct(statement)) && !yield(statement, f.first) {
				return
			}
		}
		for _, at := range slices.Backward(bold.FindAllStringSubmatchIndex(text, -1)) {
			before, span, after := text[:at[0]], text[at[2]:at[3]], text[at[1]:]
			if !f.stressed(span, after) || f.deniesStressed(before, after) {
				continue
			}
			if f.qualifiesStressed(before, after) || !yield(span, f.first) {
				return
			}
		}
		if sentence := f.concluded(conclusion(text)); sentence != "" && f.markers(sentence) == nil {
			yield(sentence, f.first)
		}
	}
}

// markedStatements yields what follows each strong marker, the last first, since
// a model may correct itself. Each ends before the next marker, so no text is
// scanned twice.
func (f form) markedStatements(text string) iter.Seq2[string, locale] {
	return func(yield func(string, locale) bool) {
		end := len(text)
		for _, m := range slices.Backward(f.markers(text)) {
			rest := announcedPart(text, m.end, end)
			if !yield(f.statementAfter(text[m.start:m.end], rest), m.locale) {
				return
			}
			end = m.start
		}
	}
}

// announcedPart returns the text between one marker and the next, or the end of the text.
// The start of the next marker's line belongs to that marker.
func announcedPart(text string, start, end int) string {
	rest := text[start:end]
	if lastBreak := strings.LastIndexByte(rest, '\n'); lastBreak >= 0 && end < len(text) {
		return rest[:lastBreak+1]
	}
	return rest
}

// statementAfter returns the part of rest that marker announces, if any.
func (f form) statementAfter(marker, rest string) string {
	line, below, _ := strings.Cut(rest, "\n")
	switch {
	case strings.EqualFold(marker, `\boxed`):
		return boxContents(rest)
	case marker == "####":
		if !f.stressed(line, rest[len(line):]) {
			return ""
		}
	case !hasWord(line):
		// A marker on a line of its own may as well head a whole solution.
		next := firstLine(below)
		if f.alone(next) {
			return next
		}
		// One whole sentence that ends the output is no solution.
		if sentence := lastSentence(below); isFinished(sentence) && sentence == strings.TrimSpace(next) {
			return f.concluded(sentence)
		}
	}
	return f.cut(line)
}

// boxContents returns the argument that s starts with, or "" if it is cut off.
func boxContents(s string) string {
	s = strings.TrimLeft(s, " ")
	if !strings.HasPrefix(s, "{") {
		argument, _, _ := strings.Cut(firstSentence(s), " ")
		return argument
	}
	if end := groupEnd(s); end > 0 {
		return s[1:end]
	}
	return ""
}

func (d *dialect) isFigure(s string) bool {
	return startsWithNumber(d.figures(s, d.first)) && !numberedTitle.MatchString(s)
}

func firstSentence(s string) string {
	s = strings.ReplaceAll(s, "...", " ")
	return upTo(sentenceEnd, abbreviation.ReplaceAllString(s, "$1 "))
}

// firstLine and lastLine pass over lines without a word, such as "$$".
func firstLine(text string) string {
	for line := range strings.Lines(text) {
		if hasWord(line) {
			return line
		}
	}
	return ""
}

func lastLine(text string) string {
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		if hasWord(line) {
			return line
		}
	}
	return ""
}
