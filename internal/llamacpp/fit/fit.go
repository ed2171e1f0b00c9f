// Package fit chooses a context size and a number of GPU layers from the free
// memory, before a model is loaded.
//
// What it chooses leaves room to spare. What it refuses would certainly not run.
// In between it warns.
package fit

import (
	"iter"
	"slices"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/kvcache"
)

// UsualContext is chosen where memory allows, unless a request asks for more. See also [AmpleContext].
const UsualContext = 4096

// automaticContexts are few and far apart, so that the choice seldom changes from
// one start to the next. The last is the least that the built-in prompts need.
var automaticContexts = []int{UsualContext, 3072, leastUsefulContext}

const leastUsefulContext = 2048

// Bytes for each number in a KV cache, by the cache's type.
const (
	F16  Bytes = 2
	Q8_0 Bytes = 34.0 / 32
)

// A Request is a model and how it is to run.
type Request struct {
	Shape    llamacpp.Shape
	Contexts int   // over these weights: 1, or 2 where they also judge
	KVType   Bytes // [F16] or [Q8_0]
	// Whether flash attention is on when any layer is on a GPU, and when none is.
	FlashOnGPU, FlashOnCPU bool

	MostContext int // the largest to choose, if that is more than the usual

	// The user's own choices, which are never changed.
	Context   int  // 0 to have it chosen
	GPULayers *int // nil to have it chosen; negative for all
}

// A Plan is how a model fits.
type Plan struct {
	Context   int
	GPULayers int    // as llama.cpp counts them, the output being one; -1 for all, 0 where there is no GPU
	Note      string // one line on what was reduced or is tight, or ""
	Left      Memory // for a second model

	OnGPUs kvcache.Size // of each cache if the whole model is on discrete GPUs, and otherwise zero
}

// Choose plans a request. It puts as many layers as fit on the GPUs, and then takes
// the largest context that fits. Its error, which is bad input, says what would help.
// Memory that firmware sets aside for an integrated GPU is charged to the host, so it may choose fewer layers than would fit.
func Choose(r Request, free Memory) (Plan, error) {
	chosen, ok := r.choose(free)
	if !ok {
		return Plan{}, r.refusal(free)
	}
	plan := Plan{Context: chosen.context, GPULayers: chosen.gpuLayers, Note: r.note(chosen, free), Left: chosen.leaves(free)}
	switch {
	case len(free.GPUs) == 0:
	case r.GPULayers != nil:
		plan.GPULayers = max(-1, *r.GPULayers)
	case chosen.gpuLayers == r.allLayers():
		plan.GPULayers = -1
	}
	if chosen.gpuLayers == r.allLayers() && !free.Integrated {
		plan.OnGPUs = kvcache.Size{Cells: chosen.context, Sequences: r.sequences(chosen.context)}
	}
	return plan, nil
}

func (r Request) sequences(context int) int {
	if slices.ContainsFunc(r.Shape.Layers, func(l llamacpp.Layer) bool { return l.State > 0 }) {
		return llamacpp.States(context)
	}
	return llamacpp.MaxSequences
}

func (r Request) choose(free Memory) (placement, bool) {
	for p := range r.placements(r.contexts(), free) {
		if p.roomyOnGPUs(free) && p.roomyOnHost(free) {
			return p, true
		}
	}
	// A host that is short only runs slowly, but a GPU that is short fails.
	for _, onGPUs := range []func(placement, Memory) bool{placement.roomyOnGPUs, placement.runsOnGPUs} {
		for p := range r.placements(r.leastContext(), free) {
			if onGPUs(p, free) && p.runsOnHost(free) {
				return p, true
			}
		}
	}
	return placement{}, false
}

// placements yields those that the request allows, the best first.
func (r Request) placements(contexts []int, free Memory) iter.Seq[placement] {
	most, fewest := r.allLayers(), 0
	switch {
	case len(free.GPUs) == 0:
		most = 0
	case r.GPULayers != nil:
		if *r.GPULayers >= 0 {
			most = min(most, *r.GPULayers)
		}
		fewest = most
	}
	return func(yield func(placement) bool) {
		for layers := most; layers >= fewest; layers-- {
			for _, context := range contexts {
				if !yield(r.place(context, layers, free)) {
					return
				}
			}
		}
	}
}

func (r Request) contexts() []int {
	if r.Context != 0 {
		return []int{r.Context}
	}
	var larger []int
	for context := r.MostContext; context > UsualContext; context /= 2 {
		larger = append(larger, context)
	}
	return append(larger, automaticContexts...)
}

func (r Request) leastContext() []int {
	contexts := r.contexts()
	return contexts[len(contexts)-1:]
}

// allLayers counts the output as a layer, as llama.cpp does.
func (r Request) allLayers() int { return len(r.Shape.Layers) + 1 }

// ampleContexts let a GPU fill its batches with many questions. They end where those are full,
// and since each row of a batch attends over all the cells in use, whichever question has them.
var ampleContexts = []int{4 * UsualContext, 2 * UsualContext}

// AmpleContext returns a context above the usual at which all the models lie whole on discrete
// GPUs with room to spare, or 0 if there is none. It ignores the requests' own contexts.
func AmpleContext(requests []Request, free Memory) int {
	if len(free.GPUs) == 0 || free.Integrated {
		return 0
	}
	for _, context := range ampleContexts {
		if wholeOnGPUs(requests, context, free) {
			return context
		}
	}
	return 0
}

func wholeOnGPUs(requests []Request, context int, free Memory) bool {
	for _, r := range requests {
		p := r.place(context, r.allLayers(), free)
		if r.GPULayers != nil && *r.GPULayers >= 0 && *r.GPULayers < r.allLayers() || !p.roomyOnGPUs(free) || !p.roomyOnHost(free) {
			return false
		}
		free = p.leaves(free)
	}
	return true
}
