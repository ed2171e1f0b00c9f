package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/kvcache"
)

type token = kvcache.Token

// A Prompt is text for a model, tokenized as a whole wherever its parts divide.
type Prompt struct {
	Parts []Part
	// Preamble is the number of leading parts that other questions share, such
	// as few-shot examples. They stay cached after the request's scope closes.
	Preamble int
}

// A Part is a stretch of a prompt.
type Part struct {
	Text string
	// Markup lets Text name control tokens, as a chat template does. Never set
	// it on what a user or a model wrote.
	Markup bool
}

// Text returns a prompt of plain text, with no preamble.
func Text(text string) Prompt { return Prompt{}.Append(text) }

// Append returns the prompt followed by plain text. It leaves p as it is.
func (p Prompt) Append(text string) Prompt {
	p.Parts = append(slices.Clip(p.Parts), Part{Text: text})
	return p
}

// String returns the text of all the parts.
func (p Prompt) String() string {
	var text strings.Builder
	for _, part := range p.Parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

// Tokenize returns the token ids that the model sees for a prompt, BOS included.
func (e *Engine) Tokenize(prompt Prompt) (tokens []int32, err error) {
	closed := e.withReader(func(r *reader) { tokens, err = tokenize(r.Vocabulary, prompt.Parts) })
	return tokens, cmp.Or(closed, err)
}

const hugePrompt = 256 << 10 // bytes

// A reader tokenizes the prompts of one call.
type reader struct {
	*backend.Backend
	lastPreamble []Part // a call's prompts nearly always have the same one
	lastTokens   []token
}

// read returns a prompt's tokens and how many of them are preamble. It fails
// unless there is room for spare more.
func (r *reader) read(prompt Prompt, spare int) (tokens []token, preamble int, err error) {
	if err := backend.CheckPreamble(prompt.Preamble, len(prompt.Parts)); err != nil {
		return nil, 0, err
	}
	// This bound spares tokenizing a huge input only to refuse it.
	if size := len(prompt.String()); size > hugePrompt {
		if err := r.fits(size / r.Vocabulary.Longest()); err != nil {
			return nil, 0, err
		}
	}
	if tokens, err = tokenize(r.Vocabulary, prompt.Parts); err != nil {
		return nil, 0, err
	}
	if len(tokens) == 0 {
		return nil, 0, backend.ErrEmptyPrompt
	}
	if parts := prompt.Parts[:prompt.Preamble]; !slices.Equal(parts, r.lastPreamble) {
		alone, err := tokenize(r.Vocabulary, parts)
		if err != nil {
			return nil, 0, err
		}
		r.lastPreamble, r.lastTokens = parts, alone
	}
	// A token may straddle the preamble's end; it then belongs to the question.
	for preamble < min(len(tokens), len(r.lastTokens)) && tokens[preamble] == r.lastTokens[preamble] {
		preamble++
	}
	return tokens, preamble, r.fits(len(tokens) + spare)
}

// positions is the greatest length of one sequence.
func (r *reader) positions() int { return min(r.Capacity.Cells, r.TrainedLength) }

func (r *reader) fits(tokens int) error {
	if tokens <= r.positions() {
		return nil
	}
	if tokens > r.TrainedLength {
		return &TooLongError{Tokens: tokens, Limit: r.TrainedLength, Trained: true}
	}
	return &TooLongError{Tokens: tokens, Limit: r.Capacity.Cells}
}

// tokenize reads each whole stretch between control tokens in one piece, so
// that the division into parts cannot change the tokens.
func tokenize(vocabulary *backend.Vocabulary, parts []Part) ([]token, error) {
	var controls []token
	stretches := []string{""} // one before each control token, and one after the last
	for _, part := range parts {
		text := part.Text
		for part.Markup {
			before, control, after, found := vocabulary.CutControl(text)
			if !found {
				break
			}
			stretches[len(controls)] += before
			controls, stretches, text = append(controls, control), append(stretches, ""), after
		}
		stretches[len(controls)] += text
	}

	var tokens []token
	writesOwnBOS := len(controls) > 0 && stretches[0] == "" && controls[0] == vocabulary.BOS
	if vocabulary.BOS >= 0 && !writesOwnBOS {
		tokens = append(tokens, vocabulary.BOS)
	}
	for i, stretch := range stretches {
		// SentencePiece puts a space before each stretch, which is the one that Mistral's template writes after [INST].
		if i > 0 && len(stretch) > 1 && stretch[0] == ' ' && addsSpace(vocabulary) {
			stretch = stretch[1:]
		}
		text, err := vocabulary.Tokenize(stretch)
		if err != nil {
			return nil, err
		}
		if tokens = append(tokens, text...); i < len(controls) {
			tokens = append(tokens, controls[i])
		}
	}
	return tokens, nil
}

func addsSpace(vocabulary *backend.Vocabulary) bool {
	tokens, _ := vocabulary.Tokenize("a") // a fault shows in the stretch too
	return len(tokens) > 0 && strings.HasPrefix(vocabulary.Text(tokens[0]), " ")
}
