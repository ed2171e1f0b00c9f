package gguflayout

import (
	"fmt"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
)

// BERTTensors lists a BERT's tensors. The positions past those of the longest
// input are left out, so that any program finds that limit in context_length.
func BERTTensors(c checkpoint.Config, b checkpoint.BERT, quant Quantization) []Tensor {
	var tensors []Tensor
	add := func(name, sourceName string, kind llamacpp.TensorType, rows int, shape ...int) {
		info := llamacpp.TensorInfo{Name: name, Type: kind, TensorRows: rows, Cols: shape[len(shape)-1]}
		tensors = append(tensors, Tensor{TensorInfo: info, SourceName: sourceName, SourceShape: shape})
	}
	linear := func(name, sourceName string, outputs, inputs int) {
		add(name+".weight", sourceName+".weight", firstThatHolds(quant.matrices, inputs), outputs, outputs, inputs)
		add(name+".bias", sourceName+".bias", llamacpp.F32, 1, outputs)
	}
	norm := func(name, sourceName string) {
		add(name+".weight", sourceName+".LayerNorm.weight", llamacpp.F32, 1, c.Hidden)
		add(name+".bias", sourceName+".LayerNorm.bias", llamacpp.F32, 1, c.Hidden)
	}

	add("token_embd.weight", "embeddings.word_embeddings.weight", firstThatHolds(quant.matrices, c.Hidden), c.VocabSize, c.VocabSize, c.Hidden)
	add("token_types.weight", "embeddings.token_type_embeddings.weight", llamacpp.F32, b.TokenTypes, b.TokenTypes, c.Hidden)
	add("position_embd.weight", "embeddings.position_embeddings.weight", llamacpp.F32, b.MaxTokens, c.ContextLength, c.Hidden)
	norm("token_embd_norm", "embeddings")
	for layer := range c.Layers {
		to, from := fmt.Sprintf("blk.%d.", layer), fmt.Sprintf("encoder.layer.%d.", layer)
		linear(to+"attn_q", from+"attention.self.query", c.Hidden, c.Hidden)
		linear(to+"attn_k", from+"attention.self.key", c.Hidden, c.Hidden)
		linear(to+"attn_v", from+"attention.self.value", c.Hidden, c.Hidden)
		linear(to+"attn_output", from+"attention.output.dense", c.Hidden, c.Hidden)
		norm(to+"attn_output_norm", from+"attention.output")
		linear(to+"ffn_up", from+"intermediate.dense", c.FeedForward, c.Hidden)
		linear(to+"ffn_down", from+"output.dense", c.Hidden, c.FeedForward)
		norm(to+"layer_output_norm", from+"output")
	}
	return tensors
}

func bertMetadata(c checkpoint.Config, b checkpoint.BERT) llamacpp.Metadata {
	m := llamacpp.Metadata{
		"general.architecture": "bert",

		"bert.block_count":                  uint32(c.Layers),
		"bert.context_length":               uint32(b.MaxTokens),
		"bert.embedding_length":             uint32(c.Hidden),
		"bert.feed_forward_length":          uint32(c.FeedForward),
		"bert.attention.head_count":         uint32(c.Heads),
		"bert.attention.layer_norm_epsilon": c.NormEpsilon,
		"bert.attention.causal":             false,
		"bert.pooling_type":                 b.Pooling,

		"tokenizer.ggml.token_type_count": uint32(b.TokenTypes),
		"tokenizer.ggml.unknown_token_id": uint32(b.Unknown),
		"tokenizer.ggml.bos_token_id":     uint32(b.First),
	}
	if b.CharMap == nil {
		m["tokenizer.ggml.seperator_token_id"] = uint32(b.Last) //nolint:misspell // as llama.cpp spells it
		m["tokenizer.ggml.normalizer.lowercase"], m["tokenizer.ggml.normalizer.strip_accents"] = b.Lowercase, b.StripAccents
	} else {
		m["tokenizer.ggml.eos_token_id"], m["tokenizer.ggml.add_eos_token"] = uint32(b.Last), true
		m["tokenizer.ggml.precompiled_charsmap"], m["tokenizer.ggml.remove_extra_whitespaces"] = b.CharMap, true
	}
	return m
}
