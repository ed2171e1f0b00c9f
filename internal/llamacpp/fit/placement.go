package fit

import (
	"slices"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
)

// As in llamacpp's contexts.
const batchRows, cellGranule = 512, 256

// Room for what is not counted: on a GPU the driver's pools and kernels, and on the
// host the program itself, its tokenizer and its sandbox.
const gpuReserve, hostReserve = 512 * MiB, 512 * MiB

// A placement is a context size and a number of GPU layers, with the memory that they take.
type placement struct {
	context, gpuLayers int

	gpus     []Bytes
	resident Bytes // of the host, filled at the start: caches, repacked weights, and all that an integrated GPU holds
	scratch  Bytes // of the host, taken only as far as batches reach into it
	mapped   Bytes // weights in the host's page cache, which can be dropped and read again
}

// place follows llama.cpp: the GPUs take the output and then layers from the last
// backwards, and each layer's cache lies with its weights.
func (r Request) place(context, gpuLayers int, free Memory) placement {
	p := placement{context: context, gpuLayers: gpuLayers, gpus: make([]Bytes, len(free.GPUs))}
	cells := Bytes((context + cellGranule - 1) / cellGranule * cellGranule)
	contexts, states := Bytes(r.Contexts), Bytes(llamacpp.States(context))
	firstOnGPU := r.allLayers() - gpuLayers

	var largestOnHost Bytes
	for i, layer := range append(slices.Clip(r.Shape.Layers), llamacpp.Layer{Weights: r.Shape.Output}) {
		weights, cache := Bytes(layer.Bytes), cells*cached(layer)*r.KVType+states*4*Bytes(layer.State)
		if i >= firstOnGPU {
			p.gpus[gpuAt(Bytes(i-firstOnGPU)/Bytes(gpuLayers), free.GPUs)] += weights + contexts*cache
			continue
		}
		var repacked Bytes
		if len(free.GPUs) == 0 { // beside a GPU, weights keep the layout that it can read
			repacked = Bytes(layer.Repacked)
		}
		p.resident += repacked + contexts*cache
		p.mapped += weights - repacked
		largestOnHost = max(largestOnHost, weights)
	}

	flash := r.FlashOnCPU
	if gpuLayers > 0 {
		flash = r.FlashOnGPU
	}
	compute := r.computeBuffer(cells, flash)
	logits := batchRows * 4 * Bytes(r.Shape.Vocabulary)
	p.scratch = contexts * (compute + logits)
	for i := range p.gpus {
		if p.gpus[i] > 0 {
			p.gpus[i] += contexts * (compute + r.unpackedCache(cells))
		}
	}
	if gpuLayers > 0 { // the first GPU computes large batches for the host's layers too, on a copy
		p.gpus[0] += contexts * largestOnHost
	}
	if free.Integrated {
		p.resident += sum(p.gpus)
	}
	return p
}

func cached(layer llamacpp.Layer) Bytes { return Bytes(layer.Keys) + Bytes(layer.Values) }

// gpuAt returns the GPU that is a fraction of the way through the offloaded layers.
// llama.cpp shares them out in proportion to free memory.
func gpuAt(fraction Bytes, free []Bytes) int {
	position := fraction * sum(free)
	for i, size := range free {
		if position -= size; position < 0 {
			return i
		}
	}
	return len(free) - 1
}

// computeBuffer is the peak of a full batch's intermediate values, which comes in
// attention, in the feed-forward network or at the logits. The factors are fitted
// to the buffers that llama.cpp reserves for Llama models on a CPU.
func (r Request) computeBuffer(cells Bytes, flash bool) Bytes {
	width := Bytes(r.Shape.Width)
	floats, mask := Bytes(r.Shape.Vocabulary)+2*width, 2*cells
	for _, layer := range r.Shape.Layers {
		floats = max(floats, 3*Bytes(layer.FeedForward)+4*width)
		if !flash {
			floats, mask = max(floats, cells*Bytes(layer.Heads)+7*width), 4*cells
		}
	}
	return batchRows * (4*floats + mask)
}

// unpackedCache is the f16 copy of one layer's quantized cache that a GPU attends over.
func (r Request) unpackedCache(cells Bytes) Bytes {
	var largest Bytes
	if r.KVType < F16 {
		for _, layer := range r.Shape.Layers {
			largest = max(largest, cells*cached(layer)*F16)
		}
	}
	return largest
}

func (p placement) onHost() Bytes { return p.resident + p.scratch + p.mapped }

func (p placement) roomyOnHost(free Memory) bool { return p.onHost()+hostReserve <= free.Host }
func (p placement) runsOnHost(free Memory) bool  { return p.resident <= free.Host+free.Swap }
func (p placement) roomyOnGPUs(free Memory) bool { return p.shortGPU(free, gpuReserve) < 0 }
func (p placement) runsOnGPUs(free Memory) bool  { return p.shortGPU(free, 0) < 0 }

// shortGPU returns the first GPU in use that would not have reserve left, or -1.
func (p placement) shortGPU(free Memory, reserve Bytes) int {
	for i, needed := range p.gpus {
		if needed > 0 && needed+reserve > free.GPUs[i] {
			return i
		}
	}
	return -1
}

func (p placement) leaves(free Memory) Memory {
	taken := min(p.onHost(), free.Host)
	// What is taken but need not be resident is like swap to a second model: slow, but it runs.
	left := Memory{Host: free.Host - taken, Swap: free.Swap + taken - p.resident, Integrated: free.Integrated}
	for i, needed := range p.gpus {
		room := free.GPUs[i] - needed
		if free.Integrated {
			room = min(room, left.Host)
		}
		left.GPUs = append(left.GPUs, room)
	}
	return left
}
