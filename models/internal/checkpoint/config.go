package checkpoint

import (
	"encoding/json"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Config is the shape of a model, from config.json. A BERT has none of the fields from TiedOutput on.
type Config struct {
	Layers        int      `json:"num_hidden_layers"`
	Hidden        int      `json:"hidden_size"`
	FeedForward   int      `json:"intermediate_size"`
	Heads         int      `json:"num_attention_heads"`
	KVHeads       int      `json:"num_key_value_heads"`
	HeadSize      int      `json:"head_dim"`
	VocabSize     int      `json:"vocab_size"`
	ContextLength int      `json:"max_position_embeddings"`
	NormEpsilon   float32  `json:"rms_norm_eps"`
	TiedOutput    bool     `json:"tie_word_embeddings"`
	BOS           tokenIDs `json:"bos_token_id"`
	EOS           tokenIDs `json:"eos_token_id"`
	Rope          Rope     `json:"-"`
	Family        Family   `json:"-"`
}

const maxContext = 1 << 30

func (c Config) checkSizes() error {
	for _, size := range []struct {
		name         string
		value, limit int
	}{
		{"num_hidden_layers", c.Layers, 256},
		{"hidden_size", c.Hidden, 1 << 17},
		{"intermediate_size", c.FeedForward, 1 << 17},
		{"num_attention_heads", c.Heads, 256},
		{"num_key_value_heads", c.KVHeads, c.Heads},
		{"head_dim", c.HeadSize, 512},
		{"vocab_size", c.VocabSize, 1 << 20},
		{"max_position_embeddings", c.ContextLength, maxContext},
	} {
		if size.value < 1 || size.value > size.limit {
			return badinput.Errorf("%s: %s is %d, and must be from 1 to %d", configFile, size.name, size.value, size.limit)
		}
	}
	return nil
}

func (c Config) check() error {
	switch err := c.checkSizes(); {
	case err != nil:
		return err
	case c.Heads%c.KVHeads != 0:
		return badinput.Errorf("%s: num_attention_heads (%d) is not a multiple of num_key_value_heads (%d)", configFile, c.Heads, c.KVHeads)
	case c.HeadSize%2 != 0:
		return badinput.Errorf("%s: head_dim is %d, and rotary embeddings need an even number", configFile, c.HeadSize)
	case c.NormEpsilon <= 0:
		return badinput.Errorf("%s: rms_norm_eps must be positive", configFile)
	}
	return nil
}

// tokenIDs is written as one id, a list, or null.
type tokenIDs []int

func (ids *tokenIDs) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*[]int)(ids)) == nil {
		return nil
	}
	*ids = tokenIDs{0}
	return json.Unmarshal(data, &(*ids)[0])
}
