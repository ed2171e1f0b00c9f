package task

import (
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

// A lesson is what a model is shown before every question.
type lesson struct {
	layout      layout
	instruction string
	shots       []shot
	// prompt puts a question and the start of its solution after the lesson.
	prompt func(question, solution string) engine.Prompt
}

type shot struct{ question, solution string }

// newLesson frames a lesson as one text for a base model to continue.
func newLesson(l layout, instruction string, shots []shot) lesson {
	var text strings.Builder
	if instruction != "" {
		text.WriteString(prefixed(l.comment, instruction) + "\n")
	}
	put := func(question string) string { return l.ask(question) + l.lead(question) }
	for _, s := range shots {
		text.WriteString(put(s.question) + s.solution + l.gap)
	}
	return lesson{l, instruction, shots, func(question, solution string) engine.Prompt {
		return engine.Prompt{Parts: []engine.Part{{Text: text.String()}, {Text: put(question) + solution}}, Preamble: 1}
	}}
}

// inChat frames a lesson as a conversation. The instruction opens the user's first
// turn, since not every template has a system role.
func (l *lesson) inChat(template *chat.Template) error {
	opening := ""
	if l.instruction != "" {
		opening = strings.TrimSpace(l.instruction) + "\n\n"
	}
	var turns []chat.Turn
	for _, s := range l.shots {
		turns = append(turns, chat.Turn{User: opening + s.question, Assistant: strings.TrimSpace(l.layout.lead(s.question) + s.solution)})
		opening = ""
	}
	conversation, err := template.Frame(len(turns))
	l.prompt = func(question, solution string) engine.Prompt {
		return conversation.Prompt(turns, opening+question, l.layout.lead(question)+solution)
	}
	return err
}

// A talk writes the conversations of a [Plan]: in a chat template, or with none as one text.
type talk map[int]*chat.Frame // by the number of whole turns

func newTalk(template *chat.Template, plan Plan) (_ talk, err error) {
	t, counts := talk{}, []int{plan.shots}
	if plan.is(search.Restating) { // two turns for each example, and then the question's first
		counts = []int{2 * plan.shots, 2*plan.shots + 1}
	}
	for _, turns := range counts {
		if t[turns], err = template.Frame(turns); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t talk) inChat() bool { return t != nil }

// prompt is as [chat.Frame.Prompt].
func (t talk) prompt(examples []chat.Turn, question, reply string, further ...chat.Turn) engine.Prompt {
	if t.inChat() {
		return t[len(examples)+len(further)].Prompt(examples, question, reply, further...)
	}
	plain := func(turns []chat.Turn) (text string) {
		for _, turn := range turns {
			text += turn.User + "\n" + strings.TrimRight(turn.Assistant, "\n") + "\n\n"
		}
		return text
	}
	return engine.Prompt{Parts: []engine.Part{{Text: plain(examples)}, {Text: plain(further) + question + "\n" + reply}}, Preamble: 1}
}

// Think is what becomes of a thinking model's thoughts.
type Think string

// The choices. A judge never thinks, so that its next token is a verdict.
const (
	ThinkOff    Think = "off"
	ThinkSearch Think = "search" // they are steps like any others
)

// Think has every chain start with a thought, in the template that [Prompter.Chat] was given. It
// returns the marks, which the model must be able to read and write as text.
func (p *Prompter) Think(generator *chat.Template) (thought.Marks, error) {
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
	return marks, p.solver.inChat(generator.Thinking())
}
