package llama_test

import (
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/testkit"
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

func TestStatesAreReadFromAGPU(t *testing.T) {
	if !slices.ContainsFunc(llama.Devices(), func(d llama.Device) bool { return d.GPU }) {
		t.Skip("needs a GPU, and a build with GPU=cuda or GPU=vulkan")
	}
	path := converted(t, testmodel.WideCheckpoint(t), convert.Options{Quant: "f16"})
	statesWith := func(layers int) []engine.StateResult {
		model := open(t, path, llama.Options{Context: 256, States: true, GPULayers: &layers})
		results, err := model.States(t.Context(), []engine.StateRequest{{Prompt: engine.Text("one step\n")}, {Prompt: engine.Text("one step\nand then 22\n")}})
		testkit.NoError(t, err)
		testkit.NoError(t, results[0].Err, results[1].Err)
		return results
	}
	want := statesWith(0)
	apart := distance(want[0].State, want[1].State)
	for _, layers := range []int{-1, 2} {
		for i, got := range statesWith(layers) {
			if moved := distance(want[i].State, got.State); !(moved < apart/5) {
				t.Errorf("with %d layers, state %d is %g from the CPU's, and the two are %g apart", layers, i, moved, apart)
			}
		}
	}
}
