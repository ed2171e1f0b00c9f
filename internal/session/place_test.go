package session

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/fit"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

func TestWeightsLargerThanTheMemoryRunFromTheirFile(t *testing.T) {
	t.Parallel()
	o := Defaults()
	shape, err := llamacpp.ReadShape(testmodel.SmolLM2(t, "q8_0"))
	testkit.NoError(t, err)
	if o.ChosenKernels() == kernels.Off || shape.WorthUnmapping() {
		t.Skip("here llama.cpp's kernels need as much memory as ours")
	}
	_, chosen, err := o.plan(shape, 1, 256, fit.Memory{Host: fit.GiB})
	testkit.Equal(t, []any{chosen, err}, []any{o.ChosenKernels(), nil})

	short := fit.Memory{Host: 100 * fit.MiB}
	plan, chosen, err := o.plan(shape, 1, 256, short)
	testkit.Equal(t, []any{chosen, err, strings.Contains(plan.Note, "llama.cpp's kernels")}, []any{kernels.Off, nil, true})

	o.Kernels = o.ChosenKernels()
	if _, _, err := o.plan(shape, 1, 256, short); err == nil || !strings.Contains(err.Error(), "--kernels llama") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAContextThatIsLeftOpenGrowsWithTheGPU(t *testing.T) {
	t.Parallel()
	// A cache of 16,384 cells takes 4 GiB, so the card holds one and not two.
	shapes := []llamacpp.Shape{{Layers: []llamacpp.Layer{{Keys: 1 << 16, Values: 1 << 16}}}}
	var got []int
	for _, o := range []Options{{}, {Context: 512}, {Use: Use{Shard: run.Shard{Count: 2}}}, {Deterministic: true}, {Use: Use{MostContext: 32768}}} {
		got = append(got, o.contextToAskFor(shapes, fit.Memory{GPUs: []fit.Bytes{6 * fit.GiB}, Host: 32 * fit.GiB}))
	}
	testkit.Equal(t, got, []int{8192, 512, 0, 0, 0})
}

func TestAShardRefusesAContextThatItsMemoryChose(t *testing.T) {
	o := Options{Use: Use{Shard: run.Shard{Index: 0, Count: 2}}}
	testkit.NoError(t, o.CheckShardContext(fit.UsualContext))
	err := o.CheckShardContext(2048)
	testkit.Equal(t, badinput.Is(err), true)
	testkit.Contains(t, err.Error(), "give every shard --context 2048")
	o.Context = 2048
	testkit.NoError(t, o.CheckShardContext(2048))
}
