package server

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/task/chat"
)

const maxMessages = 1024

type message struct {
	Role         string  `json:"role"`
	Content      content `json:"content"`
	ToolCalls    []any   `json:"tool_calls"`
	FunctionCall any     `json:"function_call"`
}

// content is a list of parts, or a string that stands for one.
type content []part

type part struct {
	Type string  `json:"type"`
	Text *string `json:"text"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	return json.Unmarshal(data, (*[]part)(c))
}

var roles = map[string]string{"system": chat.System, "developer": chat.System, "user": chat.User, "assistant": chat.Assistant}

// conversation returns a client's messages as plain text.
func conversation(messages []message) ([]chat.Message, error) {
	if len(messages) == 0 || len(messages) > maxMessages {
		return nil, invalid("messages", "must have from 1 to %d messages, not %d", maxMessages, len(messages))
	}
	plain, blank := make([]chat.Message, len(messages)), true
	for i, m := range messages {
		field := fmt.Sprintf("messages[%d]", i)
		switch {
		case m.Role == "tool" || m.Role == "function" || len(m.ToolCalls) > 0 || m.FunctionCall != nil:
			return nil, unsupported(field, noTools)
		case roles[m.Role] == "":
			return nil, invalid(field+".role", "must be system, developer, user or assistant, not %.40q", m.Role)
		case m.Content == nil:
			return nil, badField("missing_required_parameter", field+".content", "is required")
		}
		lines := make([]string, len(m.Content))
		for j, p := range m.Content {
			if p.Type != "text" || p.Text == nil {
				return nil, unsupported(fmt.Sprintf("%s.content[%d]", field, j), `the model reads only parts like {"type": "text", "text": "…"}`)
			}
			lines[j] = *p.Text
		}
		plain[i] = chat.Message{Role: roles[m.Role], Content: strings.Join(lines, "\n")}
		blank = blank && strings.TrimSpace(plain[i].Content) == ""
	}
	if blank {
		return nil, invalid("messages", "hold no text")
	}
	return plain, nil
}

var speakers = map[string]string{chat.System: "System:", chat.User: "User:", chat.Assistant: "Assistant:"}

// transcript writes a conversation as one text.
func transcript(messages []chat.Message) string {
	lines := make([]string, len(messages))
	for i, m := range messages {
		lines[i] = speakers[m.Role] + " " + m.Content
	}
	return strings.Join(lines, "\n")
}

// asQuestion returns a whole conversation as the question for a task or a judge.
func asQuestion(messages []chat.Message) string {
	if len(messages) == 1 {
		return messages[0].Content
	}
	return transcript(messages)
}
