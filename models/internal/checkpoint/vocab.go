package checkpoint

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Kinds of token. SentencePiece and GGUF number them alike.
const (
	normalToken      = 1
	unknownToken     = 2
	controlToken     = 3
	userDefinedToken = 4
	unusedToken      = 5
	byteToken        = 6
)

// Vocab is a tokenizer in llama.cpp's terms. It has one token for each row of
// the embedding, and no two tokens have the same text.
type Vocab struct {
	Model        string // "llama" for SentencePiece BPE, "gpt2" for byte-level BPE, "bert" for WordPiece, "t5" for unigram
	PreTokenizer string
	Tokens       []string
	Kinds        []int32
	Scores       []float32 // SentencePiece BPE and unigram only
	Merges       []string  // byte-level BPE only

	BOS, EOS       []int // at most one, and at most three
	AddBOS         bool
	AddSpacePrefix bool
	ChatTemplate   string

	addBOSIsFinal bool           // transformers would not let tokenizer_config.json change it
	lostOptions   map[int]string // by token: one that changes the text around it, which a GGUF cannot state
}

// tokenizerConfig is tokenizer_config.json.
type tokenizerConfig struct {
	BOS            tokenText          `json:"bos_token"`
	EOS            tokenText          `json:"eos_token"`
	AddBOS         *bool              `json:"add_bos_token"`
	AddPrefixSpace *bool              `json:"add_prefix_space"`
	AddedTokens    map[int]addedToken `json:"added_tokens_decoder"`
	ChatTemplate   chatTemplate       `json:"chat_template"`
}

type addedToken struct {
	ID      int    `json:"id"`
	Text    string `json:"content"`
	Special bool   `json:"special"`

	LStrip     bool `json:"lstrip"`
	RStrip     bool `json:"rstrip"`
	SingleWord bool `json:"single_word"`
}

// lostOption names an option of the token's that a GGUF has no place for, or is "".
func (t addedToken) lostOption() string {
	switch {
	case t.LStrip:
		return "lstrip"
	case t.RStrip:
		return "rstrip"
	case t.SingleWord:
		return "single_word"
	}
	return ""
}

func newVocab(config Config) Vocab {
	return Vocab{Tokens: make([]string, config.VocabSize), Kinds: make([]int32, config.VocabSize), lostOptions: map[int]string{}}
}

func readVocab(dir string, config Config) (Vocab, error) {
	var settings tokenizerConfig
	var tokenizer tokenizerJSON
	if err := optional(readJSON(dir, tokenizerConfigFile, &settings)); err != nil {
		return Vocab{}, err
	}
	tokenizerErr := readJSON(dir, tokenizerFile, &tokenizer)
	if optional(tokenizerErr) != nil {
		return Vocab{}, tokenizerErr
	}

	v := newVocab(config)
	sentencePiece, err := readFile(dir, sentencePieceFile)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case tokenizer.isByteLevel(): // a tokenizer.model beside it is in tiktoken's format, or left over
		err = v.loadBPE(&tokenizer)
	case err == nil:
		err = v.loadSentencePiece(sentencePiece)
	case absent && tokenizerErr != nil:
		err = badinput.Errorf("the checkpoint has neither %s nor %s", sentencePieceFile, tokenizerFile)
	case absent && tokenizer.Model.ByteFallback:
		err = v.loadPieces(&tokenizer)
	case absent:
		err = v.loadBPE(&tokenizer)
	}
	if err != nil {
		return Vocab{}, err
	}

	// Added tokens are listed in up to three files. The later lists say more.
	var legacy map[string]int
	if err := optional(readJSON(dir, addedTokensFile, &legacy)); err != nil {
		return Vocab{}, err
	}
	for _, text := range slices.Sorted(maps.Keys(legacy)) {
		v.add(legacy[text], addedToken{Text: text})
	}
	for _, token := range tokenizer.AddedTokens {
		v.add(token.ID, token)
	}
	for id, token := range settings.AddedTokens {
		v.add(id, token)
	}
	if err := v.finishTokens(); err != nil {
		return Vocab{}, err
	}

	template, err := readFile(dir, chatTemplateFile)
	if optional(err) != nil {
		return Vocab{}, err
	}
	if err == nil {
		settings.ChatTemplate = chatTemplate(template)
	}
	if err := v.apply(settings, config); err != nil {
		return Vocab{}, err
	}
	return v, v.checkTemplate()
}

// checkTemplate refuses a chat template that writes a token with a lost option, since
// its prompts could then get other tokens than the model was trained on.
func (v *Vocab) checkTemplate() error {
	writes := func(text string) bool { return strings.Contains(v.ChatTemplate, text) }
	for _, id := range slices.Sorted(maps.Keys(v.lostOptions)) {
		option := v.lostOptions[id]
		if option != "" && (writes(v.Tokens[id]) || slices.Index(v.BOS, id) == 0 && writes("bos_token") || slices.Index(v.EOS, id) == 0 && writes("eos_token")) {
			return badinput.Errorf("cannot convert a chat template that writes %q, since a GGUF cannot state that token's option %s; "+
				"in a copy of the checkpoint, set the option to false, and make the template write only the white space that the model should see", v.Tokens[id], option)
		}
	}
	return nil
}

// set defines a token of the tokenizer's own model.
func (v *Vocab) set(id int, text string, kind int32) error {
	switch {
	case id < 0 || id >= len(v.Tokens):
		return badinput.Errorf("the tokenizer has the token %d, but vocab_size in %s is %d", id, configFile, len(v.Tokens))
	case v.Kinds[id] != 0:
		return badinput.Errorf("the tokenizer gives the id %d to two tokens", id)
	}
	v.Tokens[id], v.Kinds[id] = text, kind
	return nil
}

// add defines an added token. One that the embedding has no row for is left
// out: many checkpoints list such a padding token, which the model never sees.
func (v *Vocab) add(id int, token addedToken) {
	if id < 0 || id >= len(v.Tokens) {
		return
	}
	v.Tokens[id], v.lostOptions[id] = token.Text, token.lostOption()
	switch {
	case v.Kinds[id] == unknownToken || v.Kinds[id] == controlToken:
	case token.Special || strings.HasPrefix(token.Text, "<|") && strings.HasSuffix(token.Text, "|>"): // Qwen leaves some of its own unmarked
		v.Kinds[id] = controlToken
	default:
		v.Kinds[id] = userDefinedToken
	}
}

// finishTokens names the rows that only pad the embedding, and checks that every
// text is one that llama.cpp can load: it aborts on a duplicate.
func (v *Vocab) finishTokens() error {
	seen := make(map[string]bool, len(v.Tokens))
	for id := range v.Tokens {
		switch {
		case v.Kinds[id] == 0:
			v.Tokens[id], v.Kinds[id] = fmt.Sprintf("[PAD%d]", id), unusedToken
		case v.Kinds[id] == userDefinedToken && v.Model == "llama":
			// llama.cpp matches and prints these as they are, before it writes spaces as ▁.
			v.Tokens[id] = strings.ReplaceAll(v.Tokens[id], "▁", " ")
		}
		text := v.Tokens[id]
		if text == "" || seen[text] || strings.ContainsRune(text, 0) {
			return Unsupported("a tokenizer whose token %d, %q, is empty, repeated or holds a NUL", id, text)
		}
		seen[text] = true
	}
	return nil
}

// apply sets what tokenizer_config.json has the last word on.
func (v *Vocab) apply(settings tokenizerConfig, config Config) (err error) {
	if v.BOS, err = v.special(settings.BOS, config.BOS); err != nil {
		return err
	}
	if v.EOS, err = v.special(settings.EOS, config.EOS); err != nil {
		return err
	}
	if len(v.EOS) > 3 {
		return Unsupported("a model with %d end tokens, more than the 3 that a GGUF can name", len(v.EOS))
	}
	v.BOS = v.BOS[:min(1, len(v.BOS))]
	if settings.AddBOS != nil && !v.addBOSIsFinal {
		v.AddBOS = *settings.AddBOS
	}
	if settings.AddPrefixSpace != nil && v.Model == "llama" {
		v.AddSpacePrefix = *settings.AddPrefixSpace
	}
	v.ChatTemplate = string(settings.ChatTemplate)
	return nil
}

// special returns the token with the given text, which it makes a control
// token, and then those of ids that differ from it.
func (v *Vocab) special(text tokenText, ids []int) ([]int, error) {
	var distinct []int
	if id := slices.Index(v.Tokens, string(text)); id >= 0 {
		v.Kinds[id] = controlToken
		ids = append([]int{id}, ids...)
	}
	for _, id := range ids {
		if id < 0 || id >= len(v.Tokens) {
			return nil, badinput.Errorf("%s names the token %d, but vocab_size is %d", configFile, id, len(v.Tokens))
		}
		if !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
	}
	return distinct, nil
}

// tokenText is written as a string or as an added token.
type tokenText string

func (t *tokenText) UnmarshalJSON(data []byte) error {
	var token addedToken
	if json.Unmarshal(data, &token) == nil {
		*t = tokenText(token.Text)
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

// chatTemplate is written as a string or as a list of named templates, of which
// "default" is the one for chat.
type chatTemplate string

func (t *chatTemplate) UnmarshalJSON(data []byte) error {
	var list []struct{ Name, Template string }
	if json.Unmarshal(data, &list) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	for _, entry := range list {
		if entry.Name == "default" {
			*t = chatTemplate(entry.Template)
		}
	}
	return nil
}
