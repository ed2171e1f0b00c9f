// Package gguflayout says what the GGUF of a Llama or BERT model holds: its metadata,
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
	RotaryHead  int // the rows of one head in Q and K; 0 elsewhere
}

// Tensors lists a Llama's tensors, starting with the embedding and ending with
// the output matrix. With a tied output the embedding serves as both.
func Tensors(c checkpoint.Config, quant Quantization) []Tensor {
	all, output := slots(c), "output"
	if c.TiedOutput {
		all, output = all[:len(all)-1], "token_embd"
	}
	tensors := make([]Tensor, len(all))
	for i, s := range all {
		t := Tensor{SourceName: s.sourceName + ".weight", SourceShape: s.shape, RotaryHead: s.rotaryHead}
		t.Name, t.TensorRows, t.Cols = s.name+".weight", s.shape[0], s.shape[len(s.shape)-1]
		switch {
		case len(s.shape) == 1:
			t.Type, t.TensorRows = llamacpp.F32, 1 // llama.cpp aborts on a norm of any other type
		case s.name == output:
			t.Type = firstThatHolds(quant.output, t.Cols)
		default:
			t.Type = firstThatHolds(quant.matrices, t.Cols)
		}
		tensors[i] = t
	}
	return tensors
}

// slot is a tensor that a Llama model has. Both names lack the suffix ".weight".
type slot struct {
	name, sourceName string
	shape            []int
	rotaryHead       int
}

func slots(c checkpoint.Config) []slot {
	queries, keys := c.Heads*c.HeadSize, c.KVHeads*c.HeadSize
	all := []slot{{"token_embd", "model.embed_tokens", []int{c.VocabSize, c.Hidden}, 0}}
	for layer := range c.Layers {
		for _, s := range []slot{
			{"attn_norm", "input_layernorm", []int{c.Hidden}, 0},
			{"attn_q", "self_attn.q_proj", []int{queries, c.Hidden}, c.HeadSize},
			{"attn_k", "self_attn.k_proj", []int{keys, c.Hidden}, c.HeadSize},
			{"attn_v", "self_attn.v_proj", []int{keys, c.Hidden}, 0},
			{"attn_output", "self_attn.o_proj", []int{c.Hidden, queries}, 0},
			{"ffn_norm", "post_attention_layernorm", []int{c.Hidden}, 0},
			{"ffn_gate", "mlp.gate_proj", []int{c.FeedForward, c.Hidden}, 0},
			{"ffn_up", "mlp.up_proj", []int{c.FeedForward, c.Hidden}, 0},
			{"ffn_down", "mlp.down_proj", []int{c.Hidden, c.FeedForward}, 0},
		} {
			s.name = fmt.Sprintf("blk.%d.%s", layer, s.name)
			s.sourceName = fmt.Sprintf("model.layers.%d.%s", layer, s.sourceName)
			all = append(all, s)
		}
	}
	return append(all,
		slot{"output_norm", "model.norm", []int{c.Hidden}, 0},
		slot{"output", "lm_head", []int{c.VocabSize, c.Hidden}, 0})
}

func firstThatHolds(types []llamacpp.TensorType, cols int) llamacpp.TensorType {
	for _, t := range types {
		if t.Holds(cols) {
			return t
		}
	}
	return llamacpp.F16
}
