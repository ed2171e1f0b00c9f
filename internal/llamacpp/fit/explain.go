package fit

import (
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

func (r Request) note(p placement, free Memory) string {
	var reduced, notes []string
	if most := r.contexts()[0]; p.context < most {
		reduced = append(reduced, fmt.Sprintf("--context %d instead of %d", p.context, most))
	}
	if r.GPULayers == nil && len(free.GPUs) > 0 && p.gpuLayers < r.allLayers() {
		reduced = append(reduced, fmt.Sprintf("--gpu-layers %d instead of all %d", p.gpuLayers, r.allLayers()))
	}
	if reduced != nil {
		notes = append(notes, fmt.Sprintf("using %s to fit the free memory (%v)", strings.Join(reduced, " and "), free))
	}
	if i := p.shortGPU(free, gpuReserve); i >= 0 {
		notes = append(notes, fmt.Sprintf("%s may run out of memory: the model needs about %v of the %v free", gpuName(i, free), p.gpus[i], free.GPUs[i]))
	}
	switch needed := p.onHost() + hostReserve; {
	case p.resident+p.scratch <= free.Host && p.onHost() > free.Host:
		notes = append(notes, fmt.Sprintf("%v of the weights do not fit in RAM and will be read from disk again and again, which is slow; a smaller quantization helps", p.onHost()-free.Host))
	case needed > free.Host:
		notes = append(notes, fmt.Sprintf("RAM may run out: the model needs up to %v, and %v is free", needed, free.Host))
	}
	return strings.Join(notes, "; ")
}

// refusal describes the placement that comes nearest to running.
func (r Request) refusal(free Memory) error {
	var nearest placement
	for nearest = range r.placements(r.leastContext(), free) {
		if nearest.runsOnGPUs(free) {
			break
		}
	}
	where, needed, available := "RAM", nearest.resident, free.Host+free.Swap
	if i := nearest.shortGPU(free, 0); i >= 0 {
		where, needed, available = "memory on "+gpuName(i, free), nearest.gpus[i], free.GPUs[i]
	}
	settings := fmt.Sprintf("--context %d", nearest.context)
	if len(free.GPUs) > 0 {
		settings += fmt.Sprintf(" and --gpu-layers %d", nearest.gpuLayers)
	}
	return badinput.Errorf("the model does not fit: with %s it needs %v of %s, which is %v more than the %v free; try %s",
		settings, needed, where, needed-available, available, strings.Join(r.remedies(nearest.context, free), ", or "))
}

// remedies names only the flags that would, each by itself, let the model run.
func (r Request) remedies(context int, free Memory) []string {
	var remedies []string
	if smaller, ok := r.largestContextUnder(context, free); ok {
		remedy := fmt.Sprintf("--context %d", smaller)
		if smaller < leastUsefulContext {
			remedy += " (too small for most built-in prompts)"
		}
		remedies = append(remedies, remedy)
	}
	anyLayers := r
	anyLayers.GPULayers = nil
	if p, ok := anyLayers.choose(free); ok {
		remedies = append(remedies, fmt.Sprintf("--gpu-layers %d", p.gpuLayers))
	}
	quantized := r
	quantized.KVType, quantized.FlashOnGPU, quantized.FlashOnCPU = Q8_0, true, true // a quantized cache needs flash attention
	if _, ok := quantized.choose(free); ok && r.KVType > Q8_0 {
		remedies = append(remedies, "--kv-type q8_0")
	}
	return append(remedies, "a smaller quantization or model")
}

// largestContextUnder tries the automatic sizes, and then halves the last of them.
func (r Request) largestContextUnder(limit int, free Memory) (int, bool) {
	if r.Context = 0; limit > leastUsefulContext {
		if p, ok := r.choose(free); ok && p.context < limit {
			return p.context, true
		}
	}
	for r.Context = leastUsefulContext / 2; r.Context >= cellGranule; r.Context /= 2 {
		if _, ok := r.choose(free); ok {
			return r.Context, true
		}
	}
	return 0, false
}

func gpuName(index int, free Memory) string {
	if len(free.GPUs) == 1 {
		return "the GPU"
	}
	return fmt.Sprintf("GPU %d", index)
}
