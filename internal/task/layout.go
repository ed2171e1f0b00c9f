package task

import (
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/search"
)

// A layout says how one style writes a question and its solution.
type layout struct {
	ask     func(question string) string // puts a question in plain text; a chat has the user's turn instead
	lead    func(question string) string // starts its solution, in both
	stops   []string                     // start a line that belongs to the next question
	indent  string                       // of each step
	comment string                       // starts a line that is not a step
	closing string                       // the last line; %s is the result's variable, or in prose the answer
	gap     string                       // between examples

	header string // makes a program of a chain
	result string // the Python expression for the program's value; "" in prose
}

func nothing(string) string { return "" }

var layouts = map[search.Style]layout{
	search.PAL: {
		ask:    nothing,
		lead:   func(question string) string { return "def solution():\n    " + docstring(question) + "\n" },
		indent: "    ", comment: "# ", closing: "return %s\n", gap: "\n\n",
		header: "def solution():\n", result: "solution()",
	},
	search.PoT: {
		ask:     func(question string) string { return prefixed("# ", "Question: "+question) },
		lead:    nothing,
		stops:   []string{"# Question:"},
		comment: "# ", closing: "ans = %s\n", gap: "\n",
		result: "ans",
	},
	search.CoT: {
		ask:     func(question string) string { return "Question: " + question + "\nSolution:\n" },
		lead:    nothing,
		stops:   proseStops,
		closing: proseCue + " %s.\n", gap: "\n",
	},
}

// direct is the layout of an answer with no reasoning.
var direct = layout{
	ask:     func(question string) string { return "Question: " + question + "\n" },
	lead:    func(string) string { return directLead },
	stops:   proseStops,
	closing: " %s.\n", gap: "\n",
}

const directLead, proseCue = "The answer is", "So the answer is"

var proseStops = []string{"Question:", "Q:"}

func (l layout) isProgram() bool { return l.result != "" }

// solved returns an example's solution, or "" if it has none in this layout. stated is its answer.
func (l layout) solved(e example, stated string) string {
	steps, result := e.Prose, stated
	if l.isProgram() {
		steps, result = e.Program, e.Result
	}
	if blank(steps) {
		return ""
	}
	text := prefixed(l.indent, steps)
	if last := text[strings.LastIndex(text[:len(text)-1], "\n")+1:]; !l.isProgram() && answer.Concludes(last) {
		return text
	}
	return text + l.indent + fmt.Sprintf(l.closing, result)
}

// judged returns a solution in which each step is followed by the two-option question and its verdict.
func (l layout) judged(e judgedExample, v verdictWording) string {
	var text strings.Builder
	for _, step := range e.Steps {
		label, reason := v.labels.Good, step.Remark
		if step.Wrong != "" {
			label, reason = v.labels.Bad, step.Wrong
		}
		line := prefixed(l.indent, step.Text)
		text.WriteString(line + l.askAbout(line, v.question) + v.reply(label, reason) + "\n")
	}
	if e.Result != "" && l.isProgram() {
		text.WriteString(l.indent + fmt.Sprintf(l.closing, e.Result))
	}
	return text.String()
}

// askAbout returns the two-option question. In a program it is a comment, indented like the step.
func (l layout) askAbout(step string, verdictQuestion []string) string {
	prefix := ""
	for line := range strings.Lines(step) {
		if code := strings.TrimLeft(line, " \t"); l.isProgram() && strings.TrimSpace(code) != "" {
			prefix = line[:len(line)-len(code)] + l.comment
			break
		}
	}
	return prefix + strings.Join(verdictQuestion, "\n"+prefix)
}

// prefixed returns text as whole lines, each with a prefix.
func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+prefix) + "\n"
}

// docstring quotes text so that Python reads it back unchanged, with as few escapes as that takes.
func docstring(text string) string {
	body := strings.TrimRight(text, `"`)
	lastQuotes := strings.Repeat(`\"`, len(text)-len(body))
	return `"""` + strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`, "\x00", `\x00`).Replace(body) + lastQuotes + `"""`
}

// Reply words a chain for a reader who has not seen its prompt. Prose stays as it is.
// A program is made whole, and followed by its answer if it gave one.
func (r *Reader) Reply(c search.Chain) string {
	if !r.layout.isProgram() {
		return c.Text()
	}
	text := "```python\n" + prefixed("", r.layout.header+c.Text()) + "```\n"
	if c.Answer != "" {
		text += fmt.Sprintf(layouts[search.CoT].closing, c.Answer)
	}
	return text
}
