package llama

import (
	"cmp"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
)

const (
	defaultContext = 4096
	maxContext     = 1 << 20
)

var kvTypes = map[string]llamacpp.TensorType{"f16": llamacpp.F16, "q8_0": llamacpp.Q8_0}

// Options configures a model. The zero value gives the defaults.
type Options struct {
	Context   int  // cells in the KV cache, shared by all requests; 0 for 4,096
	Threads   int  // 0 for one on each physical core that the process may use
	GPULayers *int // layers to put on the GPU; nil or negative for all
	NoReuse   bool // share nothing between rollouts or requests: the baseline, and slow

	// Kernels chooses the code that computes on a CPU: "auto", the default, for the best of stepbeam's
	// that the CPU runs, or one of them by name, or "llama" for llama.cpp's own. Beside a GPU it is "llama".
	Kernels string

	KVType    string    // of the cache's numbers: "f16", the default, or "q8_0", which takes about half the memory
	Judge     bool      // it will mostly score, in large batches, for which a CPU attends faster in another way
	Snapshots Snapshots // unused with NoReuse or Deterministic, and unless [Info].Memory is "attention"

	// States makes the model give hidden states, as a trained verifier needs. Its siblings give none.
	States bool

	// NoRepack keeps llama.cpp's own kernels from copying weights into a faster layout, so that they stay in the mapped file.
	NoRepack bool

	// Deterministic makes results independent of other work, earlier or concurrent. The process's
	// deterministic models then serve one Solve of package search at a time, or one call outside any.
	Deterministic bool
}

// Check reports the options that [Open] would refuse.
func (o Options) Check() error {
	switch _, known := kvTypes[o.KVType]; {
	case !known && o.KVType != "":
		return badinput.Option("kv-type", "must be f16 or q8_0, not %q", o.KVType)
	case o.Context < 0 || o.Context > maxContext:
		return badinput.Option("context", "must be from 1 to %d, not %d", maxContext, o.Context)
	case o.Threads < 0 || o.Threads > llamacpp.MaxThreads:
		return badinput.Option("threads", "must be from 1 to %d, or 0 for one on each core, not %d", llamacpp.MaxThreads, o.Threads)
	}
	if _, err := ChooseKernels(o.Kernels); err != nil {
		return badinput.Blame("kernels", err)
	}
	return o.Snapshots.check()
}

// Info says how a model runs, for the record of an experiment.
type Info struct {
	Context        int    `json:"context"`
	Threads        int    `json:"threads"`
	GPULayers      int    `json:"gpu_layers"` // -1 for all, 0 where there is no GPU
	FlashAttention bool   `json:"flash_attention"`
	KVType         string `json:"kv_type"`
	Kernels        string `json:"kernels"` // such as "avx2", or "llama"
	// Memory is "attention", "sliding-window", "hybrid" or "recurrent". The last two reuse less.
	Memory string `json:"memory"`
}

// resolve returns what the options come to for a model on this machine.
func (o Options) resolve(shape llamacpp.Shape) Info {
	info := Info{Context: cmp.Or(o.Context, defaultContext), Threads: cmp.Or(o.Threads, llamacpp.DefaultThreads())}
	if hasGPU() {
		info.GPULayers = -1
		if o.GPULayers != nil {
			info.GPULayers = max(-1, *o.GPULayers)
		}
	}
	info.Kernels, _ = ChooseKernels(o.Kernels) // Check has seen to the error
	// Our attention takes the place of flash attention. On a CPU llama.cpp's is slower for batches under 64 rows, as
	// a generator's are. In a judge's it skips the cells of other questions. A quantized cache cannot be read without it.
	info.KVType = cmp.Or(o.KVType, "f16")
	info.FlashAttention = shape.HasOurAttention(info.Kernels) || o.Judge || info.GPULayers != 0 || info.KVType != "f16"
	return info
}
