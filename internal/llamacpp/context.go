package llamacpp

// #include "guard.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/kvcache"
)

const (
	batchRows = 512

	// llama.cpp rounds a context up to a multiple of this. Asking for no less
	// also keeps the batch, and with it the number of outputs, at or above the
	// number of sequences, without which creating a context aborts.
	cellGranule = 256
)

// MaxSequences is the most that a context has.
const MaxSequences = cellGranule

// A Context is one KV cache over a model, shared by all its sequences. Only
// Abort may be called concurrently.
type Context struct {
	Cells, Sequences, BatchRows int

	context   *C.struct_llama_context
	memory    C.llama_memory_t
	batch     C.struct_llama_batch
	aborted   *C.bool
	vocabSize int
	owners    int     // llama.cpp's sequences for each of ours
	hidden    *hidden // nil unless it was asked for
}

// ContextOptions sizes a context.
type ContextOptions struct {
	Cells, Threads int
	FlashAttention bool       // use it where the device has it
	KVType         TensorType // a quantized one needs flash attention
	NoForks        bool       // Share will not be called
	Hidden         bool       // State will be called
}

// States is the number of sequences in a context of so many cells, if the model's [Kind] has
// states. llama.cpp allocates each one's in advance, and it can take tens of megabytes.
func States(cells int) int { return min(max(cells/64, 8), 64) }

// NewContext allocates a context of at least options.Cells cells.
//
// llama.cpp overwrites a cell that has left the sliding window of its one sequence, and a fork
// from there would silently lack it. It spares every cell that has two. So in a context that
// forks, each sequence of such a model is a pair of llama.cpp's, and no cell is ever lost.
func (m *Model) NewContext(options ContextOptions) (*Context, error) {
	sequences, owners := min(MaxSequences, int(C.llama_max_parallel_sequences())), 1
	if kind := m.Kind(); kind.HasStates() {
		sequences = min(sequences, States(options.Cells))
	} else if kind == SlidingWindow && !options.NoForks {
		owners = 2
	}
	params := C.llama_context_default_params()
	params.n_ctx = C.uint32_t(max(options.Cells, cellGranule))
	params.n_batch, params.n_ubatch = batchRows, batchRows
	params.n_seq_max = C.uint32_t(sequences)
	params.n_threads, params.n_threads_batch = C.int32_t(options.Threads), C.int32_t(options.Threads)
	params.kv_unified = true // otherwise a fork copies cells, or aborts
	params.swa_full = true
	params.type_k, params.type_v = options.KVType.c(), options.KVType.c()
	if !options.FlashAttention {
		params.flash_attn_type = C.LLAMA_FLASH_ATTN_TYPE_DISABLED
	}
	var states *hidden
	if options.Hidden {
		var err error
		if states, err = m.tap(&params); err != nil {
			return nil, badinput.Errorf("%w", err)
		}
	}
	context := C.sb_new_context(m.model, params)
	if context == nil {
		states.close()
		return nil, explain(fmt.Sprintf("cannot allocate a context of %d cells (try a smaller --context or fewer --gpu-layers)", options.Cells))
	}
	memory := C.llama_get_memory(context)
	if memory == nil {
		C.llama_free(context)
		states.close()
		return nil, fmt.Errorf("the architecture %q has no KV cache, so it cannot generate text", m.Architecture())
	}
	c := &Context{
		Cells:     int(C.llama_n_ctx(context)),
		Sequences: int(C.llama_n_seq_max(context)) / owners,
		BatchRows: int(C.llama_n_batch(context)),
		context:   context,
		memory:    memory,
		aborted:   (*C.bool)(C.calloc(1, C.sizeof_bool)),
		vocabSize: int(C.llama_vocab_n_tokens(m.vocab)),
		owners:    owners,
		hidden:    states,
	}
	c.batch = C.llama_batch_init(C.int32_t(c.BatchRows), 0, C.int32_t(sequences))
	C.sb_watch_flag(context, c.aborted)
	return c, nil
}

// Close frees the context.
func (c *Context) Close() {
	C.llama_free(c.context)
	c.hidden.close()
	C.llama_batch_free(c.batch)
	C.free(unsafe.Pointer(c.aborted))
}

// Abort makes the running Decode, and every later one, fail early. A GPU finishes its batch first.
func (c *Context) Abort() { C.sb_raise_flag(c.aborted) }

// Decode computes rows. After an error, the sequences in rows hold an unknown part of them.
func (c *Context) Decode(rows []kvcache.Row) error {
	n := len(rows)
	if n > c.BatchRows {
		return fmt.Errorf("a batch of %d rows exceeds the limit of %d", n, c.BatchRows)
	}
	tokens, positions := unsafe.Slice(c.batch.token, n), unsafe.Slice(c.batch.pos, n)
	counts, sequences := unsafe.Slice(c.batch.n_seq_id, n), unsafe.Slice(c.batch.seq_id, n)
	wanted := unsafe.Slice(c.batch.logits, n)
	for i, row := range rows {
		if len(row.Sequences) < 1 || len(row.Sequences) > c.Sequences {
			return fmt.Errorf("a row belongs to %d sequences, not 1 to %d", len(row.Sequences), c.Sequences)
		}
		tokens[i], positions[i] = C.llama_token(row.Token), C.llama_pos(row.Position)
		counts[i] = C.int32_t(len(row.Sequences) * c.owners)
		ids := unsafe.Slice(sequences[i], counts[i])
		for j := range ids {
			ids[j] = C.llama_seq_id(row.Sequences[j/c.owners]*c.owners + j%c.owners)
		}
		wanted[i] = 0
		if row.Logits {
			wanted[i] = 1
		}
	}
	c.batch.n_tokens = C.int32_t(n)
	var code C.int32_t
	compute(func() {
		code = C.sb_decode(c.context, c.batch)
		C.llama_synchronize(c.context) // a GPU returns before it has finished
	})
	if code != 0 {
		return explain(fmt.Sprintf("llama_decode failed with code %d", code))
	}
	return cmp.Or(c.checkWindows(rows), c.hidden.collect(rows))
}

// checkWindows fails if paired sequences have lost cells all the same, as they might in another build.
func (c *Context) checkWindows(rows []kvcache.Row) error {
	for i := 0; i < len(rows) && c.owners > 1; i++ {
		if rows[i].Logits && C.llama_memory_seq_pos_min(c.memory, c.sequence(rows[i].Sequences[0])) != 0 {
			return errors.New("this build of llama.cpp overwrites cells behind the sliding window, which a fork may need; use --no-reuse")
		}
	}
	return nil
}

// Logits returns those of a row that asked for them in the last Decode. The
// next Decode overwrites them.
func (c *Context) Logits(row int) []float32 {
	logits := C.llama_get_logits_ith(c.context, C.int32_t(row))
	return unsafe.Slice((*float32)(logits), c.vocabSize)
}

// Share implements [kvcache.Memory].
func (c *Context) Share(from, to, length int) {
	for owner := range C.llama_seq_id(c.owners) {
		C.llama_memory_seq_cp(c.memory, c.sequence(from), c.sequence(to)+owner, 0, C.llama_pos(length))
	}
}

// Truncate implements [kvcache.Memory].
func (c *Context) Truncate(sequence, length int) {
	for owner := range C.llama_seq_id(c.owners) {
		C.llama_memory_seq_rm(c.memory, c.sequence(sequence)+owner, C.llama_pos(length), -1)
	}
}

// sequence returns llama.cpp's first id for one of ours. It turns what would be an abort,
// or "every sequence", into a panic with a Go stack.
func (c *Context) sequence(id int) C.llama_seq_id {
	if id < 0 || id >= c.Sequences {
		panic(fmt.Sprintf("llamacpp: no sequence %d", id))
	}
	return C.llama_seq_id(id * c.owners)
}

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
