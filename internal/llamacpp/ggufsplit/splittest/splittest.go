// Package splittest splits a GGUF with ggml, for tests, which cannot use cgo themselves.
package splittest

// #cgo LDFLAGS: -lggml-base
// #include <gguf.h>
import "C"

import (
	"fmt"
	"unsafe"
)

// Write shares out the tensors of the GGUF at path among new files, laid out as llama-gguf-split does.
func Write(path string, parts []string) error {
	text := func(s string) *C.char { return (*C.char)(unsafe.Pointer(unsafe.StringData(s + "\x00"))) }
	var weights *C.struct_ggml_context
	whole := C.gguf_init_from_file(text(path), C.struct_gguf_init_params{ctx: &weights})
	if whole == nil {
		return fmt.Errorf("ggml cannot read %s", path)
	}
	defer C.gguf_free(whole)
	defer C.ggml_free(weights)
	tensors := int(C.gguf_get_n_tensors(whole))
	for i, path := range parts {
		part := C.gguf_init_empty()
		defer C.gguf_free(part)
		if i == 0 {
			C.gguf_set_kv(part, whole)
		}
		C.gguf_set_val_u16(part, text("split.no"), C.uint16_t(i))
		C.gguf_set_val_u16(part, text("split.count"), C.uint16_t(len(parts)))
		C.gguf_set_val_i32(part, text("split.tensors.count"), C.int32_t(tensors))
		for t := i * tensors / len(parts); t < (i+1)*tensors/len(parts); t++ {
			C.gguf_add_tensor(part, C.ggml_get_tensor(weights, C.gguf_get_tensor_name(whole, C.int64_t(t))))
		}
		if !C.gguf_write_to_file(part, text(path), false) {
			return fmt.Errorf("ggml cannot write %s", path)
		}
	}
	return nil
}
