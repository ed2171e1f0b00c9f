package llamacpp

// #include <ggml.h>
import "C"

import "slices"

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
