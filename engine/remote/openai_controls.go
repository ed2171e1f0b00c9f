package remote

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/text/thought"
)

var errControlInText = errors.New("this server would read it as a control token; reword the text, or use llama-server or a local model, which keep it as text")

// bracketed matches what may be the name of a control token, such as <|im_end|>, </s> or [INST].
var bracketed = regexp.MustCompile(`<[^<>\s]{1,80}>|\[[^<>\[\]\s]{3,80}\]`)

// refuseControls fails a prompt that names a control token outside its markup. These
// servers find such names in any text, at /tokenize too, and take no option against it.
func (o *openAI) refuseControls(t *task, prompt engine.Prompt) error {
	var text strings.Builder
	for _, part := range prompt.Parts {
		if part.Markup {
			part.Text = " "
		}
		text.WriteString(part.Text)
	}
	for _, name := range bracketed.FindAllString(text.String(), -1) {
		if !strings.ContainsFunc(name, unicode.IsLetter) || thought.Unmarked(name) == "" { // a model writes its thought's marks as text
			continue
		}
		control, err := o.controls.get(name, func() (bool, error) { return o.isControl(&task{ctx: t.ctx}, name) })
		if err != nil {
			return err
		} else if control {
			return fmt.Errorf("the text holds %s, and %w", quote(name), errControlInText)
		}
	}
	return nil
}

// isControl takes a name for a control token's if it is one token, unless that token proves to be text.
// Tokenizers part letters from a closing bracket, so only a token that was added by hand spans both.
func (o *openAI) isControl(t *task, name string) (bool, error) {
	once, err := o.probe(t, "x"+name, nil)
	if err != nil {
		return false, err
	}
	twice, err := o.probe(t, "x"+name+name, nil)
	if err != nil || twice.Usage.Prompt-once.Usage.Prompt != 1 {
		return false, err
	}
	written, err := o.writesOut(t, name)
	if f, refused := errors.AsType[*failure](err); refused && f.status < http.StatusInternalServerError {
		return true, nil
	}
	return !written, err
}

// writesOut has the model draw the token of this name. A reply's text leaves out control tokens, and no others.
func (o *openAI) writesOut(t *task, name string) (bool, error) {
	var reply struct{ Tokens []token }
	err := o.client.call(t.ctx, "/tokenize", object{"model": o.model.ID, "prompt": name, "add_special_tokens": false}, &reply)
	if err != nil || len(reply.Tokens) != 1 {
		return false, err
	}
	const certain = 100
	c, err := o.probe(t, "x", object{"temperature": 0, "logit_bias": object{strconv.Itoa(int(reply.Tokens[0])): certain}})
	return len(c.Choices) > 0 && strings.Contains(c.Choices[0].Text, name), err
}
