package task

import (
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// Think is what becomes of a thinking model's thoughts.
type Think string

// The choices. A judge never thinks, so that its next token is a verdict.
const (
	ThinkOff    Think = "off"
	ThinkSearch Think = "search" // they are steps like any others
)

// Think has every chain start with a thought, in the template that [Prompter.Chat] was given. It
// returns the marks, which the model must be able to read and write as text.
func (p *Prompter) Think(generator *chat.Template) (_ thought.Marks, err error) {
	marks, thinks := generator.Marks()
	switch {
	case !thinks:
		return marks, badinput.Errorf("the model's chat template has no thinking that stepbeam knows, such as <think>; leave out --think search")
	case p.Plan.Active():
		return marks, badinput.Errorf("%s has its own way to reason; leave out --think search", p.Plan.method)
	case p.layout.isProgram():
		return marks, badinput.Errorf("a model thinks in prose, so --think search needs --style cot, not %s", p.Style)
	}
	p.opening = marks.Open + marks.Lead
	p.solver, err = p.lessons.solver.inChat(generator.Thinking())
	return marks, err
}
