package run

import (
	"math"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func chainWith(first, second engine.State) []search.Chain {
	return []search.Chain{{Steps: []search.Step{{Text: "a\n", State: first}, {Text: "b\n", State: second}}}}
}

func keptStates(r *Run) []search.Chain {
	chains := chainWith(nil, nil)
	r.FillStates(r.Results[0], chains)
	return chains
}

func TestStatesSurviveAMergeAndARegrading(t *testing.T) {
	r, want := newShardRig(t), chainWith(engine.State{1, 2}, engine.State{3, 4})
	shard, err := Read(r.shard("a", 0, 1).path)
	testkit.NoError(t, err)
	testkit.NoError(t, shard.WriteStates(shard.Results[0], want))
	m, err := r.merge()
	testkit.NoError(t, err)
	testkit.Equal(t, keptStates(m.Runs[0])[0].Steps, want[0].Steps)
	d, err := r.regraded(func(*Run, *Experiment) {})
	testkit.NoError(t, err)
	testkit.Equal(t, keptStates(&d.Run)[0].Steps, want[0].Steps)
}

func TestDamagedStatesAreNotGiven(t *testing.T) {
	d := newRig(t, search.CoT, "2 + 4?").run(1)
	for _, damaged := range []engine.State{{}, {1}, {1, float32(math.NaN())}, {float32(math.Inf(-1)), 1}} {
		testkit.NoError(t, d.WriteStates(d.Results[0], chainWith(engine.State{1, 2}, damaged)))
		testkit.Equal(t, keptStates(&d.Run)[0].Steps[0].State == nil, true)
	}
}
