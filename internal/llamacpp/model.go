package llamacpp

// #include "guard.h"
import "C"

import (
	"fmt"
	"math"
	"strings"
	"unsafe"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
)

// A Model is a GGUF's weights and vocabulary. It is safe for concurrent use.
type Model struct {
	Warnings []string // as from [TokenizerWarnings]

	model *C.struct_llama_model
	vocab *C.struct_llama_vocab
}

// ModelOptions says where a model's weights go.
type ModelOptions struct {
	GPULayers int  // layers to offload; negative for all
	Unmapped  bool // read the file instead of mapping it
	NoRepack  bool // keep weights out of the CPU backend's own layouts
	// Kernels is one of [kernels.Names], which then takes the place of any GPU. Otherwise it is "" or [kernels.Off].
	Kernels string
}

// CannotLoad starts the error for a file that llama.cpp refuses.
const CannotLoad = "llama.cpp cannot load "

// LoadModel loads the GGUF at path, if it passes [CheckGGUF]. It supplies the pre-tokenizer that early conversions of Llama 3 lack.
func LoadModel(path string, options ModelOptions) (*Model, error) {
	if err := CheckLibrary(); err != nil {
		return nil, err
	}
	filler, warnings, err := checkPreTokenizer(path)
	if err != nil {
		return nil, err
	}
	initialize()
	params := C.llama_model_default_params()
	if filler != "" {
		params.kv_overrides = C.sb_override_text(cText(preTokenizerKey), cText(filler))
		defer C.free(unsafe.Pointer(params.kv_overrides))
	}
	if options.GPULayers >= 0 {
		params.n_gpu_layers = C.int32_t(min(options.GPULayers, math.MaxInt32))
	}
	params.use_extra_bufts = C.bool(!options.NoRepack)
	if options.Unmapped {
		C.sb_unmap(&params) //nolint:gocritic // it faults the comparison that cgo writes here
	}
	if options.Kernels != "" && options.Kernels != kernels.Off {
		params.devices, params.n_gpu_layers = (*C.ggml_backend_dev_t)(kernels.Devices(options.Kernels)), math.MaxInt32
		if options.Unmapped {
			// llama.cpp offers a device no embedding, and would load a tied one twice.
			overrides := (*[2]C.struct_llama_model_tensor_buft_override)(C.calloc(2, C.sizeof_struct_llama_model_tensor_buft_override))
			defer C.free(unsafe.Pointer(overrides))
			overrides[0].pattern, overrides[0].buft = C.CString(`^token_embd\.weight$`), C.ggml_backend_buffer_type_t(kernels.Panels(options.Kernels))
			defer C.free(unsafe.Pointer(overrides[0].pattern))
			params.tensor_buft_overrides = &overrides[0]
		}
	}
	model := C.sb_load_model(cText(path), params)
	if model == nil {
		return nil, explain(CannotLoad + path)
	}
	m := &Model{warnings, model, C.llama_model_get_vocab(model)}
	if C.llama_vocab_type(m.vocab) == C.LLAMA_VOCAB_TYPE_NONE { // every use of it would abort
		m.Close()
		return nil, fmt.Errorf("%s has no tokenizer", path)
	}
	return m, nil
}

// Close frees the model. Its contexts must be closed first.
func (m *Model) Close() { C.llama_model_free(m.model) }

// Architecture is the GGUF's general.architecture.
func (m *Model) Architecture() string { return m.metadata(architectureKey) }

// metadata returns the start of a key's value as text, or "" if the GGUF lacks the key.
func (m *Model) metadata(key string) string {
	var value [128]C.char
	C.llama_model_meta_val_str(m.model, cText(key), &value[0], C.size_t(len(value)))
	return C.GoString(&value[0])
}

// TrainedLength is the number of positions that the model was trained on.
// llama.cpp decodes past it without complaint.
func (m *Model) TrainedLength() int { return int(C.llama_model_n_ctx_train(m.model)) }

// A Kind says how a model remembers the tokens so far.
type Kind string

// The kinds. A model of several is the first that applies.
const (
	Diffusion     Kind = "diffusion" // it writes no token after another
	Encoder       Kind = "encoder"
	Hybrid        Kind = "hybrid"         // some layers are recurrent
	Recurrent     Kind = "recurrent"      // one state for a whole sequence
	SlidingWindow Kind = "sliding-window" // some layers attend only to the latest cells
	Attention     Kind = "attention"      // a cell for every token
)

// HasStates reports whether a sequence can be forked only at its end.
func (k Kind) HasStates() bool { return k == Hybrid || k == Recurrent }

// Kind returns the model's kind.
func (m *Model) Kind() Kind {
	switch {
	case bool(C.llama_model_is_diffusion(m.model)):
		return Diffusion
	case bool(C.llama_model_has_encoder(m.model)):
		return Encoder
	case bool(C.llama_model_is_hybrid(m.model)):
		return Hybrid
	case bool(C.llama_model_is_recurrent(m.model)):
		return Recurrent
	case C.llama_model_n_swa(m.model) > 0:
		return SlidingWindow
	}
	return Attention
}

// Tokenize tokenizes plain text: it adds no BOS and reads no control token.
// A SentencePiece vocabulary puts a space before the text, as SentencePiece does.
func (m *Model) Tokenize(text string) ([]int32, error) {
	if text = strings.ToValidUTF8(text, "\uFFFD"); text == "" {
		return nil, nil
	}
	if len(text) > math.MaxInt32/8 {
		return nil, fmt.Errorf("cannot tokenize %d bytes at once", len(text))
	}
	return filled(len(text)+1, "cannot tokenize the text", func(tokens *int32, room C.int32_t) C.int32_t {
		bytes := (*C.char)(unsafe.Pointer(unsafe.StringData(text)))
		return C.sb_tokenize(m.vocab, bytes, C.int32_t(len(text)), (*C.llama_token)(tokens), room)
	})
}

// Vocabulary lists the tokens by id.
func (m *Model) Vocabulary() ([]backend.Entry, error) {
	tokens := make([]backend.Entry, C.llama_vocab_n_tokens(m.vocab))
	for i := range tokens {
		id := C.llama_token(i)
		text, err := filled(32, "cannot read the vocabulary", func(piece *byte, room C.int32_t) C.int32_t {
			return C.sb_piece(m.vocab, id, (*C.char)(unsafe.Pointer(piece)), room)
		})
		if err != nil {
			return nil, err
		}
		control := C.llama_vocab_get_attr(m.vocab, id)&(C.LLAMA_TOKEN_ATTR_CONTROL|C.LLAMA_TOKEN_ATTR_UNKNOWN) != 0
		tokens[i] = backend.Entry{Text: string(text), Control: control, Ends: bool(C.llama_vocab_is_eog(m.vocab, id))}
	}
	return tokens, nil
}

// BOS returns the token that must open every prompt, or -1 if the model wants none.
func (m *Model) BOS() int32 {
	if !C.llama_vocab_get_add_bos(m.vocab) {
		return -1
	}
	return int32(C.llama_vocab_bos(m.vocab))
}

// filled calls a C function that fills a buffer and returns the length used, or
// minus the length needed.
func filled[T any](guess int, failure string, fill func(*T, C.int32_t) C.int32_t) ([]T, error) {
	buffer := make([]T, guess)
	switch n := fill(&buffer[0], C.int32_t(guess)); {
	case n == C.SB_THREW:
		return nil, explain(failure)
	case n < 0:
		return filled(int(-n), failure, fill)
	default:
		return buffer[:n], nil
	}
}
