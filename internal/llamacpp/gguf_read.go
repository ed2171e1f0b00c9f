package llamacpp

// #include "guard.h"
import "C"

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"unsafe"
)

const (
	ggufUint16, ggufUint32, ggufInt32 = C.GGUF_TYPE_UINT16, C.GGUF_TYPE_UINT32, C.GGUF_TYPE_INT32
	ggufBool, ggufString, ggufArray   = C.GGUF_TYPE_BOOL, C.GGUF_TYPE_STRING, C.GGUF_TYPE_ARRAY

	architectureKey = "general.architecture"

	maxTextSize = 1 << 20 // of a name, a token or a template
	// ggml allocates up to four times what a header claims before it reads that, if the file is as long.
	// So it is told of no more than maxHeaderSize. The slack lets it run into the end of a truncated file.
	maxHeaderSize, headerSlack = 128 << 20, 16 << 20
)

// unknownTensorType matches what ggml logs of a type that is too new, or of one that was withdrawn.
var unknownTensorType = regexp.MustCompile(`has invalid ggml type (-?\d+)|of type (\d+) .* block size \(0\)`)

// A header is one file's metadata and list of tensors, as ggml read them. ggml's getters abort on
// a wrong type, so each use tests the type first. A fault is kept in err, and yields a zero.
type header struct {
	gguf    *C.struct_gguf_context
	tensors []storedTensor
	err     error // the first, worded to follow the file's name
}

// A storedTensor is an entry in a header's list.
type storedTensor struct {
	name          string
	kind          TensorType
	bytes, values uint64
	isMatrix      bool
}

// parseHeader reads the header of a file of the given size, and checks that all the tensors' data is there.
func parseHeader(file *os.File, size int64) *header {
	initialize()
	read := C.sb_read_gguf(C.int(file.Fd()), C.int64_t(min(size, maxHeaderSize-headerSlack)+headerSlack))
	defer C.ggml_free(read.tensors)
	h, reason := &header{gguf: read.gguf}, C.GoString(&read.reason[0])
	switch kind := unknownTensorType.FindStringSubmatch(reason); {
	case h.gguf != nil:
		if end := h.listTensors(read.tensors); end > uint64(size) {
			h.failf("is a truncated GGUF: it has %d bytes, and its tensor data ends at %d; download or copy it again", size, end)
		}
	case bool(read.ran_out):
		h.failf("is a truncated GGUF: it has %d bytes, and its header alone needs more; download or copy it again", size)
	case kind != nil:
		h.failf("has a tensor of ggml type %s, %w; choose another quantization", kind[1]+kind[2], ErrTensorType)
	default:
		h.failf("is a damaged GGUF: ggml says %q", reason)
	}
	return h
}

// listTensors returns the offset in the file at which the last one ends.
func (h *header) listTensors(all *C.struct_ggml_context) (end uint64) {
	for t := C.ggml_get_first_tensor(all); t != nil; t = C.ggml_get_next_tensor(all, t) {
		offset, bytes := uint64(C.gguf_get_tensor_offset(h.gguf, C.int64_t(len(h.tensors)))), uint64(C.ggml_nbytes(t))
		end = clampedAdd(uint64(C.gguf_get_data_offset(h.gguf)), clampedAdd(offset, bytes))
		h.tensors = append(h.tensors, storedTensor{
			name: C.GoString(C.ggml_get_name(t)), kind: TensorType(t._type),
			bytes: bytes, values: uint64(C.ggml_nelements(t)), isMatrix: C.ggml_nrows(t) > 1,
		})
	}
	return end
}

func (h *header) close() { C.gguf_free(h.gguf) }

func (h *header) failf(format string, args ...any) {
	if h.err == nil {
		h.err = fmt.Errorf(format, args...)
	}
}

// find returns a key's index and type, which for an array is followed by that of its elements.
// There are no types if the key is absent.
func (h *header) find(key string) (index C.int64_t, types []C.enum_gguf_type) {
	if index = C.gguf_find_key(h.gguf, cText(key)); index < 0 {
		return index, nil
	}
	if types = append(types, C.gguf_get_kv_type(h.gguf, index)); types[0] == ggufArray {
		types = append(types, C.gguf_get_arr_type(h.gguf, index))
	}
	return index, types
}

func (h *header) has(key string) bool {
	index, _ := h.find(key)
	return index >= 0
}

// findAs reports whether a key is there with the wanted types. Any others are a fault.
func (h *header) findAs(key string, wanted ...C.enum_gguf_type) (C.int64_t, bool) {
	index, types := h.find(key)
	if types != nil && !slices.Equal(types, wanted) {
		h.failf("is a damaged GGUF: %s has the wrong type", key)
	}
	return index, slices.Equal(types, wanted)
}

// number returns a key's 32-bit integer, or fallback if it has none.
func (h *header) number(key string, fallback int) int {
	return h.numbers(key, []int{fallback})[0]
}

// numbers overwrites values with a key's array of 32-bit integers or of booleans, or each
// of them with its single one. It leaves them alone if the key has neither.
func (h *header) numbers(key string, values []int) []int {
	index, types := h.find(key)
	if types == nil || !slices.Contains([]C.enum_gguf_type{ggufUint32, ggufInt32, ggufBool}, types[len(types)-1]) {
		return values
	}
	var data unsafe.Pointer
	count := 1
	if types[0] != ggufArray {
		data = C.gguf_get_val_data(h.gguf, index)
	} else if data, count = C.gguf_get_arr_data(h.gguf, index), int(C.gguf_get_arr_n(h.gguf, index)); count != len(values) {
		return values
	}
	for i := range values {
		if types[len(types)-1] == ggufBool {
			values[i] = int(unsafe.Slice((*uint8)(data), count)[i%count])
		} else {
			values[i] = int(unsafe.Slice((*uint32)(data), count)[i%count])
		}
	}
	return values
}

// uint16 returns a key's value, or 0 if it has none.
func (h *header) uint16(key string) int {
	if index, ok := h.findAs(key, ggufUint16); ok {
		return int(C.gguf_get_val_u16(h.gguf, index))
	}
	return 0
}

// text returns a key's text, or "" if it has none.
func (h *header) text(key string) string {
	if index, ok := h.findAs(key, ggufString); ok {
		return h.copyText(key, C.gguf_get_val_str(h.gguf, index))
	}
	return ""
}

func (h *header) vocabularySize() int {
	if index, ok := h.findAs(tokensKey, ggufArray, ggufString); ok {
		return int(C.gguf_get_arr_n(h.gguf, index))
	}
	return 0
}

// token returns a token's text, or "" for an id out of range, which llama.cpp too ignores.
func (h *header) token(id int) string {
	if id < 0 || id >= h.vocabularySize() {
		return ""
	}
	index, _ := h.find(tokensKey)
	return h.copyText(tokensKey, C.gguf_get_arr_str(h.gguf, index, C.size_t(id)))
}

func (h *header) copyText(key string, text *C.char) string {
	if size := C.strlen(text); size > maxTextSize {
		h.failf("has a text of %d bytes for %s, and the limit is %d", size, key, maxTextSize)
		return ""
	}
	return C.GoString(text)
}
