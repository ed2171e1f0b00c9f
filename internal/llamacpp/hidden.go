package llamacpp

// #include "hidden.h"
import "C"

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/stepbeam/stepbeam/kvcache"
)

// hidden has the hidden states of a context's last batch. The embeddings that llama.cpp
// offers would make every row an output, and lack the middle layer.
type hidden struct {
	tap          *C.struct_sb_hidden
	width        int
	middle, last []float32 // by row; by row that gives logits
	outputs      []int     // the rows that give logits
}

func (m *Model) tap(params *C.struct_llama_context_params) (*hidden, error) {
	layers := int(C.llama_model_n_layer(m.model))
	if m.Kind().HasStates() { // llama.cpp splits and reorders their batches
		return nil, errors.New("the hidden states of a hybrid or recurrent model cannot be read")
	} else if layers < 2 { // the last layer computes only the outputs
		return nil, errors.New("the model has no middle layer to read hidden states from")
	}
	return &hidden{tap: C.sb_tap(params, C.int(layers/2-1)), width: int(C.llama_model_n_embd(m.model))}, nil
}

// collect follows the decoding of some rows. It does nothing on nil.
func (h *hidden) collect(rows []kvcache.Row) error {
	if h == nil {
		return nil
	}
	take := func(which C.int) []float32 {
		var count C.size_t
		values := C.sb_hidden_take(h.tap, which, &count)
		return unsafe.Slice((*float32)(values), count)
	}
	h.middle, h.last, h.outputs = take(0), take(1), h.outputs[:0]
	for i, row := range rows {
		if row.Logits {
			h.outputs = append(h.outputs, i)
		}
	}
	if len(h.outputs) > 0 && (len(h.middle) != len(rows)*h.width || len(h.last) != len(h.outputs)*h.width) {
		return errors.New("llama.cpp's graph for this architecture does not show its hidden states")
	}
	return nil
}

func (h *hidden) close() {
	if h != nil {
		C.sb_hidden_free(h.tap)
	}
}

// State returns a copy of the middle layer's output and then the last norm's, for a row
// that asked for logits in the last Decode. The context must have [ContextOptions.Hidden].
func (c *Context) State(row int) []float32 {
	h := c.hidden
	output, _ := slices.BinarySearch(h.outputs, row)
	return slices.Concat(h.middle[row*h.width:][:h.width], h.last[output*h.width:][:h.width])
}
