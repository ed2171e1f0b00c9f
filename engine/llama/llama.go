// Package llama opens a GGUF file as an [engine.Model], through llama.cpp.
//
// It needs cgo and llama.cpp's headers and libraries. In a checkout of
// stepbeam, "make env" provides them and prints the variables that find them.
package llama

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/kvcache"
)

// A Model is one KV cache over a GGUF's weights.
type Model struct {
	*engine.Engine
	weights *weights
	info    Info
	closed  sync.Once
}

// weights are freed with the last model that uses them.
type weights struct {
	*llamacpp.Model
	shape      llamacpp.Shape
	vocabulary *backend.Vocabulary
	options    Options
	users      atomic.Int32
}

// turn makes all models take turns, each with all its threads, instead of fighting for the cores.
var turn = make(backend.Turn, 1)

// Open loads the GGUF at path.
//
// A truncated file, or one of another kind, is an error. But llama.cpp aborts the
// process on some malformed GGUFs, so try a file of unknown origin in a child process first.
func Open(path string, options Options) (*Model, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	shape, err := llamacpp.ReadShape(path)
	if err != nil {
		return nil, err
	}
	// llama.cpp calls it hybrid, but gives it a cache of its own kind, which aborts at a fork that names a length.
	if shape.Architecture == "deepseek4" {
		return nil, badinput.Errorf("%s has the architecture %q, whose compressed cache stepbeam cannot share between branches", path, shape.Architecture)
	}
	info := options.resolve(shape)
	options.Context, options.Threads, options.GPULayers = info.Context, info.Threads, &info.GPULayers // a sibling gets the same
	w := &weights{options: options}
	// Beside a GPU the CPU copies no weights into a layout of its own.
	unmapped := !hasGPU() && !options.NoRepack && shape.Under(info.Kernels).WorthUnmapping()
	if w.Model, err = llamacpp.LoadModel(path, llamacpp.ModelOptions{GPULayers: info.GPULayers, Unmapped: unmapped, NoRepack: options.NoRepack, Kernels: info.Kernels}); err != nil {
		return nil, err
	}
	w.users.Add(1)
	defer w.release()

	if w.Pooling() != llamacpp.NoPooling {
		return nil, badinput.Errorf("%s is a model for embedding or ranking texts (architecture %q), and cannot generate any", path, w.Architecture())
	}
	if kind := w.Kind(); kind == llamacpp.Diffusion || kind == llamacpp.Encoder {
		return nil, badinput.Errorf("%s has the %s architecture %q, which does not continue a text token by token as a search needs",
			path, kind, w.Architecture())
	}
	entries, err := w.Vocabulary()
	if err != nil {
		return nil, err
	}
	w.shape, w.vocabulary = shape, backend.NewVocabulary(entries, w.BOS(), w.Tokenize)
	return w.newModel(options.Judge)
}

// Info returns what the options came to on this machine.
func (m *Model) Info() Info { return m.info }

// Warnings says what the GGUF leaves llama.cpp to guess, at some cost to the results.
func (m *Model) Warnings() []string { return slices.Clone(m.weights.Warnings) }

// Sibling returns another model over the same weights, with a KV cache of its
// own. A judge should be one, so that it does not attend over the generator's
// cells, and it has [Options].Judge set. Call it before closing m; the two then close in either order.
func (m *Model) Sibling() (*Model, error) { return m.weights.newModel(true) }

// Close interrupts the calls in flight, frees the model's memory, and waits for
// a snapshot that is being written.
func (m *Model) Close() error {
	err := m.Engine.Close()
	m.closed.Do(m.weights.release)
	return err
}

func (w *weights) newModel(judge bool) (*Model, error) {
	if w.users.Load() == 0 {
		return nil, fmt.Errorf("no sibling: %w", engine.ErrClosed)
	}
	own := w.options
	own.Judge = judge
	info := own.resolve(w.shape)
	info.Memory = string(w.Kind())
	// llama.cpp saves no cell that is behind a window, and a state cannot give back a preamble's last token.
	if w.Kind() != llamacpp.Attention || own.Deterministic {
		own.Snapshots = Snapshots{}
	}
	options := llamacpp.ContextOptions{
		Cells: info.Context, Threads: info.Threads, FlashAttention: info.FlashAttention, KVType: kvTypes[info.KVType], NoForks: own.NoReuse,
		Hidden: own.States && !judge,
	}
	kv, err := w.NewContext(options)
	if err != nil {
		return nil, err
	}
	var logSum func([]float32) (float32, float64)
	if info.Kernels != kernels.Off {
		logSum = kernels.LogSum(info.Kernels)
	}
	var state func(int) []float32
	if options.Hidden {
		state = kv.State
	}
	w.users.Add(1)
	return &Model{weights: w, info: info, Engine: engine.New(backend.Backend{
		Context:       kv,
		Vocabulary:    w.vocabulary,
		Snapshots:     own.Snapshots.store(kv, info, options),
		LogSum:        logSum,
		State:         state,
		Capacity:      kvcache.Size{Cells: min(info.Context, kv.Cells), Sequences: kv.Sequences},
		BatchRows:     kv.BatchRows,
		Threads:       info.Threads,
		TrainedLength: w.TrainedLength(),
		NoReuse:       own.NoReuse,
		Recurrent:     w.Kind().HasStates(),
		Deterministic: own.Deterministic,
		Turn:          turn,
	})}, nil
}

func (w *weights) release() {
	if w.users.Add(-1) == 0 {
		w.Close()
	}
}
