package llama_test

import (
	"errors"
	"math"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

// distance is the larger of the two layers' distances, each relative to its length.
func distance(a, b engine.State) (most float64) {
	for _, from := range []int{0, len(a) / 2} {
		var apart, length float64
		for i := from; i < from+len(a)/2; i++ {
			apart, length = apart+math.Pow(float64(a[i]-b[i]), 2), length+math.Pow(float64(a[i]), 2)
		}
		most = max(most, math.Sqrt(apart/length))
	}
	return most
}

func TestStatesAreFreeAndTheSameHoweverTheyAreRead(t *testing.T) {
	const prompt = "1 + 1 = 2\n2 + 2 = 4\n3 + 3 = 6\n"
	path := testmodel.SmolLM2(t, "q8_0")
	request := engine.SampleRequest{Prompt: engine.Text(prompt), Seeds: []uint64{1, 2, 3}, Sampling: engine.Sampling{Temperature: 0.7}, MaxTokens: 20}
	plain := open(t, path, llama.Options{Context: 256, Deterministic: true})
	want := sample(t, plain, request)

	request.States = true
	refused, err := plain.Sample(t.Context(), []engine.SampleRequest{request})
	testkit.Equal(t, []any{errors.Is(refused[0].Err, engine.ErrNoStates), err}, []any{true, nil})
	got := sample(t, open(t, path, llama.Options{Context: 256, Deterministic: true, States: true}), request)
	testkit.Equal(t, got.Usage.Computed, want.Usage.Computed)

	var states []engine.State
	var requests []engine.StateRequest
	for i, rollout := range got.Rollouts {
		testkit.Equal(t, rollout.Pieces, want.Rollouts[i].Pieces)
		for _, end := range rollout.LineEnds {
			if at := end.Offset; at > 0 && at < len(rollout.Text) && rollout.Text[at] == '\n' && rollout.Text[at-1] != '\n' {
				states, requests = append(states, end.State), append(requests, engine.StateRequest{Prompt: engine.Text(prompt + rollout.Text[:end.Offset+1])})
			}
		}
	}
	if len(states) < 3 || len(states[0]) != 2*576 || distance(states[0], states[1]) < 0.15 {
		t.Fatalf("%d line ends, whose states do not tell two lines apart", len(states))
	}
	for _, set := range []string{kernels.Auto, kernels.Off} {
		read, err := open(t, path, llama.Options{Context: 256, States: true, Kernels: set}).States(t.Context(), requests)
		testkit.NoError(t, err)
		for i, result := range read {
			if testkit.NoError(t, result.Err); distance(states[i], result.State) > 0.1 {
				t.Errorf("on the kernels %s, the state after %q is %.3f from the sampled one", set, requests[i].Prompt, distance(states[i], result.State))
			}
		}
	}
}
