package llamacpp

// #include <ggml.h>
import "C"

import "unsafe"

// TensorType is how the values of a tensor are stored. Every type works on
// whole rows.
type TensorType uint32

// The types that conversion reads and writes.
const (
	F32  TensorType = C.GGML_TYPE_F32
	F16  TensorType = C.GGML_TYPE_F16
	BF16 TensorType = C.GGML_TYPE_BF16
	Q8_0 TensorType = C.GGML_TYPE_Q8_0
	Q4_0 TensorType = C.GGML_TYPE_Q4_0
	Q6K  TensorType = C.GGML_TYPE_Q6_K
)

// QuantizationVersion numbers the layout of the quantized types.
const QuantizationVersion = C.GGML_QNT_VERSION

func (t TensorType) c() C.enum_ggml_type { return C.enum_ggml_type(t) }

// block returns how many values are stored together, and in how many bytes.
// Both are 0 for a type that this build of ggml lacks.
func (t TensorType) block() (values, bytes int) {
	initialize()
	if t >= C.GGML_TYPE_COUNT {
		return 0, 0
	}
	return int(C.ggml_blck_size(t.c())), int(C.ggml_type_size(t.c()))
}

// Holds reports whether a row of cols values is a whole number of t's blocks.
func (t TensorType) Holds(cols int) bool {
	values, _ := t.block()
	return values > 0 && cols > 0 && cols%values == 0
}

// size returns the bytes taken by n values, a whole number of blocks.
func (t TensorType) size(n int) int {
	values, bytes := t.block()
	return n / values * bytes
}

// Decode fills dst from raw, which holds as many values of type F32, F16 or BF16.
func (t TensorType) Decode(dst []float32, raw []byte) {
	raw = raw[:t.size(len(dst))]
	from, to := unsafe.Pointer(&raw[0]), (*C.float)(&dst[0])
	switch t {
	case F32:
		copy(unsafe.Slice((*byte)(unsafe.Pointer(to)), len(raw)), raw)
	case F16:
		C.ggml_fp16_to_fp32_row((*C.ggml_fp16_t)(from), to, C.int64_t(len(dst)))
	case BF16:
		C.ggml_bf16_to_fp32_row((*C.ggml_bf16_t)(from), to, C.int64_t(len(dst)))
	default:
		panic("llamacpp: Decode of a quantized type")
	}
}

// Encode quantizes whole rows of cols values, which t must hold.
func (t TensorType) Encode(values []float32, cols int) []byte {
	encoded := make([]byte, t.size(len(values)))
	C.ggml_quantize_chunk(t.c(), (*C.float)(&values[0]), unsafe.Pointer(&encoded[0]),
		0, C.int64_t(len(values)/cols), C.int64_t(cols), nil)
	return encoded
}
