package session

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/fit"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/kvcache"
	"github.com/stepbeam/stepbeam/models"
)

// engineOptions are the user's own. Those left unset are for place to choose.
func (o *Options) engineOptions() llama.Options {
	options := llama.Options{Context: o.Context, Threads: o.Threads, Kernels: o.Kernels, KVType: o.KVType, NoReuse: o.NoReuse, Deterministic: o.Deterministic, States: o.needsStates()}
	if o.Given("gpu-layers") {
		options.GPULayers = new(o.GPULayers)
	}
	return options
}

// ChosenKernels returns the set that --kernels comes to, once the options are checked.
func (o *Options) ChosenKernels() string {
	chosen, _ := llama.ChooseKernels(o.Kernels)
	return chosen
}

// A Model is a GGUF, with the options under which it fits.
type Model struct {
	models.Model
	Options llama.Options
	Store   *models.Store
	onGPUs  kvcache.Size // as in [fit.Plan]
}

// OpenStore returns the command's store.
func OpenStore() (*models.Store, error) {
	options := models.OptionsFromEnv()
	options.Dir, options.Progress = install.StoreDir(), os.Stderr
	return models.Open(options)
}

// Pull returns a model's file, fetched if need be. It must be placed before it is opened.
func Pull(ctx context.Context, name string) (Model, error) {
	store, err := OpenStore()
	if err != nil {
		return Model{}, err
	}
	model, err := store.Pull(ctx, name)
	return Model{Model: model, Store: store}, err
}

func (m Model) open() (*llama.Model, error) { return llama.Open(m.Path, m.Options) }

func (o *Options) request(shape llamacpp.Shape, set string, caches int) fit.Request {
	r := fit.Request{
		Shape: shape.Under(set), Contexts: caches, KVType: fit.F16, FlashOnGPU: true, FlashOnCPU: shape.HasOurAttention(set),
		MostContext: o.MostContext, GPULayers: o.engineOptions().GPULayers,
	}
	if o.KVType == "q8_0" {
		r.KVType, r.FlashOnCPU = fit.Q8_0, true
	}
	return r
}

// plan also returns the kernels. Ours need all the weights in memory, where llama.cpp's can often read them from the file.
func (o *Options) plan(shape llamacpp.Shape, caches, cells int, free fit.Memory) (fit.Plan, string, error) {
	under := func(set string) (fit.Plan, error) {
		request := o.request(shape, set, caches)
		request.Context = cells
		return fit.Choose(request, free)
	}
	set := o.ChosenKernels()
	plan, err := under(set)
	if err == nil {
		return plan, set, nil
	}
	plan, offErr := under(kernels.Off)
	switch {
	case offErr != nil:
		return plan, "", offErr
	case o.Kernels == set:
		return plan, "", fmt.Errorf("%w; --kernels llama would read the weights from their file", err)
	}
	plan.Note = strings.TrimSuffix("using llama.cpp's kernels, which can read the weights from their file; "+plan.Note, "; ")
	return plan, kernels.Off, nil
}

// contextToAskFor is the user's, or else an ample one where GPUs have the room, or else 0.
func (o *Options) contextToAskFor(shapes []llamacpp.Shape, free fit.Memory) int {
	if o.Context != 0 || o.MostContext != 0 || !o.Shard.IsZero() || o.Deterministic {
		return o.Context
	}
	// There is always room for a judge's cache, so that a baseline gets the same context as a search.
	var requests []fit.Request
	for _, shape := range shapes {
		requests = append(requests, o.request(shape, o.ChosenKernels(), 2/len(shapes)))
	}
	return fit.AmpleContext(requests, free)
}

// placeAfresh gives all the models the first one's context.
func (o *Options) placeAfresh(ctx context.Context, caches int, all []*Model) error {
	namedBy := []string{"model", "judge-model"}
	var shapes []llamacpp.Shape
	for i, m := range all {
		shape, err := llamacpp.ReadShape(m.Path)
		if err != nil {
			return badinput.Blame(namedBy[i], badinput.Errorf("%w", err))
		}
		shapes = append(shapes, shape)
	}
	free := fit.FreeMemory()
	cells := o.contextToAskFor(shapes, free)
	for i, m := range all {
		m.Options = o.engineOptions()
		plan, set, err := o.plan(shapes[i], caches, cells, free)
		if err != nil {
			return badinput.Blame("context", badinput.Errorf("%s: %w", m.Name, err))
		}
		if plan.Note != "" {
			log.Printf("%s: %s", m.Name, plan.Note)
		}
		free, cells, m.Options.Kernels = plan.Left, plan.Context, set
		m.Options.Context, m.Options.GPULayers, m.onGPUs = plan.Context, &plan.GPULayers, plan.OnGPUs
		if dir := m.Store.Dir(); dir != "" && o.SnapshotGiB > 0 {
			m.Options.Snapshots = llama.Snapshots{Dir: filepath.Join(dir, "snapshots"), ModelSHA256: m.SHA256, MaxBytes: int64(o.SnapshotGiB) << 30}
		}
		if err := m.TryOnce(ctx, Trial{Kernels: set}); err != nil {
			return badinput.Blame(namedBy[i], err)
		}
	}
	return nil
}
