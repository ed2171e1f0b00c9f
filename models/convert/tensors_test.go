package convert

import (
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint/gguflayout"
)

// planFor plans one layer with two query heads, one key head and 4 rows a head.
func planFor(t *testing.T, hidden int, tied bool, quant string) map[string]tensor {
	t.Helper()
	c := checkpoint.Config{Family: checkpoint.Llama(), Layers: 1, Hidden: hidden, FeedForward: 64, Heads: 2, KVHeads: 1, HeadSize: 4, VocabSize: 10, TiedOutput: tied}
	sources := map[string]checkpoint.Tensor{}
	for _, s := range gguflayout.Tensors(c, gguflayout.Quantization{}) {
		sources[s.SourceName] = checkpoint.Tensor{Shape: s.SourceShape}
	}
	tensors, err := plan(&checkpoint.Model{Config: c}, sources, gguflayout.Quantizations[quant])
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]tensor{}
	for _, tensor := range tensors {
		byName[tensor.Name] = tensor
	}
	return byName
}

func TestRotaryRowsBecomeNeighbours(t *testing.T) {
	tensors := planFor(t, 32, false, "f16")
	for name, want := range map[string][]int{
		"blk.0.attn_q.weight": {0, 2, 1, 3, 4, 6, 5, 7},
		"blk.0.attn_k.weight": {0, 2, 1, 3},
		"blk.0.attn_v.weight": {0, 1, 2, 3},
	} {
		var got []int
		for row := range tensors[name].TensorRows {
			got = append(got, tensors[name].sourceTensorRow(row))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s takes the rows %v, want %v", name, got, want)
		}
	}
	// With 4 rows a head the permutation is its own inverse; with 6 it is not.
	if got := (tensor{Tensor: gguflayout.Tensor{RotaryHead: 6}}).sourceTensorRow(7); got != 9 {
		t.Errorf("row 7 takes row %d, want 9", got)
	}
}

func TestTensorTypes(t *testing.T) {
	for _, c := range []struct {
		quant  string
		hidden int
		tied   bool
		tensor string
		want   llamacpp.TensorType
	}{
		{"f16", 256, false, "output", llamacpp.F16},
		{"q8_0", 256, false, "output", llamacpp.Q8_0},
		{"q4_0", 256, false, "output", llamacpp.Q6K},
		{"q4_0", 256, false, "token_embd", llamacpp.Q4_0},
		{"q4_0", 256, true, "token_embd", llamacpp.Q6K},
		{"q4_0", 576, true, "token_embd", llamacpp.Q8_0},
		{"q4_0", 40, false, "blk.0.ffn_up", llamacpp.F16},
		{"q4_0", 40, false, "blk.0.ffn_down", llamacpp.Q4_0},
		{"f16", 256, false, "blk.0.attn_norm", llamacpp.F32},
	} {
		if got := planFor(t, c.hidden, c.tied, c.quant)[c.tensor+".weight"].Type; got != c.want {
			t.Errorf("%+v: got type %d", c, got)
		}
	}
}
