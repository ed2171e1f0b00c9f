// Package llama opens a GGUF file as an [engine.Model], through llama.cpp.
//
// It needs cgo and llama.cpp's headers and libraries. In a checkout of
// stepbeam, "make env" provides them and prints the variables that find them.
package llama

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/kvcache"
)

// DefaultContext is the number of cells in a KV cache unless [Options] says otherwise.
const DefaultContext = 4096

const (
	maxContext = 1 << 20
	maxThreads = 512 // ggml's own limit
)

// Options configures a model. The zero value gives the defaults.
type Options struct {
	Context   int  // cells in the KV cache, shared by all requests
	Threads   int  // 0 uses every CPU that the process may
	GPULayers *int // layers to put on the GPU; nil or negative for all
	NoReuse   bool // share nothing between rollouts or requests: the baseline, and slow

	Snapshots Snapshots // unused with NoReuse
}

// Check reports the options that [Open] would refuse.
func (o Options) Check() error {
	switch {
	case o.Context < 0 || o.Context > maxContext:
		return badinput.Errorf("--context must be from 1 to %d, not %d", maxContext, o.Context)
	case o.Threads < 0 || o.Threads > maxThreads:
		return badinput.Errorf("--threads must be from 1 to %d, or 0 for all, not %d", maxThreads, o.Threads)
	}
	return o.Snapshots.check()
}

// Info says how a model runs, for the record of an experiment.
type Info struct {
	Context        int  `json:"context"`
	Threads        int  `json:"threads"`
	GPULayers      int  `json:"gpu_layers"` // -1 for all, 0 where there is no GPU
	FlashAttention bool `json:"flash_attention"`
}

// resolve returns what the options come to on this machine.
func (o Options) resolve() Info {
	info := Info{Context: cmp.Or(o.Context, DefaultContext), Threads: cmp.Or(o.Threads, min(runtime.GOMAXPROCS(0), maxThreads))}
	if slices.ContainsFunc(Devices(), func(d Device) bool { return d.GPU }) {
		info.GPULayers = -1
		if o.GPULayers != nil {
			info.GPULayers = max(-1, *o.GPULayers)
		}
	}
	// On a CPU, flash attention is slower for batches under 64 rows, as most of a search's are.
	info.FlashAttention = info.GPULayers != 0
	return info
}

// A Model is one KV cache over a GGUF's weights.
type Model struct {
	engine  *engine.Engine
	weights *weights
	closed  sync.Once
}

// weights are freed with the last model that uses them.
type weights struct {
	*llamacpp.Model
	vocabulary *backend.Vocabulary
	info       Info
	noReuse    bool
	snapshots  Snapshots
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
	if err := llamacpp.CheckGGUF(path); err != nil {
		return nil, err
	}
	w := &weights{info: options.resolve(), noReuse: options.NoReuse, snapshots: options.Snapshots}
	var err error
	if w.Model, err = llamacpp.LoadModel(path, llamacpp.ModelOptions{GPULayers: w.info.GPULayers}); err != nil {
		return nil, err
	}
	w.users.Add(1)
	defer w.release()

	if kind := w.Unforkable(); kind != "" {
		return nil, badinput.Errorf("%s has the %s architecture %q, whose memory cannot be forked at every position as a search needs",
			path, kind, w.Architecture())
	}
	entries, err := w.Vocabulary()
	if err != nil {
		return nil, err
	}
	w.vocabulary = backend.NewVocabulary(entries, w.BOS(), w.Tokenize)
	return w.newModel()
}

// Sample implements [engine.Model].
func (m *Model) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	return m.engine.Sample(ctx, requests)
}

// Score implements [engine.Model].
func (m *Model) Score(ctx context.Context, requests []engine.ScoreRequest) ([]engine.ScoreResult, error) {
	return m.engine.Score(ctx, requests)
}

// Tokenize returns the token ids that the model sees for a prompt, BOS included.
func (m *Model) Tokenize(prompt engine.Prompt) ([]int32, error) { return m.engine.Tokenize(prompt) }

// Info returns what the options came to on this machine.
func (m *Model) Info() Info { return m.weights.info }

// Sibling returns another model over the same weights, with a KV cache of its
// own. A judge should be one, so that it does not attend over the generator's
// cells. Call it before closing m; the two then close in either order.
func (m *Model) Sibling() (*Model, error) { return m.weights.newModel() }

// Close interrupts the calls in flight, frees the model's memory, and waits for
// a snapshot that is being written.
func (m *Model) Close() error {
	err := m.engine.Close()
	m.closed.Do(m.weights.release)
	return err
}

func (w *weights) newModel() (*Model, error) {
	if w.users.Load() == 0 {
		return nil, fmt.Errorf("no sibling: %w", engine.ErrClosed)
	}
	options := llamacpp.ContextOptions{Cells: w.info.Context, Threads: w.info.Threads, FlashAttention: w.info.FlashAttention}
	kv, err := w.NewContext(options)
	if err != nil {
		return nil, err
	}
	w.users.Add(1)
	return &Model{weights: w, engine: engine.New(backend.Backend{
		Context:       kv,
		Vocabulary:    w.vocabulary,
		Snapshots:     w.snapshots.store(kv, w.info.GPULayers, options),
		Capacity:      kvcache.Size{Cells: min(w.info.Context, kv.Cells), Sequences: kv.Sequences},
		BatchRows:     kv.BatchRows,
		TrainedLength: w.TrainedLength(),
		NoReuse:       w.noReuse,
		Turn:          turn,
	})}, nil
}

func (w *weights) release() {
	if w.users.Add(-1) == 0 {
		w.Close()
	}
}
