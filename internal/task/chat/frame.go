package chat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// A Turn is a question and its reply.
type Turn struct{ User, Assistant string }

// A Frame makes prompts in which some number of whole turns come before a question.
// It is safe for concurrent use.
type Frame struct {
	// A template may write the earlier turns differently once a reply follows them.
	unanswered, prefilled form
}

// A form is a conversation whose messages are left blank.
type form struct {
	opening string
	blanks  []blank
}

// Frame learns what the template writes around each message. It refuses a
// template that does more to a message than trim it.
func (t *Template) Frame(turns int) (_ *Frame, err error) {
	var f Frame
	if f.unanswered, err = t.layOut(takingTurns(2*turns + 1)); err != nil {
		return nil, err
	}
	if f.prefilled, err = t.layOut(takingTurns(2*turns + 2)); err != nil {
		return nil, err
	}
	return &f, nil
}

// Prompt returns the examples, which are its preamble, any further turns that make up the
// frame's number, the question, and an assistant's turn that is left open after reply.
//
// Its text is that of transformers' add_generation_prompt if reply is empty, and otherwise
// that of continue_final_message, except that the reply always keeps its trailing white space,
// and no thought is left open.
func (f *Frame) Prompt(examples []Turn, question, reply string, further ...Turn) engine.Prompt {
	var contents []string
	for _, turn := range slices.Concat(examples, further) {
		contents = append(contents, turn.User, turn.Assistant)
	}
	form := f.unanswered
	if reply != "" {
		form = f.prefilled
	}
	const partsInATurn = 4
	prompt := engine.Prompt{Parts: form.fill(append(contents, question)), Preamble: 1 + partsInATurn*len(examples)}
	if reply == "" {
		return prompt
	}
	return prompt.Append(cmp.Or(form.begin(reply), reply))
}

// fill puts contents in the first blanks.
func (f form) fill(contents []string) []engine.Part {
	parts := []engine.Part{markup(f.opening)}
	for i, content := range contents {
		b := f.blanks[i]
		content = strings.TrimRight(strings.TrimLeft(content, b.trimLeft), b.trimRight)
		parts = append(parts, engine.Part{Text: content}, markup(b.after))
	}
	return parts
}

// begin returns the start of a reply as the last blank takes it.
func (f form) begin(reply string) string {
	return strings.TrimLeft(reply, f.blanks[len(f.blanks)-1].trimLeft)
}

func markup(text string) engine.Part { return engine.Part{Text: text, Markup: true} }
