// Package chat renders a model's Jinja chat template as transformers does, and
// turns it into prompts in which only the template can name a control token.
//
// A template is a program from a downloaded file, so it runs in a child process
// with limits on time and memory. See worker.go.
package chat

import (
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// maxTemplateSize is some fifty times the size of the largest published templates.
const maxTemplateSize = 1 << 20

// Source is a Jinja template and the texts of its special tokens.
type Source struct{ Text, BOS, EOS string }

// The roles of messages.
const (
	System    = "system"
	User      = "user"
	Assistant = "assistant"
)

// A Message is what was said in one of the roles.
type Message struct{ Role, Content string }

// A Template is a Source that parses. It is safe for concurrent use.
type Template struct {
	source   Source
	worker   []string
	thinking bool
}

// Parse checks a template's syntax. worker is the command line of a program that calls
// [Work]. Without one, the template runs in this process with no limits, and must be trusted.
func Parse(s Source, worker ...string) (*Template, error) {
	switch {
	case strings.TrimSpace(s.Text) == "":
		return nil, badinput.Errorf("the chat template is empty")
	case len(s.Text) > maxTemplateSize:
		return nil, badinput.Errorf("the chat template has %d bytes, and the limit is %d", len(s.Text), maxTemplateSize)
	}
	t := &Template{source: s, worker: worker}
	if _, err := t.render(); err != nil {
		return nil, err
	}
	return t, nil
}

type conversation struct {
	Messages            []Message
	AddGenerationPrompt bool
}

// render returns a text for each conversation.
func (t *Template) render(conversations ...conversation) ([]string, error) {
	j := job{Source: t.source, Thinking: t.thinking, Conversations: conversations, TimeLimit: timeLimit}
	if len(t.worker) == 0 {
		return j.run().result()
	}
	return j.runIn(t.worker)
}
