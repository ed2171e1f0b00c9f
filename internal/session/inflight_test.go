package session

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/kvcache"
	"github.com/stepbeam/stepbeam/search"
)

func TestAGPUHasAsManyQuestionsInFlightAsItsCacheHolds(t *testing.T) {
	t.Parallel()
	inFlight := func(method search.Method, sequences int) (counts []int) {
		s := Setup{Options: Options{Settings: method.Defaults()}}
		for _, cells := range []int{256, 4096, 8192, 16384, 1 << 20} {
			s.Generator.onGPUs = kvcache.Size{Cells: cells, Sequences: sequences}
			counts = append(counts, s.QuestionsInFlight())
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

func TestWiderSearchesHaveFewerQuestionsInFlight(t *testing.T) {
	t.Parallel()
	inFlight := func(beams, rollouts, parallel int) int {
		s := Setup{Options: Options{Parallel: parallel, Settings: search.Settings{Method: search.Beam, Beams: beams, Rollouts: rollouts}}}
		return s.QuestionsInFlight()
	}
	testkit.Equal(t, []int{inFlight(1, 1, 0), inFlight(5, 2, 0), inFlight(5, 4, 0), inFlight(20, 5, 0), inFlight(20, 5, 3)}, []int{4, 4, 2, 1, 3})
}
