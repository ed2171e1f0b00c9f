package llamacpp

// #include <stdlib.h>
// #include <ggml.h>
// #include <gguf.h>
import "C"

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unsafe"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// ggufAlignment is the default multiple to which a GGUF pads its header and
// each tensor.
const ggufAlignment = C.GGUF_DEFAULT_ALIGNMENT

// Metadata is the key-value section of a GGUF. A value is a bool, uint16, uint32,
// int32, float32, string, []bool, []byte, []int32, []float32 or []string.
type Metadata map[string]any

// TensorInfo describes a matrix, or with one row a vector.
type TensorInfo struct {
	Name             string
	Type             TensorType
	TensorRows, Cols int
}

// GGUFWriter writes a GGUF without holding any tensor whole. The header fixes
// where each row belongs, so rows may come in any order and from any goroutine.
// The file is complete once every row has been written.
type GGUFWriter struct {
	file    io.WriterAt
	tensors []TensorInfo
	offsets []int64 // of each tensor, from the start of the file
}

// NewGGUFWriter writes the header to file. The same arguments give the same bytes.
func NewGGUFWriter(file io.WriterAt, metadata Metadata, tensors []TensorInfo) (*GGUFWriter, error) {
	initialize()
	gguf := C.gguf_init_empty()
	defer C.gguf_free(gguf)
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		if err := setMetadata(gguf, key, metadata[key]); err != nil {
			return nil, err
		}
	}
	for _, t := range tensors {
		if err := addTensor(gguf, t); err != nil {
			return nil, err
		}
	}
	header := make([]byte, C.gguf_get_meta_size(gguf))
	C.gguf_get_meta_data(gguf, unsafe.Pointer(&header[0]))
	if _, err := file.WriteAt(header, 0); err != nil {
		return nil, err
	}
	w := &GGUFWriter{file: file, tensors: tensors}
	for i := range tensors {
		w.offsets = append(w.offsets, int64(len(header))+int64(C.gguf_get_tensor_offset(gguf, C.int64_t(i))))
	}
	return w, nil
}

// WriteTensorRows quantizes values, one or more whole rows, and stores them in the
// tensor with the given index, starting at firstRow.
func (w *GGUFWriter) WriteTensorRows(tensor, firstRow int, values []float32) error {
	t := w.tensors[tensor]
	if len(values) == 0 || len(values)%t.Cols != 0 {
		return fmt.Errorf("%d values are not whole rows of %s, which is %d×%d", len(values), t.Name, t.TensorRows, t.Cols)
	}
	return w.WriteEncodedTensorRows(tensor, firstRow, t.Type.Encode(values, t.Cols))
}

// WriteEncodedTensorRows is [GGUFWriter.WriteTensorRows] for rows that already have the tensor's type.
func (w *GGUFWriter) WriteEncodedTensorRows(tensor, firstRow int, encoded []byte) error {
	t := w.tensors[tensor]
	rowSize := t.Type.size(t.Cols)
	endRow := firstRow + len(encoded)/rowSize
	if len(encoded) == 0 || len(encoded)%rowSize != 0 || firstRow < 0 || endRow > t.TensorRows {
		return fmt.Errorf("%d bytes from row %d are not whole rows of %s, which is %d×%d", len(encoded), firstRow, t.Name, t.TensorRows, t.Cols)
	}
	if endRow == t.TensorRows {
		padding := -(t.TensorRows * rowSize) & (ggufAlignment - 1)
		encoded = append(slices.Clip(encoded), make([]byte, padding)...)
	}
	_, err := w.file.WriteAt(encoded, w.offsets[tensor]+int64(firstRow*rowSize))
	return err
}

func setMetadata(gguf *C.struct_gguf_context, key string, value any) error {
	cKey := cText(key)
	switch v := value.(type) {
	case bool:
		C.gguf_set_val_bool(gguf, cKey, C.bool(v))
	case uint16:
		C.gguf_set_val_u16(gguf, cKey, C.uint16_t(v))
	case int32:
		C.gguf_set_val_i32(gguf, cKey, C.int32_t(v))
	case uint32:
		C.gguf_set_val_u32(gguf, cKey, C.uint32_t(v))
	case float32:
		C.gguf_set_val_f32(gguf, cKey, C.float(v))
	case []bool:
		C.gguf_set_arr_data(gguf, cKey, C.GGUF_TYPE_BOOL, unsafe.Pointer(unsafe.SliceData(v)), C.size_t(len(v)))
	case []byte:
		C.gguf_set_arr_data(gguf, cKey, C.GGUF_TYPE_UINT8, unsafe.Pointer(unsafe.SliceData(v)), C.size_t(len(v)))
	case []int32:
		C.gguf_set_arr_data(gguf, cKey, C.GGUF_TYPE_INT32, unsafe.Pointer(unsafe.SliceData(v)), C.size_t(len(v)))
	case []float32:
		C.gguf_set_arr_data(gguf, cKey, C.GGUF_TYPE_FLOAT32, unsafe.Pointer(unsafe.SliceData(v)), C.size_t(len(v)))
	case string:
		return withCStrings(key, []string{v}, func(s **C.char) { C.gguf_set_val_str(gguf, cKey, *s) })
	case []string:
		return withCStrings(key, v, func(s **C.char) { C.gguf_set_arr_str(gguf, cKey, s, C.size_t(len(v))) })
	default:
		return fmt.Errorf("%s: cannot store a %T in a GGUF", key, value)
	}
	return nil
}

// withCStrings lends use a C copy of the texts that are the value of key.
func withCStrings(key string, texts []string, use func(**C.char)) error {
	copies := make([]*C.char, len(texts))
	defer func() {
		for _, s := range copies {
			C.free(unsafe.Pointer(s))
		}
	}()
	for i, text := range texts {
		if strings.ContainsRune(text, 0) {
			return badinput.Errorf("%s: ggml cannot store a text with a NUL byte", key)
		}
		copies[i] = C.CString(text)
	}
	use(unsafe.SliceData(copies))
	return nil
}

// addTensor checks first for everything on which ggml would abort.
func addTensor(gguf *C.struct_gguf_context, t TensorInfo) error {
	name := cText(t.Name)
	switch {
	case len(t.Name) >= C.GGML_MAX_NAME || C.gguf_find_tensor(gguf, name) >= 0:
		return fmt.Errorf("the tensor name %q is too long or already taken", t.Name)
	case t.TensorRows < 1 || !t.Type.Holds(t.Cols) || bool(C.ggml_quantize_requires_imatrix(t.Type.c())):
		return fmt.Errorf("%s: cannot store %d×%d values as ggml type %d", t.Name, t.TensorRows, t.Cols, t.Type)
	}
	scratch := C.ggml_init(C.struct_ggml_init_params{mem_size: C.ggml_tensor_overhead(), no_alloc: true})
	defer C.ggml_free(scratch)
	tensor := C.ggml_new_tensor_2d(scratch, t.Type.c(), C.int64_t(t.Cols), C.int64_t(t.TensorRows))
	C.gguf_add_tensor(gguf, C.ggml_set_name(tensor, name))
	return nil
}
