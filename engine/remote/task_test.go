package remote

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
)

func TestAPanicInARolloutFailsOnlyItsCall(t *testing.T) {
	for name, m := range map[string]*Model{"llama-server": (&mockLlama{slots: 1}).open(t), "vLLM": mockVLLM().open(t)} {
		sound := engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1, 2}, Sampling: engine.Sampling{Temperature: 1}, MaxTokens: 3}
		broken := sound
		broken.Stop = func(string) (int, bool) { panic("a broken rule") }
		if got, err := m.Sample(t.Context(), []engine.SampleRequest{sound, broken}); got != nil || !strings.Contains(fmt.Sprint(err), "a broken rule") {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
		sample(t, m, sound) // it needs the only slot
	}
}

func TestAPanicInATaskFailsItsCall(t *testing.T) {
	_, err := run(t.Context(), mockVLLM().open(t), []int{0, 1}, func(t *task, i int, _ *any) error {
		if i == 0 {
			panic("a broken task")
		}
		<-t.ctx.Done()
		return t.ctx.Err()
	})
	if !strings.Contains(fmt.Sprint(err), "a broken task") {
		t.Errorf("got %v", err)
	}
}
