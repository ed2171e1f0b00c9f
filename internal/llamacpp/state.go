package llamacpp

// #include "guard.h"
import "C"

import (
	"fmt"
	"unsafe"
)

// Splice implements [kvcache.Splicer].
func (c *Context) Splice(from, to, length int) {
	C.llama_memory_seq_rm(c.memory, c.sequence(to), 0, C.llama_pos(length))
	c.Share(from, to, length)
}

// StateSize is the number of bytes that SaveState needs for a sequence, or 0 if it would fail.
func (c *Context) StateSize(sequence int) int {
	return int(C.sb_state_size(c.context, c.sequence(sequence)))
}

// SaveState copies a sequence's cells into state, which has StateSize bytes.
func (c *Context) SaveState(sequence int, state []byte) error {
	size := C.size_t(len(state))
	if C.sb_save_state(c.context, c.sequence(sequence), (*C.uint8_t)(unsafe.SliceData(state)), size) != size {
		return explain("cannot save a sequence")
	}
	return nil
}

// RestoreState gives an empty sequence new cells from a state of that many.
// After an error, the sequence holds an unknown part of them.
//
// llama.cpp accepts a state with flipped bits, or from another model of the same
// shape, so the caller must have verified it.
func (c *Context) RestoreState(sequence, cells int, state []byte) error {
	id, size := c.sequence(sequence), C.size_t(len(state))
	if C.sb_restore_state(c.context, id, (*C.uint8_t)(unsafe.SliceData(state)), size) != size {
		return explain("cannot restore a sequence")
	}
	first, last := int(C.llama_memory_seq_pos_min(c.memory, id)), int(C.llama_memory_seq_pos_max(c.memory, id))
	if first != 0 || last != cells-1 {
		return fmt.Errorf("the state has positions %d to %d, not 0 to %d", first, last, cells-1)
	}
	return nil
}
