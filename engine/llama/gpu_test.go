package llama_test

import (
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/models/convert"
)

// A GPU may sum in half precision, which moves these by 0.05. A step under the wrong parent moves them by about 1.
const gpuTolerance = 0.1

// It needs no download, so it can check a GPU on an air-gapped machine.
func TestOffloadingMovesVerdictsOnlyWithinTolerance(t *testing.T) {
	if !slices.ContainsFunc(llama.Devices(), func(d llama.Device) bool { return d.GPU }) {
		t.Skip("needs a GPU, and a build with GPU=cuda or GPU=vulkan")
	}
	path := converted(t, testmodel.WideCheckpoint(t), convert.Options{Quant: "f16"})
	want, _ := verdicts(t, open(t, path, llama.Options{NoReuse: true, GPULayers: new(0)}))
	for name, options := range map[string]llama.Options{
		"roomy":    {Context: 1024},
		"evicting": {Context: 320},
		"split":    {Context: 1024, GPULayers: new(2)},
	} {
		model := open(t, path, options)
		if got, _ := verdicts(t, model); !within(gpuTolerance, got, want) || model.Info().GPULayers == 0 {
			t.Errorf("%s, %+v: got %v, want %v", name, model.Info(), got, want)
		}
	}
}
