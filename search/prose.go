package search

import (
	"strings"

	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// A StepSize says what a step of prose is. Neither size splits display maths.
type StepSize string

// The sizes.
const (
	Line      StepSize = "line"
	Paragraph StepSize = "paragraph" // it ends with a blank line
)

// firstProse is [Problem.firstUnit] for prose. Lines that are blank, or hold only the mark of
// a thought, lead into the next step. No line of a thought ends the chain.
func (p Problem) firstProse(text string) (int, unit) {
	var maths display
	length, unread, begun := 0, 0, false // text[unread:length] is one line, or a display's lines
	for line := range strings.Lines(text) {
		length += len(line)
		blank := strings.TrimSpace(line) == ""
		if end, open := thought.Last(line, p.thinking); end > 0 {
			p.thinking, maths, unread = open, display{}, length-len(line)+end
			line = line[end:]
			begun = begun || strings.TrimSpace(thought.Unmarked(text[:length])) != ""
		} else {
			begun = begun || !blank
		}
		if maths.read(line); !begun || maths.open() || !strings.HasSuffix(line, "\n") {
			continue
		}
		said := text[unread:length]
		switch unread = length; {
		case !p.thinking && p.Concludes != nil && strings.TrimSpace(said) != "" && p.Concludes(strings.TrimLeft(said, "\r\n")):
			return length, finalUnit
		case blank || !p.paragraphs:
			return length, stepUnit
		}
	}
	if begun {
		return 0, unfinishedUnit
	}
	return 0, noUnit
}

// A display follows LaTeX's displayed formulas from line to line.
type display struct {
	dollars bool // inside $$
	depth   int  // of \[ and \begin
}

func (d display) open() bool { return d.dollars || d.depth > 0 }

func (d *display) read(line string) {
	// Within a sentence, a lone $$ is more likely a price than the start of a formula.
	if trimmed := strings.TrimSpace(line); strings.Count(line, "$$")%2 == 1 {
		d.dollars = !d.dollars && (strings.HasPrefix(trimmed, "$$") || strings.HasSuffix(trimmed, "$$") || strings.Contains(line, `$$\`))
	}
	for _, rest, found := strings.Cut(line, `\`); found && rest != ""; _, rest, found = strings.Cut(rest[1:], `\`) { // which skips the second of \\
		if rest[0] == '[' || strings.HasPrefix(rest, "begin{") {
			d.depth++
		} else if rest[0] == ']' || strings.HasPrefix(rest, "end{") {
			d.depth = max(0, d.depth-1)
		}
	}
}
