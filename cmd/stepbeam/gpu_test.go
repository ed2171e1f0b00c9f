package main

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/fit"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/kvcache"
	"github.com/stepbeam/stepbeam/search"
)

func TestAGPUHasAsManyQuestionsInFlightAsItsCacheHolds(t *testing.T) {
	t.Parallel()
	inFlight := func(method search.Method, sequences int) (counts []int) {
		var f manyFlags
		f.settings = search.DefaultSettings()
		f.settings.Method = method
		for _, cells := range []int{256, 4096, 8192, 16384, 1 << 20} {
			f.model.onGPUs = kvcache.Size{Cells: cells, Sequences: sequences}
			counts = append(counts, f.questionsInFlight())
		}
		return counts
	}
	testkit.Equal(t, inFlight(search.Beam, 256), []int{1, 5, 11, 12, 12})
	testkit.Equal(t, inFlight(search.Beam, 64), []int{1, 3, 3, 3, 3})
	testkit.Equal(t, inFlight(search.SelfConsistency, 256), []int{1, 2, 5, 10, 12})
	testkit.Equal(t, inFlight(search.Frugal, 256), []int{1, 6, 14, 30, 42})
	testkit.Equal(t, inFlight(search.Greedy, 256), []int{1, 12, 28, 60, 128})
	testkit.Equal(t, inFlight(search.CLSP, 256), []int{1, 1, 2, 5, 12})
}

func TestOnlyAContextThatIsLeftOpenGrowsWithTheGPU(t *testing.T) {
	t.Parallel()
	// A cache of 16,384 cells takes 4 GiB, so the card holds one and not two.
	shapes := []llamacpp.Shape{{Layers: []llamacpp.Layer{{Keys: 1 << 16, Values: 1 << 16}}}}
	var got []int
	for _, f := range []modelFlags{{}, {context: 512}, {sameOnEveryNode: true}, {deterministic: true}, {mostContext: 32768}} {
		f.given = func(string) bool { return false }
		got = append(got, f.settledContext(shapes, fit.Memory{GPUs: []fit.Bytes{6 * fit.GiB}, Host: 32 * fit.GiB}))
	}
	testkit.Equal(t, got, []int{8192, 512, 0, 0, 0})
}
