package chat

import (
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
	if reply == "" {
		return f.unanswered.fill(examples, further, question)
	}
	if trimmed := strings.TrimLeft(reply, f.prefilled.blanks[len(f.prefilled.blanks)-1].trimLeft); trimmed != "" {
		reply = trimmed
	}
	return f.prefilled.fill(examples, further, question).Append(reply)
}

func (f form) fill(examples, further []Turn, question string) engine.Prompt {
	parts, blanks := []engine.Part{markup(f.opening)}, f.blanks
	for _, turn := range slices.Concat(examples, further) {
		parts = blanks[1].appendFilled(blanks[0].appendFilled(parts, turn.User), turn.Assistant)
		blanks = blanks[2:]
	}
	const partsInATurn = 4
	return engine.Prompt{Parts: blanks[0].appendFilled(parts, question), Preamble: 1 + partsInATurn*len(examples)}
}

func (b blank) appendFilled(parts []engine.Part, content string) []engine.Part {
	content = strings.TrimRight(strings.TrimLeft(content, b.trimLeft), b.trimRight)
	return append(parts, engine.Part{Text: content}, markup(b.after))
}

func markup(text string) engine.Part { return engine.Part{Text: text, Markup: true} }
