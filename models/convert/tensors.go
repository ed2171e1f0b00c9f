package convert

import (
	"maps"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint/gguflayout"
)

// tensor is a tensor of the GGUF, and where it comes from.
type tensor struct {
	gguflayout.Tensor
	source checkpoint.Tensor
}

// sourceTensorRow returns the checkpoint's row for a row of the GGUF. Rotary
// embeddings turn pairs of a head's rows: transformers pairs row i with the same
// row of the head's second half, and llama.cpp pairs neighbours.
func (t tensor) sourceTensorRow(row int) int {
	if t.RotaryHead == 0 {
		return row
	}
	i := row % t.RotaryHead
	return row - i + i/2 + i%2*t.RotaryHead/2
}

// plan matches the checkpoint's tensors one to one with those that its
// configuration calls for.
func plan(model *checkpoint.Model, sources map[string]checkpoint.Tensor, quant gguflayout.Quantization) ([]tensor, error) {
	c := model.Config
	if _, stored := sources["lm_head.weight"]; stored {
		c.TiedOutput = false
	}
	wanted := gguflayout.Tensors(c, quant)
	if model.BERT != nil {
		wanted = gguflayout.BERTTensors(c, *model.BERT, quant)
	}
	unused := maps.Clone(sources)
	var tensors []tensor
	for _, t := range wanted {
		source, ok := sources[t.SourceName]
		if !ok {
			return nil, badinput.Errorf("the checkpoint lacks the tensor %q", t.SourceName)
		}
		if !slices.Equal(source.Shape, t.SourceShape) {
			return nil, badinput.Errorf("the tensor %q has the shape %v, but config.json implies %v", t.SourceName, source.Shape, t.SourceShape)
		}
		delete(unused, t.SourceName)
		tensors = append(tensors, tensor{t, source})
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		// Older checkpoints store the rotary frequencies, which follow from rope_theta.
		// BERT's pooler is for classifying, and has no part in an embedding.
		if !strings.HasSuffix(name, ".rotary_emb.inv_freq") && !strings.HasPrefix(name, "pooler.") {
			return nil, checkpoint.Unsupported("a model with the extra tensor %q", name)
		}
	}
	return tensors, nil
}
