package fit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
)

// cards is a machine with ample RAM, and GPUs of which the driver has taken half a GiB each.
func cards(sizes ...Bytes) Memory {
	free := Memory{Host: 32 * GiB}
	for _, size := range sizes {
		free.GPUs = append(free.GPUs, size*GiB-512*MiB)
	}
	return free
}

func TestWhatFitsOnACard(t *testing.T) {
	for _, c := range []struct {
		card, kvType    Bytes
		context, layers int
		used            string
		largestContext  int // with all layers on the card, and the reserve kept
	}{
		{12, F16, 2048, -1, "10.1 GiB", 2560},
		{12, Q8_0, 4096, -1, "10.5 GiB", 4608},
		{16, F16, 4096, -1, "13.3 GiB", 5120},
		{16, Q8_0, 8192, -1, "14.0 GiB", 9216},
		{24, F16, 8192, -1, "19.5 GiB", 10240},
		{24, Q8_0, 16384, -1, "20.9 GiB", 18688},
		{40, F16, 16384, -1, "32.0 GiB", 20736},
	} {
		r, free := llama2With13B(), cards(c.card)
		r.KVType = c.kvType
		r.Context = AmpleContext([]Request{r}, free)
		plan, err := Choose(r, free)
		if err != nil {
			t.Fatal(err)
		}
		largest := 0
		for r.place(largest+cellGranule, r.allLayers(), free).roomyOnGPUs(free) {
			largest += cellGranule
		}
		if used := (free.GPUs[0] - plan.Left.GPUs[0]).String(); plan.Context != c.context || plan.GPULayers != c.layers || used != c.used || largest != c.largestContext {
			t.Errorf("%.0f GiB, %.2f bytes a number: got %+v, using %s, and at most a context of %d", c.card, c.kvType, plan, used, largest)
		}
	}
}

func withFlags(context int, gpuLayers *int) Request {
	r := llama2With13B()
	r.Context, r.GPULayers = context, gpuLayers
	return r
}

func unrepacked() Request {
	r := llama2With13B()
	for i := range r.Shape.Layers {
		r.Shape.Layers[i].Repacked = 0
	}
	return r
}

func TestChoose(t *testing.T) {
	auto := llama2With13B()
	for name, c := range map[string]struct {
		request         Request
		free            Memory
		context, layers int
		note            string
	}{
		"ample RAM":                   {auto, Memory{Host: 18 * GiB}, 4096, 0, ""},
		"unknown RAM":                 {auto, Memory{Host: unlimited}, 4096, 0, ""},
		"less RAM":                    {auto, Memory{Host: 14 * GiB}, 3072, 0, "using --context 3072 instead of 4096 to fit the free memory (14.0 GiB of RAM)"},
		"barely enough RAM":           {auto, Memory{Host: 10 * GiB}, 2048, 0, "RAM may run out"},
		"enough only with swap":       {auto, Memory{Host: 8 * GiB, Swap: 8 * GiB}, 2048, 0, "RAM may run out"},
		"mapped weights beyond RAM":   {unrepacked(), Memory{Host: 6 * GiB}, 2048, 0, "4.5 GiB of the weights do not fit in RAM"},
		"layers before context":       {auto, cards(12), 2048, -1, "--context 2048 instead of 4096 to fit"},
		"a small card":                {auto, cards(8), 2048, 26, "--gpu-layers 26 instead of all 41"},
		"a full card":                 {auto, cards(0.5), 4096, 0, "using --gpu-layers 0 instead of all 41"},
		"two unequal cards":           {auto, cards(6, 12), 4096, -1, ""},
		"the user's context":          {withFlags(4096, nil), cards(12), 4096, 32, "using --gpu-layers 32 instead"},
		"the user's small context":    {withFlags(100, nil), cards(12), 100, -1, ""},
		"the user's layers":           {withFlags(0, new(20)), cards(12), 4096, 20, ""},
		"the user's excess of layers": {withFlags(0, new(99)), cards(16), 4096, 99, ""},
		"the user's tight fit":        {withFlags(2816, new(-1)), cards(12), 2816, -1, "the GPU may run out of memory"},
		"layers but no GPU":           {withFlags(0, new(20)), Memory{Host: 32 * GiB}, 4096, 0, ""},
		"a file with no shape":        {Request{Contexts: 1, KVType: F16}, cards(12), 4096, -1, ""},
	} {
		plan, err := Choose(c.request, c.free)
		if err != nil || plan.Context != c.context || plan.GPULayers != c.layers || !strings.Contains(plan.Note, c.note) || (plan.Note == "") != (c.note == "") {
			t.Errorf("%s: got %+v, %v", name, plan, err)
		}
	}
}

func TestARefusalNamesTheShortfallAndOnlyFlagsThatHelp(t *testing.T) {
	const lastResort = "a smaller quantization or model"
	for name, c := range map[string]struct {
		request Request
		free    Memory
		ending  string
	}{
		"too much for the card": {withFlags(4096, new(-1)), cards(12),
			"with --context 4096 and --gpu-layers 41 it needs 13.3 GiB of memory on the GPU, which is 1.8 GiB more than the 11.5 GiB free; " +
				"try --context 2048, or --gpu-layers 32, or --kv-type q8_0, or " + lastResort},
		"weights beyond the card": {withFlags(0, new(-1)), cards(6), "free; try --gpu-layers 18, or " + lastResort},
		"a little short of RAM": {llama2With13B(), Memory{Host: 9 * GiB},
			"791 MiB more than the 9.0 GiB free; try --context 1024 (too small for most built-in prompts), or --kv-type q8_0, or " + lastResort},
		"repacked weights beyond RAM": {llama2With13B(), Memory{Host: 4 * GiB}, "9.8 GiB of RAM, which is 5.8 GiB more than the 4.0 GiB free; try " + lastResort},
		"a huge context":              {withFlags(1<<20, nil), cards(24), "free; try --context 4096, or " + lastResort},
	} {
		if _, err := Choose(c.request, c.free); !badinput.Is(err) || !strings.HasSuffix(fmt.Sprint(err), c.ending) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func integrated(host, gpu Bytes) Memory {
	return Memory{Host: host}.with([]llamacpp.GPU{{Free: uint64(gpu), Total: uint64(gpu), Integrated: true}})
}

func TestAnIntegratedGPUsMemoryIsCountedOnce(t *testing.T) {
	if plan, err := Choose(llama2With13B(), integrated(14*GiB, 8*GiB)); err != nil || plan.GPULayers < 1 || plan.Left.Host > 4*GiB {
		t.Errorf("with part of the layers: %+v, %v", plan, err)
	}
	plan, err := Choose(llama2With13B(), integrated(16*GiB, 64*GiB))
	if err != nil || plan.GPULayers != -1 || plan.Left.Host > 3*GiB || plan.Left.GPUs[0] != plan.Left.Host || !plan.Left.Integrated {
		t.Errorf("with all of them: %+v, %v", plan, err)
	}
}

func TestASecondModelGetsWhatIsLeft(t *testing.T) {
	r := llama2With13B()
	r.Contexts = 1
	first, err := Choose(r, cards(20))
	if err != nil || first.Note != "" {
		t.Fatalf("the first model: %+v, %v", first, err)
	}
	if second, err := Choose(r, first.Left); err != nil || second.Context != 2048 || second.GPULayers != -1 {
		t.Errorf("the second model: %+v, %v", second, err)
	}
}

func TestAFirstModelsMappedWeightsDoNotShutOutASecond(t *testing.T) {
	r := unrepacked()
	r.Contexts = 1
	first, err := Choose(r, Memory{Host: 6 * GiB})
	if err != nil {
		t.Fatal(err)
	}
	if second, err := Choose(r, first.Left); err != nil || second.Note == "" {
		t.Errorf("the second model: %+v, %v", second, err)
	}
}
