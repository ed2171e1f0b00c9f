package answer

import (
	"regexp"
	"strings"
)

const answerName = `(?:(?:final|correct)[_ -]?)?answer`

// Where nothing is named an answer, a result is one.
var resultName = strings.NewReplacer("<result>", "<answer>", "</result>", "</answer>", `"result"`, `"answer"`)

var (
	tagged    = regexp.MustCompile(`(?is)[<\[]` + answerName + `[>\]]\s*(.*?)\s*[<\[]/` + answerName + `[>\]]`)
	jsonField = regexp.MustCompile(`(?i)["']` + answerName + `["']\s*:\s*(?:"((?:\\.|[^"\\])*)"|'([^'\n]*)'|\[([^\]\n]*)\]|([^\s,}]+)\s*[,}\n])`)
	htmlBold  = regexp.MustCompile(`</?(?:b|strong)>`)
	jsonText  = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\/`, `/`)

	// betweenBoxes joins the parts of one answer, as in "$x = \boxed{2}$ or $x = \boxed{3}$".
	betweenBoxes = regexp.MustCompile(`^(?:[\s$*]|\\[)\], ;]|\\q?quad)*(?:[,;\n]|(?:,\s*)?(?:\\text\{\s*)?(and|or)(?:\s*\})?)` +
		`(?:[\s$*]|\\[(\[, ;]|\\q?quad)*(?:[a-zA-Z](?:_\{?\d\}?)? ?= ?)?\\boxed ?\{`)

	beforeBox = regexp.MustCompile(`\bis ((?:less|fewer|more|greater) than )(?:\$|\\\()?\\boxed\{`)
	afterBox  = regexp.MustCompile(`(\\boxed\{[^{}]*)\}(?:\$|\\\))?( (?:thousand|[mb]illion)\b| or \$?\d[\d.,]*)`)
)

// withPlainMarkers writes an answer in tags or in JSON as a line with a marker.
// A field goes last, since the other fields may discuss it.
func withPlainMarkers(text string) string {
	if !mentions(text, "answer") {
		text = resultName.Replace(text)
	}
	if strings.Contains(text, "</") || strings.Contains(text, "[/") {
		text = tagged.ReplaceAllString(htmlBold.ReplaceAllString(text, "**"), "\nAnswer: $1\n")
	}
	if !strings.Contains(text, "{") {
		return text
	}
	fields := jsonField.FindAllStringSubmatch(text, -1)
	if fields == nil {
		return text
	}
	value := strings.Join(fields[len(fields)-1][1:], "")
	if value == "null" {
		return ""
	}
	return text + "\nAnswer: " + jsonText.Replace(value)
}

// withBoxesJoined makes one box of each list of boxes, so that its last is not taken for the whole.
func (d *dialect) withBoxesJoined(text string, join func(conjunction string) string) string {
	const opening, longestGap = `\boxed{`, 60
	var b strings.Builder
	for {
		start := strings.Index(text, opening)
		if start < 0 {
			return b.String() + text
		}
		start += len(opening) - 1
		b.WriteString(text[:start+1])
		text = text[start:]
		for previous, joiner := "", ""; ; {
			end := groupEnd(text)
			if end < 0 {
				return b.String() + joiner + text[1:]
			}
			if contents := text[1:end]; contents != previous {
				b.WriteString(joiner + contents)
				previous = contents
			}
			text = text[end+1:]
			gap, _, found := strings.Cut(text[:min(len(text), longestGap)], opening)
			m := betweenBoxes.FindStringSubmatch(d.englishConnectives(gap) + opening)
			if !found || m == nil {
				break
			}
			text, joiner = text[len(gap)+len(opening)-1:], join(m[1])
		}
		b.WriteByte('}')
	}
}

// withBoxesWidened takes into a box the words beside it that change what its number means.
func withBoxesWidened(text string) string {
	if !strings.Contains(text, `\boxed`) {
		return text
	}
	return afterBox.ReplaceAllString(beforeBox.ReplaceAllString(text, `is \boxed{$1`), "$1$2}")
}

func asWritten(conjunction string) string {
	if conjunction == "" {
		return ", "
	}
	return " " + conjunction + " "
}
