package fit

import (
	"math"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
)

// llama2With13B is a search with a judge on Llama-2 13B at Q4_0, as an AVX2 machine reads its shape.
func llama2With13B() Request {
	const width, feedForward, vocabulary = 5120, 13824, 32000
	const matrices, norm = (4*width*width + 3*width*feedForward) / 32 * 18, 4 * width
	layer := llamacpp.Layer{
		Weights: llamacpp.Weights{Bytes: matrices + 2*norm, Repacked: matrices},
		Heads:   40, FeedForward: feedForward, Keys: width, Values: width,
	}
	return Request{Contexts: 2, KVType: F16, FlashOnGPU: true, Shape: llamacpp.Shape{
		Width: width, Vocabulary: vocabulary, Layers: slices.Repeat([]llamacpp.Layer{layer}, 40),
		Output: llamacpp.Weights{Bytes: vocabulary*width/256*210 + norm},
	}}
}

// The expected sizes in this file's first two tests are from llama.cpp's log, on a CPU.

func TestComputeBuffersMatchLlamaCpp(t *testing.T) {
	smolLM2 := Request{Shape: llamacpp.Shape{Width: 576, Vocabulary: 49152, Layers: []llamacpp.Layer{{Heads: 9, FeedForward: 1536}}}}
	for _, c := range []struct {
		request Request
		cells   Bytes
		flash   bool
		want    Bytes
	}{
		{llama2With13B(), 2048, false, 234 * MiB},
		{llama2With13B(), 16384, false, 1382 * MiB},
		{llama2With13B(), 4096, true, 125 * MiB},
		{llama2With13B(), 16384, true, 137 * MiB},
		{smolLM2, 4096, false, 99 * MiB},
		{smolLM2, 4096, true, 98 * MiB},
		{smolLM2, 16384, false, 326 * MiB},
	} {
		if got := c.request.computeBuffer(c.cells, c.flash); math.Abs(float64(got/c.want-1)) > 0.1 {
			t.Errorf("width %d, %.0f cells, flash attention %v: got %v, want about %v", c.request.Shape.Width, c.cells, c.flash, got, c.want)
		}
	}
}

func TestResidentMemoryMatchesLlamaCpp(t *testing.T) {
	const repacked, cache = 6806.25 * MiB, 1600 * MiB
	for _, context := range []int{2048, 2048 - cellGranule + 1} {
		if got := llama2With13B().place(context, 0, Memory{}).resident; got != repacked+2*cache {
			t.Errorf("with a context of %d, got %.0f bytes", context, got)
		}
	}
}

func TestGPUsTakeTheOutputAndThenTheLastLayers(t *testing.T) {
	r := Request{Contexts: 1, KVType: F16, Shape: llamacpp.Shape{
		Layers: []llamacpp.Layer{
			{Weights: llamacpp.Weights{Bytes: 1, Repacked: 1}, Keys: 1},
			{Weights: llamacpp.Weights{Bytes: 10, Repacked: 10}, Keys: 2},
		},
		Output: llamacpp.Weights{Bytes: 100},
	}}
	for layers, want := range []struct{ mapped, cached Bytes }{{111, 3}, {11, 3}, {1, 1}, {0, 0}} {
		p := r.place(cellGranule, layers, Memory{GPUs: []Bytes{GiB}})
		if p.mapped != want.mapped || p.resident != want.cached*cellGranule*F16 {
			t.Errorf("with %d GPU layers, the host maps %.0f bytes and holds %.0f", layers, p.mapped, p.resident)
		}
	}
}
