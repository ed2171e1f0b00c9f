package gguflayout

import (
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
)

// Metadata says nothing of where or when the model was converted, so that the
// GGUF's hash identifies the model.
func Metadata(model *checkpoint.Model, quant Quantization) llamacpp.Metadata {
	c, v := model.Config, model.Vocab
	m := llamacpp.Metadata{
		"general.architecture":         "llama",
		"general.file_type":            quant.fileType,
		"general.quantization_version": uint32(llamacpp.QuantizationVersion),

		"llama.block_count":                      uint32(c.Layers),
		"llama.context_length":                   uint32(c.ContextLength),
		"llama.embedding_length":                 uint32(c.Hidden),
		"llama.feed_forward_length":              uint32(c.FeedForward),
		"llama.vocab_size":                       uint32(c.VocabSize),
		"llama.attention.head_count":             uint32(c.Heads),
		"llama.attention.head_count_kv":          uint32(c.KVHeads),
		"llama.attention.key_length":             uint32(c.HeadSize),
		"llama.attention.value_length":           uint32(c.HeadSize),
		"llama.attention.layer_norm_rms_epsilon": c.NormEpsilon,
		"llama.rope.dimension_count":             uint32(c.HeadSize),
		"llama.rope.freq_base":                   c.RopeTheta,

		"tokenizer.ggml.model":            v.Model,
		"tokenizer.ggml.pre":              v.PreTokenizer,
		"tokenizer.ggml.tokens":           v.Tokens,
		"tokenizer.ggml.token_type":       v.Kinds,
		"tokenizer.ggml.add_bos_token":    v.AddBOS,
		"tokenizer.ggml.add_space_prefix": v.AddSpacePrefix,
	}
	if v.Scores != nil {
		m["tokenizer.ggml.scores"] = v.Scores
	}
	if v.Merges != nil {
		m["tokenizer.ggml.merges"] = v.Merges
	}
	if v.ChatTemplate != "" {
		m["tokenizer.chat_template"] = v.ChatTemplate
	}
	for _, id := range v.BOS {
		m["tokenizer.ggml.bos_token_id"] = uint32(id)
	}
	// llama.cpp ends a generation at any of these three.
	endKeys := []string{"tokenizer.ggml.eos_token_id", "tokenizer.ggml.eot_token_id", "tokenizer.ggml.eom_token_id"}
	for i, id := range v.EOS {
		m[endKeys[i]] = uint32(id)
	}
	return m
}
