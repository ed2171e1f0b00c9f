package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/fit"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/kvcache"
	"github.com/stepbeam/stepbeam/models"
)

const (
	defaultModel   = "smollm2-1.7b"
	maxSnapshotGiB = 1 << 20
)

// modelFlags say which model runs, and how.
type modelFlags struct {
	name, kvType, kernels                    string
	context, threads, gpuLayers, snapshotGiB int
	noReuse, deterministic                   bool
	mostContext                              int          // where context is 0; 0 for the usual
	sameOnEveryNode                          bool         // a context that is chosen must not grow with the GPU
	onGPUs                                   kvcache.Size // the generator's, once it is placed
	given                                    func(flag string) bool
	pool                                     *modelPool // nil unless several sessions share their models
}

func (f *modelFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.given = flags.Changed
	flags.StringVar(&f.name, "model", defaultModel, "a short name, hf:OWNER/REPO[:QUANT], ollama:NAME[:TAG], a GGUF file or a folder of safetensors")
	flags.IntVar(&f.context, "context", 0, "cells in the generator's KV cache, and in the judge's (default 4096; less where memory is short, and up to 16384 on a GPU)")
	flags.StringVar(&f.kvType, "kv-type", "f16", "the KV caches' numbers: f16, or q8_0 for about half the memory")
	flags.StringVar(&f.kernels, "kernels", kernels.Auto, "the code that computes on a CPU: auto, avx512-vnni, avx-vnni, avx2, or llama for llama.cpp's own")
	flags.IntVar(&f.threads, "threads", 0, "CPU threads (default: one on each physical core)")
	flags.IntVar(&f.gpuLayers, "gpu-layers", 0, "layers to put on the GPU; -1 for all (default: as many as fit)")
	flags.IntVar(&f.snapshotGiB, "snapshots", 8, "keep up to this many `GiB` of computed examples on disk; 0 for none")
	flags.BoolVar(&f.noReuse, "no-reuse", false, "share nothing in the KV cache: the baseline, and slow")
	flags.BoolVar(&f.deterministic, "deterministic", false, "give a question the same chains in every run on this machine: one at a time, and without snapshots")
}

func (f *modelFlags) check() error {
	if f.snapshotGiB < 0 || f.snapshotGiB > maxSnapshotGiB {
		return badinput.Errorf("--snapshots must be from 0 to %d GiB, not %d", maxSnapshotGiB, f.snapshotGiB)
	}
	return f.options().Check()
}

// options are the user's own. Those left unset are for place to choose.
func (f *modelFlags) options() llama.Options {
	options := llama.Options{Context: f.context, Threads: f.threads, Kernels: f.kernels, KVType: f.kvType, NoReuse: f.noReuse, Deterministic: f.deterministic}
	if f.given("gpu-layers") {
		options.GPULayers = &f.gpuLayers
	}
	return options
}

// chosenKernels follows check.
func (f *modelFlags) chosenKernels() string {
	chosen, _ := llama.ChooseKernels(f.kernels)
	return chosen
}

// A localModel is a GGUF, with the options under which it fits.
type localModel struct {
	models.Model
	options llama.Options
	onGPUs  kvcache.Size // as in [fit.Plan]
	store   *models.Store
}

func (m localModel) open() (*llama.Model, error) { return llama.Open(m.Path, m.options) }

// place fits models, each with a number of caches, into the free memory, and
// then makes sure that they do not crash llama.cpp. All get the first one's context.
func (f *modelFlags) place(ctx context.Context, caches int, all ...*localModel) (err error) {
	if f.pool != nil {
		err = f.pool.place(ctx, f, caches, all)
	} else {
		err = f.placeAfresh(ctx, caches, all)
	}
	f.onGPUs = all[0].onGPUs
	return err
}

func (f *modelFlags) request(shape llamacpp.Shape, set string, caches int) fit.Request {
	r := fit.Request{
		Shape: shape.Under(set), Contexts: caches, KVType: fit.F16, FlashOnGPU: true, FlashOnCPU: shape.HasOurAttention(set),
		MostContext: f.mostContext, GPULayers: f.options().GPULayers,
	}
	if f.kvType == "q8_0" {
		r.KVType, r.FlashOnCPU = fit.Q8_0, true
	}
	return r
}

// plan also returns the kernels. Ours need all the weights in memory, where llama.cpp's can often read them from the file.
func (f *modelFlags) plan(shape llamacpp.Shape, caches, cells int, free fit.Memory) (fit.Plan, string, error) {
	under := func(set string) (fit.Plan, error) {
		request := f.request(shape, set, caches)
		request.Context = cells
		return fit.Choose(request, free)
	}
	set := f.chosenKernels()
	plan, err := under(set)
	if err == nil {
		return plan, set, nil
	}
	plan, offErr := under(kernels.Off)
	switch {
	case offErr != nil:
		return plan, "", offErr
	case f.kernels == set:
		return plan, "", fmt.Errorf("%w; --kernels llama would read the weights from their file", err)
	}
	plan.Note = strings.TrimSuffix("using llama.cpp's kernels, which can read the weights from their file; "+plan.Note, "; ")
	return plan, kernels.Off, nil
}

// settledContext is the user's, or else an ample one where GPUs have the room, or else 0.
func (f *modelFlags) settledContext(shapes []llamacpp.Shape, free fit.Memory) int {
	if f.context != 0 || f.mostContext != 0 || f.sameOnEveryNode || f.deterministic {
		return f.context
	}
	// There is always room for a judge's cache, so that a baseline gets the same context as a search.
	var requests []fit.Request
	for _, shape := range shapes {
		requests = append(requests, f.request(shape, f.chosenKernels(), 2/len(shapes)))
	}
	return fit.AmpleContext(requests, free)
}

func (f *modelFlags) placeAfresh(ctx context.Context, caches int, all []*localModel) error {
	var shapes []llamacpp.Shape
	for _, m := range all {
		shape, err := llamacpp.ReadShape(m.Path)
		if err != nil {
			return badinput.Errorf("%w", err)
		}
		shapes = append(shapes, shape)
	}
	free := fit.FreeMemory()
	cells := f.settledContext(shapes, free)
	for i, m := range all {
		m.options = f.options()
		plan, set, err := f.plan(shapes[i], caches, cells, free)
		if err != nil {
			return badinput.Errorf("%s: %w", m.Name, err)
		}
		if plan.Note != "" {
			note("%s: %s", m.Name, plan.Note)
		}
		free, cells, m.options.Kernels = plan.Left, plan.Context, set
		m.options.Context, m.options.GPULayers, m.onGPUs = plan.Context, &plan.GPULayers, plan.OnGPUs
		if dir := m.store.Dir(); dir != "" && f.snapshotGiB > 0 {
			m.options.Snapshots = llama.Snapshots{Dir: filepath.Join(dir, "snapshots"), ModelSHA256: m.SHA256, MaxBytes: int64(f.snapshotGiB) << 30}
		}
		if err := tryOnce(ctx, m.store, m.Model, trial{kernels: set}); err != nil {
			return err
		}
	}
	return nil
}
