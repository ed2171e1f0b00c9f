package session

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// ChatWorker is the argument with which the program must run [chat.Work], as the child in which a model's template runs.
const ChatWorker = "render-template"

// UseChatTemplates reports whether the generator has a template. If they are optional, a model without one gets plain prompts.
func (s *Setup) UseChatTemplates(optional, thinks bool) (bool, error) {
	generator, err := s.Generator.ChatTemplate(optional)
	judge := generator
	if s.reward != nil {
		judge = nil // it has its own format
	} else if err == nil && s.Judge.Path != "" {
		judge, err = s.Judge.ChatTemplate(optional)
	}
	if err == nil {
		err = s.Prompter.Chat(generator, judge)
	}
	if err == nil && thinks {
		s.marks, err = s.Prompter.Think(generator)
	}
	if err != nil && optional {
		err = fmt.Errorf("%w; --chat=false writes plain prompts", err)
	}
	if thinks {
		err = badinput.Blame("think", err)
	}
	return generator != nil, badinput.Blame("chat", err)
}

// checkMarks refuses a model whose marks are control tokens. Its text would not show where a thought ends.
func checkMarks(model *llama.Model, marks thought.Marks) error {
	both := marks.Open + marks.Close
	asText, textErr := model.Tokenize(engine.Text(both))
	asMarkup, err := model.Tokenize(engine.Prompt{Parts: []engine.Part{{Text: both, Markup: true}}})
	if err := cmp.Or(textErr, err); err != nil || slices.Equal(asText, asMarkup) {
		return err
	}
	return badinput.Errorf("this GGUF lists %s or %s as a control token, so its thoughts cannot be searched; use --think off, or another conversion of the model", marks.Open, marks.Close)
}

// ChatTemplate returns the model's. If it has none, that is nil or an error.
func (m Model) ChatTemplate(optional bool) (*chat.Template, error) {
	text, bos, eos, err := llamacpp.ReadChatTemplate(m.Path)
	if err != nil {
		return nil, err
	}
	if text == "" && optional {
		return nil, nil
	} else if text == "" {
		return nil, badinput.Errorf("%s has no chat template, as base models have none; leave out --chat and --think", m.Name)
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	template, err := chat.Parse(chat.Source{Text: text, BOS: bos, EOS: eos}, self, ChatWorker)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	}
	return template, nil
}
