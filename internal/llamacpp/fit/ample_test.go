package fit

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/kvcache"
)

func TestOnlyAModelThatLiesWholeOnCardsGetsAnAmpleContext(t *testing.T) {
	search, alone := llama2With13B(), llama2With13B()
	alone.Contexts = 1
	for name, c := range map[string]struct {
		requests []Request
		free     Memory
		want     int
	}{
		"no GPU":                  {[]Request{search}, Memory{Host: unlimited}, 0},
		"an integrated GPU":       {[]Request{search}, integrated(128*GiB, 128*GiB), 0},
		"a huge card":             {[]Request{search}, cards(141), 16384},
		"two cards":               {[]Request{search}, cards(24, 24), 16384},
		"a host that is short":    {[]Request{search}, Memory{GPUs: []Bytes{80 * GiB}, Host: 512 * MiB}, 0},
		"the user's layers":       {[]Request{withFlags(0, new(40))}, cards(80), 0},
		"all layers, by the user": {[]Request{withFlags(0, new(41))}, cards(80), 16384},
		"one model":               {[]Request{alone}, cards(32), 16384},
		"room for a judge too":    {[]Request{alone, alone}, cards(32), 8192},
		"no room for a judge":     {[]Request{alone, alone}, cards(24), 0},
	} {
		if got := AmpleContext(c.requests, c.free); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestAPlanSaysWhatACacheOnCardsHolds(t *testing.T) {
	hybrid := llama2With13B()
	hybrid.Shape.Layers[0].State = 1024
	for name, c := range map[string]struct {
		request Request
		free    Memory
		want    kvcache.Size
	}{
		"whole":             {withFlags(8192, nil), cards(24), kvcache.Size{Cells: 8192, Sequences: llamacpp.MaxSequences}},
		"with states":       {hybrid, cards(24), kvcache.Size{Cells: 4096, Sequences: 64}},
		"in part":           {llama2With13B(), cards(8), kvcache.Size{}},
		"no GPU":            {llama2With13B(), cards(), kvcache.Size{}},
		"an integrated GPU": {llama2With13B(), integrated(64*GiB, 64*GiB), kvcache.Size{}},
	} {
		if plan, err := Choose(c.request, c.free); err != nil || plan.OnGPUs != c.want {
			t.Errorf("%s: got %+v, %v", name, plan, err)
		}
	}
}
