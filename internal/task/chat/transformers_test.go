package chat

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// renderings is what testdata/render.py writes.
type renderings struct {
	Transformers, BOS, EOS string
	Conversations          []struct {
		Messages []Message
		Ending   string // "closed", "prompt" or "continued"
	}
	Texts map[string][]*string // by file and conversation; nil where transformers fails
}

func TestOurTemplatesRenderAsInTransformers(t *testing.T) { compareWithTransformers(t, "testdata") }

func TestPublishedTemplatesRenderAsInTransformers(t *testing.T) {
	folder := os.Getenv("STEPBEAM_CHAT_TEMPLATES")
	if folder == "" {
		t.Skip("published templates are not part of the repository: set STEPBEAM_CHAT_TEMPLATES as CONTRIBUTING.md says")
	}
	compareWithTransformers(t, folder)
}

func compareWithTransformers(t *testing.T, folder string) {
	var want renderings
	data, err := os.ReadFile(filepath.Join(folder, "renderings.json"))
	testkit.NoError(t, err)
	testkit.NoError(t, json.Unmarshal(data, &want))
	if len(want.Texts) == 0 {
		t.Fatalf("%s has no templates", folder)
	}
	t.Logf("%d templates, rendered by transformers %s", len(want.Texts), want.Transformers)
	for name, texts := range want.Texts {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join(folder, name))
			testkit.NoError(t, err)
			template, err := Parse(Source{string(text), want.BOS, want.EOS})
			testkit.NoError(t, err)
			for i, c := range want.Conversations {
				if c.Ending != "continued" {
					compareRender(t, template, c.Messages, c.Ending == "prompt", texts[i])
				}
				if c.Ending != "closed" && c.Messages[0].Role == "user" && texts[i] != nil {
					comparePrompt(t, template, c.Messages, *texts[i])
				}
			}
		})
	}
}

func compareRender(t *testing.T, template *Template, messages []Message, addGenerationPrompt bool, want *string) {
	t.Helper()
	switch got, err := template.Render(messages, addGenerationPrompt); {
	case want == nil && !badinput.Is(err):
		t.Errorf("transformers refuses %q, but Render gives %q, %v", messages, got, err)
	case want != nil && (err != nil || got != *want):
		t.Errorf("Render gives %v and\n%q, want\n%q", err, got, *want)
	}
}

func comparePrompt(t *testing.T, template *Template, messages []Message, want string) {
	t.Helper()
	var examples []Turn
	for ; len(messages) > 2; messages = messages[2:] {
		examples = append(examples, Turn{messages[0].Content, messages[1].Content})
	}
	reply := ""
	if len(messages) == 2 {
		reply = messages[1].Content
		// Where the template trims the reply's end, transformers does too.
		if trailing := reply[len(strings.TrimRight(reply, whiteSpace)):]; !strings.HasSuffix(want, trailing) {
			want += trailing
		}
	}
	frame, err := template.Frame(len(examples))
	testkit.NoError(t, err)
	if got := frame.Prompt(examples, messages[0].Content, reply).String(); got != want {
		t.Errorf("Prompt gives\n%q, want\n%q", got, want)
	}
}

// Render returns what transformers' apply_chat_template does with
// enable_thinking=False. The text does not tell markup from content, so a
// model's prompts come from [Template.Frame].
func (t *Template) Render(messages []Message, addGenerationPrompt bool) (string, error) {
	texts, err := t.render(conversation{messages, addGenerationPrompt})
	if err != nil {
		return "", err
	}
	return texts[0], nil
}
