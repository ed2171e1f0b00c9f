package llamacpp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

// A Shape is what a model's use of memory and arithmetic follow from.
type Shape struct {
	Architecture      string
	Width, Vocabulary int
	Layers            []Layer
	// Output is all that follows the last layer. The embedding counts only where it is
	// also the output matrix: otherwise it stays in the file, and few rows are ever read.
	Output Weights

	unusualAttention bool
}

// A Layer is one of a model's repeating blocks.
type Layer struct {
	Weights
	Heads, FeedForward int
	Keys, Values       int // the numbers that it caches for a token, over all its KV heads
	State              int // the numbers that it keeps for a sequence, if it is recurrent
}

// Weights is the size of some tensors.
type Weights struct {
	Bytes uint64
	// Repacked is the part that this CPU's backend copies into a layout of its own.
	// It reads the rest from the mapped file.
	Repacked uint64
	packable uint64 // what our kernels would copy besides
	// MultiplyAdds is what the matrices among them cost a row. Only the experts that a row uses count.
	MultiplyAdds float64
}

// ReadShape reads the shape of the GGUF at path, over all its parts. Like [CheckGGUF],
// it reads only headers. What the file does not say counts as 0, since
// llama.cpp explains best why such a file is no model.
func ReadShape(path string) (Shape, error) {
	var shape Shape
	err := readGGUF(path, func(h *header, tensors []storedTensor) {
		shape.Architecture = h.text(architectureKey)
		prefix := shape.Architecture + "."
		shape.Width, shape.Vocabulary = h.number(prefix+"embedding_length", 0), h.vocabularySize()
		shape.Layers = h.layers(prefix, shape.Width)
		shape.unusualAttention = h.hasUnusualAttention(prefix, shape.Width)
		expertsUsed := float64(h.number(prefix+"expert_used_count", 1)) / float64(max(1, h.number(prefix+"expert_count", 1)))
		shape.weigh(tensors, repackedTypes(CPUFeatures()), expertsUsed)
		// The last layers of some models predict further tokens, and are not loaded.
		unloaded := min(h.number(prefix+"nextn_predict_layers", 0), len(shape.Layers))
		clear(shape.Layers[len(shape.Layers)-unloaded:])
	})
	if err != nil {
		return Shape{}, err
	}
	return shape, nil
}

// weigh adds each tensor to the part of the shape that it belongs to. expertsUsed is a share of them all.
func (s *Shape) weigh(tensors []storedTensor, repacked []TensorType, expertsUsed float64) {
	var embedding Weights
	tied := true
	for _, t := range tensors {
		weights, isExperts := Weights{Bytes: t.bytes}, strings.Contains(t.name, "_exps.")
		if slices.Contains(repacked, t.kind) {
			weights.Repacked = t.bytes
		} else if !isExperts && kernels.Packs(int(t.kind)) { // experts are a stack of matrices
			weights.packable = t.bytes
		}
		if t.isMatrix {
			weights.MultiplyAdds = float64(t.values)
		}
		if isExperts {
			weights.MultiplyAdds *= expertsUsed
		}
		s.unusualAttention = s.unusualAttention || strings.Contains(t.name, ".attn_sinks")
		switch layer, inLayer := layerOf(t.name); {
		case t.name == "token_embd.weight":
			embedding = weights
		case !inLayer:
			tied = tied && t.name != "output.weight"
			s.Output.add(weights)
		case layer < len(s.Layers):
			s.Layers[layer].add(weights)
		}
	}
	keepUsedMemory(s.Layers, tensors)
	if tied {
		s.Output.add(embedding)
	}
}

// layerOf returns the N of a tensor named "blk.N.…".
func layerOf(name string) (int, bool) {
	rest, inLayer := strings.CutPrefix(name, "blk.")
	digits, _, _ := strings.Cut(rest, ".")
	layer, err := strconv.ParseUint(digits, 10, 16)
	return int(layer), inLayer && err == nil
}

func (w *Weights) add(other Weights) {
	w.Bytes, w.Repacked = clampedAdd(w.Bytes, other.Bytes), clampedAdd(w.Repacked, other.Repacked)
	w.packable = clampedAdd(w.packable, other.packable)
	w.MultiplyAdds += other.MultiplyAdds
}
