package gguflayout

import (
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
)

// Metadata says nothing of where or when the model was converted, so that the
// GGUF's hash identifies the model.
func Metadata(model *checkpoint.Model, quant Quantization) llamacpp.Metadata {
	var m llamacpp.Metadata
	if model.BERT != nil {
		m = bertMetadata(model.Config, *model.BERT)
	} else {
		m = decoderMetadata(model.Config, model.Vocab)
	}
	m["general.file_type"], m["general.quantization_version"] = quant.fileType, uint32(llamacpp.QuantizationVersion)

	v := model.Vocab
	m["tokenizer.ggml.model"], m["tokenizer.ggml.pre"] = v.Model, v.PreTokenizer
	m["tokenizer.ggml.tokens"], m["tokenizer.ggml.token_type"] = v.Tokens, v.Kinds
	m["tokenizer.ggml.add_bos_token"], m["tokenizer.ggml.add_space_prefix"] = v.AddBOS, v.AddSpacePrefix
	if v.Scores != nil {
		m["tokenizer.ggml.scores"] = v.Scores
	}
	return m
}

func decoderMetadata(c checkpoint.Config, v checkpoint.Vocab) llamacpp.Metadata {
	shape := llamacpp.Metadata{
		"block_count":                      uint32(c.Layers),
		"context_length":                   uint32(c.ContextLength),
		"embedding_length":                 uint32(c.Hidden),
		"feed_forward_length":              uint32(c.FeedForward),
		"vocab_size":                       uint32(c.VocabSize),
		"attention.head_count":             uint32(c.Heads),
		"attention.head_count_kv":          uint32(c.KVHeads),
		"attention.key_length":             uint32(c.HeadSize),
		"attention.value_length":           uint32(c.HeadSize),
		"attention.layer_norm_rms_epsilon": c.NormEpsilon,
		"rope.dimension_count":             uint32(c.HeadSize),
		"rope.freq_base":                   c.Rope.Theta,
	}
	if c.Rope.Scaling != "" {
		shape["rope.scaling.type"], shape["rope.scaling.factor"] = c.Rope.Scaling, c.Rope.Factor
	}
	if c.Rope.OriginalLength > 0 {
		shape["rope.scaling.original_context_length"] = uint32(c.Rope.OriginalLength)
	}
	m := llamacpp.Metadata{"general.architecture": c.Family.Architecture}
	for key, value := range shape {
		m[c.Family.Architecture+"."+key] = value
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
