package checkpoint

import (
	"cmp"
	"encoding/json"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Config is the shape of a model, from config.json. A BERT has none of the fields from RopeTheta on.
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
	RopeTheta     float32  `json:"rope_theta"`
	TiedOutput    bool     `json:"tie_word_embeddings"`
	BOS           tokenIDs `json:"bos_token_id"`
	EOS           tokenIDs `json:"eos_token_id"`
}

// variant is the part of config.json that can make a model other than a plain Llama.
type variant struct {
	Activation      string  `json:"hidden_act"`
	AttentionBias   bool    `json:"attention_bias"`
	MLPBias         bool    `json:"mlp_bias"`
	Quantization    any     `json:"quantization_config"`
	RopeInterleaved bool    `json:"rope_interleaved"`
	RotaryFraction  float64 `json:"partial_rotary_factor"`
	RopeScaling     any     `json:"rope_scaling"`
	// From transformers 5 on, the rotary settings are here.
	Rope struct {
		Type           string  `json:"rope_type"`
		Theta          float32 `json:"rope_theta"`
		RotaryFraction float64 `json:"partial_rotary_factor"`
	} `json:"rope_parameters"`
}

func readLlama(dir string) (*Model, error) {
	var v variant
	// A setting that is left out has the default of transformers' LlamaConfig.
	c := Config{ContextLength: 2048, NormEpsilon: 1e-6, RopeTheta: 10000}
	if err := cmp.Or(readJSON(dir, configFile, &v), v.check(), readJSON(dir, configFile, &c)); err != nil {
		return nil, err
	}
	c.RopeTheta = cmp.Or(v.Rope.Theta, c.RopeTheta)
	c.KVHeads = cmp.Or(c.KVHeads, c.Heads)
	c.HeadSize = cmp.Or(c.HeadSize, c.Hidden/max(c.Heads, 1))
	if err := c.check(); err != nil {
		return nil, err
	}
	vocab, err := readVocab(dir, c)
	if err != nil {
		return nil, err
	}
	return &Model{Config: c, Vocab: vocab}, nil
}

func (v *variant) check() error {
	switch {
	case v.RopeScaling != nil || cmp.Or(v.Rope.Type, "default") != "default":
		return Unsupported("a model with rope_scaling")
	case v.RopeInterleaved || cmp.Or(v.Rope.RotaryFraction, v.RotaryFraction, 1) != 1:
		return Unsupported("a model with interleaved or partial rotary embeddings")
	case v.AttentionBias || v.MLPBias:
		return Unsupported("a model with biases")
	case cmp.Or(v.Activation, "silu") != "silu":
		return Unsupported("a model with the activation %q", v.Activation)
	case v.Quantization != nil:
		return Unsupported("weights that are already quantized")
	}
	return nil
}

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
		{"max_position_embeddings", c.ContextLength, 1 << 30},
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
	case c.NormEpsilon <= 0 || c.RopeTheta <= 0:
		return badinput.Errorf("%s: rms_norm_eps and rope_theta must be positive", configFile)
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
