package chat

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/ardanlabs/jinja"
	"github.com/lestrrat-go/strftime"
)

// run does a job in this process, with no limits.
func (j job) run() outcome {
	template, err := jinja.Compile(separateTags(scopeLoops(j.Source.Text)))
	if err != nil {
		return outcome{Failure: fmt.Sprintf("does not parse: %v", err)}
	}
	var texts []string
	for _, c := range j.Conversations {
		text, err := template.RenderValues(j.variables(c))
		if err != nil {
			return outcome{Failure: fmt.Sprintf("fails: %v", err)}
		}
		texts = append(texts, text)
	}
	return outcome{Texts: texts}
}

const insideTag = `(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^'"])*?`

var tag = regexp.MustCompile(`(?s)\{%-?\s*raw\b.*?endraw\s*-?%\}|\{#.*?#\}|\{\{` + insideTag + `\}\}|\{%` + insideTag + `%\}`)

// separateTags puts a space, and a minus sign that trims it, between tags that touch. The library
// trims the text nearest to a tag even if other tags lie between, so it would drop the line break
// in "{% if x %}{{ x }}\n".
func separateTags(template string) string {
	var separated strings.Builder
	done := 0
	for _, at := range tag.FindAllStringIndex(template, -1) {
		if start := at[0]; start == done && start > 0 {
			separated.WriteString(" " + template[start:start+2] + "-" + strings.TrimPrefix(template[start+2:at[1]], "-"))
		} else {
			separated.WriteString(template[done:at[1]])
		}
		done = at[1]
	}
	return separated.String() + template[done:]
}

// variables returns what transformers gives a template.
func (j job) variables(c conversation) map[string]jinja.Value {
	var messages []jinja.Value
	for _, m := range c.Messages {
		message := jinja.NewDict()
		message.AsDict().Set("role", jinja.NewString(m.Role))
		message.AsDict().Set("content", jinja.NewString(m.Content))
		messages = append(messages, message)
	}
	values := map[string]jinja.Value{
		"messages":              jinja.NewList(messages),
		"add_generation_prompt": jinja.NewBool(c.AddGenerationPrompt),
		"enable_thinking":       jinja.NewBool(j.Thinking),
		"tools":                 jinja.None(),
		"documents":             jinja.None(),
		"strftime_now":          jinja.NewCallable("strftime_now", strftimeNow),
	}
	for name, text := range map[string]string{"bos_token": j.Source.BOS, "eos_token": j.Source.EOS} {
		if text != "" {
			values[name] = jinja.NewString(text)
		}
	}
	return values
}

// today is fixed so that prompts repeat. It is the date that Llama 3.1's template assumes.
var today = time.Date(2024, time.July, 26, 0, 0, 0, 0, time.UTC)

func strftimeNow(args []jinja.Value, _ map[string]jinja.Value) (jinja.Value, error) {
	if len(args) != 1 || !args[0].IsString() {
		return jinja.Undefined(), errors.New("strftime_now takes a format")
	}
	text, err := strftime.Format(args[0].AsString(), today)
	return jinja.NewString(text), err
}
