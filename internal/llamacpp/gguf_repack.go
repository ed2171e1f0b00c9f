package llamacpp

// #include <ggml.h>
import "C"

import (
	"slices"

	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

// Under returns the shape with all that is copied out of the file under some kernels, or under [kernels.Off].
func (s Shape) Under(name string) Shape {
	if name != kernels.Off {
		s = s.withEach(func(w *Weights) { w.Repacked, w.packable = clampedAdd(w.Repacked, w.packable), 0 })
	}
	if s.WorthUnmapping() {
		s = s.withEach(func(w *Weights) { w.Repacked = w.Bytes })
	}
	return s
}

func (s Shape) withEach(change func(*Weights)) Shape {
	s.Layers = slices.Clone(s.Layers)
	for i := range s.Layers {
		change(&s.Layers[i].Weights)
	}
	change(&s.Output)
	return s
}

// WorthUnmapping reports whether mapping the file would keep over a tenth of the weights in memory twice.
func (s Shape) WorthUnmapping() bool {
	all := s.Output
	for _, layer := range s.Layers {
		all.add(layer.Weights)
	}
	return all.Repacked > all.Bytes/10
}

// repackedTypes lists the types of matrix that the CPU backend copies at load,
// given its features. It follows ggml-cpu's repack.cpp and amx/common.h.
func repackedTypes(features []string) []TensorType {
	var types []TensorType
	with := func(needed []string, more ...TensorType) {
		if !slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(features, name) }) {
			types = append(types, more...)
		}
	}
	with([]string{"REPACK", "AVX2"}, Q4_0, C.GGML_TYPE_Q4_K, C.GGML_TYPE_IQ4_NL, C.GGML_TYPE_MXFP4)
	with([]string{"REPACK", "AVX512"}, C.GGML_TYPE_Q2_K)
	with([]string{"REPACK", "DOTPROD"}, Q4_0, Q8_0, C.GGML_TYPE_Q4_K, C.GGML_TYPE_Q5_K, Q6K, C.GGML_TYPE_IQ4_NL, C.GGML_TYPE_MXFP4)
	with([]string{"AMX_INT8"}, Q4_0, Q8_0, C.GGML_TYPE_Q4_1, C.GGML_TYPE_Q4_K, C.GGML_TYPE_Q5_K, Q6K, C.GGML_TYPE_IQ4_XS)
	return types
}
