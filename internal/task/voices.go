package task

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

// UnknownLanguage is detected where the detector cannot tell.
const UnknownLanguage = "unknown"

// voices returns who wrote a chain for a question in the native language: one writer, or each of cross-tot's experts.
func (p Plan) voices(native string, c search.Chain) (voices []search.Voice) {
	// The closing line starts with our words, and a chain that was cut off in its first turn has only that.
	text := cmp.Or(search.Chain{Steps: c.Steps}.Text(), c.Prelude)
	asked, texts := []string{""}, []string{text}
	if p.is(search.Debating) {
		asked = p.asked(native)
		texts = linesByExpert(text, asked)
	} else if starts := p.starts(native); p.Active() && c.Start >= 0 && c.Start < len(starts) { // a damaged trace may name any
		asked[0] = starts[c.Start]
	}
	for i, lang := range asked {
		voices = append(voices, search.Voice{Asked: lang, Detected: cmp.Or(language.Detect(texts[i]), UnknownLanguage)})
	}
	return voices
}

var (
	speaker      = regexp.MustCompile(`^[^:：\n]{1,50}[:：]`)
	expertNumber = regexp.MustCompile(`(?i)(?:expert[eo]?[ns]?|эксперт|专家|専門家) ?(\d+)(?:(?:, \d)*,? (?:and|&|und|et|y) \d\b)?`)
	heading      = regexp.MustCompile(`(?i)^[\s*#]*(?:step \d|agreed answer|final answer)`)
)

// withoutExpertNumbers keeps the 1 of "Expert 1 and the others agree on 18" from being read as the answer.
func withoutExpertNumbers(line string) string { return expertNumber.ReplaceAllString(line, "Expert") }

// linesByExpert returns what each expert said: the lines from their label to the next label or heading.
func linesByExpert(text string, experts []string) []string {
	said := make([]strings.Builder, len(experts))
	current := -1
	for line := range strings.Lines(text) {
		label := speaker.FindString(line)
		if named := expertNamed(label, experts); named >= 0 {
			current, line = named, line[len(label):]
		} else if heading.MatchString(line) {
			current = -1
		}
		if current >= 0 && current < len(experts) {
			said[current].WriteString(line)
		}
	}
	texts := make([]string, len(experts))
	for i := range said {
		texts[i] = said[i].String()
	}
	return texts
}

// expertNamed returns the index that a label gives by number or by language, or -1.
func expertNamed(label string, experts []string) int {
	if match := expertNumber.FindStringSubmatch(label); match != nil {
		number, _ := strconv.Atoi(match[1]) // too large a number names nobody either way
		return number - 1
	}
	return slices.IndexFunc(experts, func(lang string) bool { return label != "" && strings.Contains(label, language.Name(lang)) })
}
