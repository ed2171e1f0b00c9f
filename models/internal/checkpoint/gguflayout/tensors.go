// Package gguflayout says what the GGUF of a language model or a BERT holds: its metadata,
// and the names, shapes and types of its tensors.
package gguflayout

import (
	"fmt"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
)

// A Quantization lists tensor types in order of preference. A matrix takes the
// first whose blocks divide its rows, and otherwise F16.
type Quantization struct {
	fileType uint32 // llama.cpp's llama_ftype
	matrices []llamacpp.TensorType
	// The output matrix turns its errors straight into errors of the logits, so
	// it keeps more bits, as in llama.cpp's own quantizer.
	output []llamacpp.TensorType
}

// Quantizations are those that can be written, by name.
var Quantizations = map[string]Quantization{
	"f16":  {fileType: 1},
	"q8_0": {7, []llamacpp.TensorType{llamacpp.Q8_0}, []llamacpp.TensorType{llamacpp.Q8_0}},
	"q4_0": {2, []llamacpp.TensorType{llamacpp.Q4_0}, []llamacpp.TensorType{llamacpp.Q6K, llamacpp.Q8_0}},
}

// A Tensor is a tensor of the GGUF, and its counterpart in a checkpoint.
type Tensor struct {
	llamacpp.TensorInfo
	SourceName  string
	SourceShape []int
	RotaryHead  int       // the rows of one head, where they must be reordered; 0 elsewhere
	Values      []float32 // of a vector that has no counterpart
}

// Tensors lists a language model's tensors, starting with the embedding. With a
// tied output, that serves as the output matrix too.
func Tensors(c checkpoint.Config, quant Quantization) (tensors []Tensor) {
	all, output := slots(c), "output.weight"
	if c.TiedOutput {
		all, output = all[:len(all)-1], "token_embd.weight"
	}
	for _, s := range all {
		t := Tensor{SourceName: s.sourceName, SourceShape: s.shape, RotaryHead: s.rotaryHead}
		t.Name, t.TensorRows, t.Cols = s.name, s.shape[0], s.shape[len(s.shape)-1]
		switch {
		case len(s.shape) == 1:
			t.Type, t.TensorRows = llamacpp.F32, 1 // llama.cpp aborts on a vector of any other type
		case s.name == output:
			t.Type = firstThatHolds(quant.output, t.Cols)
		default:
			t.Type = firstThatHolds(quant.matrices, t.Cols)
		}
		tensors = append(tensors, t)
	}
	if divisors := c.Rope.Divisors; divisors != nil {
		info := llamacpp.TensorInfo{Name: "rope_freqs.weight", Type: llamacpp.F32, TensorRows: 1, Cols: len(divisors)}
		tensors = append(tensors, Tensor{TensorInfo: info, Values: divisors})
	}
	return tensors
}

// slot is a tensor that a checkpoint must have.
type slot struct {
	name, sourceName string
	shape            []int
	rotaryHead       int
}

func slots(c checkpoint.Config) []slot {
	all := []slot{{"token_embd.weight", "model.embed_tokens.weight", []int{c.VocabSize, c.Hidden}, 0}}
	for layer := range c.Layers {
		for _, s := range layerSlots(c) {
			s.name = fmt.Sprintf("blk.%d.%s", layer, s.name)
			s.sourceName = fmt.Sprintf("model.layers.%d.%s", layer, s.sourceName)
			all = append(all, s)
		}
	}
	return append(all,
		slot{"output_norm.weight", "model.norm.weight", []int{c.Hidden}, 0},
		slot{"output.weight", "lm_head.weight", []int{c.VocabSize, c.Hidden}, 0})
}

func layerSlots(c checkpoint.Config) []slot {
	queries, keys, rotaryHead := c.Heads*c.HeadSize, c.KVHeads*c.HeadSize, 0
	if c.Family.PairsNeighbours {
		rotaryHead = c.HeadSize
	}
	all := []slot{
		{"attn_norm.weight", "input_layernorm.weight", []int{c.Hidden}, 0},
		{"attn_q.weight", "self_attn.q_proj.weight", []int{queries, c.Hidden}, rotaryHead},
		{"attn_k.weight", "self_attn.k_proj.weight", []int{keys, c.Hidden}, rotaryHead},
		{"attn_v.weight", "self_attn.v_proj.weight", []int{keys, c.Hidden}, 0},
		{"attn_output.weight", "self_attn.o_proj.weight", []int{c.Hidden, queries}, 0},
		{"ffn_norm.weight", "post_attention_layernorm.weight", []int{c.Hidden}, 0},
		{"ffn_gate.weight", "mlp.gate_proj.weight", []int{c.FeedForward, c.Hidden}, 0},
		{"ffn_up.weight", "mlp.up_proj.weight", []int{c.FeedForward, c.Hidden}, 0},
		{"ffn_down.weight", "mlp.down_proj.weight", []int{c.Hidden, c.FeedForward}, 0},
	}
	// Vectors are never reordered, so no family may have these and pair neighbours.
	if c.Family.Biases {
		all = append(all,
			slot{"attn_q.bias", "self_attn.q_proj.bias", []int{queries}, 0},
			slot{"attn_k.bias", "self_attn.k_proj.bias", []int{keys}, 0},
			slot{"attn_v.bias", "self_attn.v_proj.bias", []int{keys}, 0})
	}
	if c.Family.HeadNorms {
		all = append(all,
			slot{"attn_q_norm.weight", "self_attn.q_norm.weight", []int{c.HeadSize}, 0},
			slot{"attn_k_norm.weight", "self_attn.k_norm.weight", []int{c.HeadSize}, 0})
	}
	return all
}

func firstThatHolds(types []llamacpp.TensorType, cols int) llamacpp.TensorType {
	for _, t := range types {
		if t.Holds(cols) {
			return t
		}
	}
	return llamacpp.F16
}
