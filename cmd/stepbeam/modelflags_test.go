package main

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/fit"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

func TestWeightsLargerThanTheMemoryRunFromTheirFile(t *testing.T) {
	t.Parallel()
	f := modelFlags{kernels: kernels.Auto, given: func(string) bool { return false }}
	shape, err := llamacpp.ReadShape(testmodel.SmolLM2(t, "q8_0"))
	testkit.NoError(t, err)
	if f.chosenKernels() == kernels.Off || shape.WorthUnmapping() {
		t.Skip("here llama.cpp's kernels need as much memory as ours")
	}
	_, chosen, err := f.plan(shape, 1, 256, fit.Memory{Host: fit.GiB})
	testkit.Equal(t, []any{chosen, err}, []any{f.chosenKernels(), nil})

	short := fit.Memory{Host: 100 * fit.MiB}
	plan, chosen, err := f.plan(shape, 1, 256, short)
	testkit.Equal(t, []any{chosen, err, strings.Contains(plan.Note, "llama.cpp's kernels")}, []any{kernels.Off, nil, true})

	f.kernels = f.chosenKernels()
	if _, _, err := f.plan(shape, 1, 256, short); err == nil || !strings.Contains(err.Error(), "--kernels llama") {
		t.Errorf("got %v", err)
	}
}
