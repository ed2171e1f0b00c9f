package checkpoint

import (
	"encoding/json"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// tokenizerJSON is tokenizer.json, the format of the tokenizers library.
type tokenizerJSON struct {
	AddedTokens   []addedToken `json:"added_tokens"`
	Normalizer    *stage       `json:"normalizer"`
	PreTokenizer  stage        `json:"pre_tokenizer"`
	PostProcessor stage        `json:"post_processor"`
	Model         struct {
		Type         string          `json:"type"`
		Vocab        json.RawMessage `json:"vocab"` // its form depends on Type
		Merges       []merge         `json:"merges"`
		IgnoreMerges bool            `json:"ignore_merges"`
		Prefix       string          `json:"continuing_subword_prefix"`
		Suffix       string          `json:"end_of_word_suffix"`
		Unknown      string          `json:"unk_token"` // all but unigram
		UnknownID    *int            `json:"unk_id"`    // unigram
		ByteFallback bool            `json:"byte_fallback"`
	} `json:"model"`
}

// stage is a step of a tokenizer's pipeline, with the options of all the types we read.
type stage struct {
	Type        string  `json:"type"`
	Sequence    []stage `json:"pretokenizers"`
	Normalizers []stage `json:"normalizers"`
	Processors  []stage `json:"processors"`

	IndividualDigits bool  `json:"individual_digits"`
	AddPrefixSpace   bool  `json:"add_prefix_space"`
	UseRegex         *bool `json:"use_regex"`
	Template         []struct {
		SpecialToken *struct{ ID string }
	} `json:"single"`

	Pattern  struct{ Regex, String string } `json:"pattern"`
	Behavior string                         `json:"behavior"`
	Invert   bool                           `json:"invert"`
	Content  string                         `json:"content"`
	Prepend  string                         `json:"prepend"`
	Splits   *bool                          `json:"split"`

	PrependScheme string `json:"prepend_scheme"`
	CharMap       []byte `json:"precompiled_charsmap"`
	CleanText     bool   `json:"clean_text"`
	SplitChinese  bool   `json:"handle_chinese_chars"`
	Lowercase     bool   `json:"lowercase"`
	StripAccents  *bool  `json:"strip_accents"`
}

// steps returns those of a sequence, or else the stage itself.
func (s stage) steps() []stage {
	if s.Type == "Sequence" {
		return slices.Concat(s.Sequence, s.Normalizers, s.Processors)
	}
	return []stage{s}
}

// addsBOS reads a post-processor's template, if it has one.
func (s stage) addsBOS() (adds, stated bool) {
	for _, step := range s.steps() {
		if len(step.Template) > 0 {
			return step.Template[0].SpecialToken != nil, true
		}
	}
	return false, false
}

func (t *tokenizerJSON) isByteLevel() bool {
	return slices.ContainsFunc(t.PreTokenizer.steps(), func(s stage) bool { return s.Type == "ByteLevel" })
}

// bpeVocab returns the ids of the tokens' texts, if the model is plain BPE.
func (t *tokenizerJSON) bpeVocab() (ids map[string]int, _ error) {
	switch m := t.Model; {
	case m.Type != "BPE" || m.Prefix != "" || m.Suffix != "":
		return nil, Unsupported("a %s that is neither byte-level BPE nor BPE with byte fallback", tokenizerFile)
	case len(m.Merges) == 0:
		return nil, badinput.Errorf("%s lists no merges", tokenizerFile)
	}
	if err := json.Unmarshal(t.Model.Vocab, &ids); err != nil {
		return nil, badinput.Errorf("%s has a malformed vocabulary: %w", tokenizerFile, err)
	}
	return ids, nil
}

// merge is two tokens joined by a space. It is written so, or as a pair.
type merge string

func (m *merge) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(m))
	}
	var pair [2]string
	err := json.Unmarshal(data, &pair)
	*m = merge(pair[0] + " " + pair[1])
	return err
}
