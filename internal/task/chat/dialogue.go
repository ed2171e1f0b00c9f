package chat

import (
	"slices"
	"sync"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

// mostForms bounds the forms that a Dialogue remembers. Learning one again takes a child process.
const mostForms = 64

// A Dialogue makes prompts of conversations that others wrote, of any length and
// with roles in any order. It is safe for concurrent use.
type Dialogue struct {
	template *Template

	mutex sync.Mutex // also keeps to one child process at a time
	forms map[shape]learnt
}

// A shape is a number of messages in which the user and the assistant take turns, perhaps after the system.
type shape struct {
	system bool
	turns  int
}

// learnt is a shape's form, or why the template has none.
type learnt struct {
	form
	refusal error
}

// Dialogue returns a Dialogue in this template.
func (t *Template) Dialogue() *Dialogue { return &Dialogue{template: t, forms: map[shape]learnt{}} }

// Prompt returns at least one message, and an assistant's turn that is left open: the
// last message, if that is the assistant's. The prompt has no preamble.
//
// No message is dropped. Where the template has no place for the system's, it opens the user's first.
func (d *Dialogue) Prompt(messages []Message) (engine.Prompt, error) {
	system, turns := alternate(messages)
	f, err := d.formOf(shape{system != "", len(turns)})
	if system != "" && badinput.Is(err) {
		system, turns[0] = "", joined(system, turns[0])
		f, err = d.formOf(shape{false, len(turns)})
	}
	if err != nil {
		return engine.Prompt{}, err
	}
	contents, begun := turns, ""
	if last := len(turns) - 1; last%2 == 1 {
		contents, begun = turns[:last], f.begin(turns[last])
	}
	if system != "" {
		contents = slices.Insert(contents, 0, system)
	}
	return engine.Prompt{Parts: f.fill(contents)}.Append(begun), nil
}

// alternate puts messages in the one order that every template takes: the system's, and then turns that
// start with the user's. Neighbours of one role are joined, and a later system message counts as the user's.
func alternate(messages []Message) (system string, turns []string) {
	for len(messages) > 1 && messages[0].Role == System {
		system, messages = joined(system, messages[0].Content), messages[1:]
	}
	turns = []string{""}
	for _, m := range messages {
		if assistantsTurn := len(turns)%2 == 0; assistantsTurn != (m.Role == Assistant) {
			turns = append(turns, "")
		}
		turns[len(turns)-1] = joined(turns[len(turns)-1], m.Content)
	}
	return system, turns
}

func joined(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "\n\n" + second
}

func (d *Dialogue) formOf(s shape) (form, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if known, ok := d.forms[s]; ok {
		return known.form, known.refusal
	}
	roles := takingTurns(s.turns)
	if s.system {
		roles = slices.Insert(roles, 0, System)
	}
	f, err := d.template.layOut(roles)
	if err != nil && !badinput.Is(err) { // the machine's fault, which may pass
		return form{}, err
	}
	if len(d.forms) == mostForms {
		clear(d.forms)
	}
	d.forms[s] = learnt{f, err}
	return f, err
}
