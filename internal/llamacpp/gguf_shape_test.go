package llamacpp

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

func twoLayers(more Metadata) Metadata {
	metadata := Metadata{
		"general.architecture": "x", "x.block_count": uint32(2), "x.embedding_length": uint32(64),
		"x.attention.head_count": uint32(4), "x.feed_forward_length": uint32(96), tokensKey: []string{"a", "b", "c"},
	}
	maps.Copy(metadata, more)
	return metadata
}

func TestReadShapeSizesTheCache(t *testing.T) {
	layer := func(keys, values int) Layer { return Layer{Heads: 4, FeedForward: 96, Keys: keys, Values: values} }
	for name, c := range map[string]struct {
		more Metadata
		want []Layer
	}{
		"the defaults":         {nil, []Layer{layer(64, 64), layer(64, 64)}},
		"grouped queries":      {Metadata{"x.attention.head_count_kv": uint32(1)}, []Layer{layer(16, 16), layer(16, 16)}},
		"heads by layer":       {Metadata{"x.attention.head_count_kv": []int32{2, 0}}, []Layer{layer(32, 32), layer(0, 0)}},
		"sizes of its own":     {Metadata{"x.attention.key_length": uint32(24), "x.attention.value_length": uint32(8)}, []Layer{layer(96, 32), layer(96, 32)}},
		"latent attention":     {Metadata{"x.attention.key_length_mla": uint32(8)}, []Layer{layer(64, 0), layer(64, 0)}},
		"a shared cache":       {Metadata{"x.attention.shared_kv_layers": uint32(1)}, []Layer{layer(64, 64), layer(0, 0)}},
		"a sliding layer":      {Metadata{"x.attention.sliding_window_pattern": []bool{true, false}, "x.attention.key_length_swa": uint32(8), "x.attention.value_length_swa": uint32(4)}, []Layer{layer(32, 16), layer(64, 64)}},
		"sliding heads alike":  {Metadata{"x.attention.sliding_window_pattern": []bool{true, false}}, []Layer{layer(64, 64), layer(64, 64)}},
		"an unloaded layer":    {Metadata{"x.nextn_predict_layers": uint32(1)}, []Layer{layer(64, 64), {}}},
		"too short an array":   {Metadata{"x.attention.head_count_kv": []int32{1}}, []Layer{layer(64, 64), layer(64, 64)}},
		"no heads":             {Metadata{"x.attention.head_count": "four"}, []Layer{{FeedForward: 96}, {FeedForward: 96}}},
		"another architecture": {Metadata{"general.architecture": "y"}, nil},
	} {
		if shape, err := ReadShape(ggufWith(t, twoLayers(c.more))); err != nil || !slices.Equal(shape.Layers, c.want) || shape.Vocabulary != 3 {
			t.Errorf("%s: got %+v, %v, want the layers %+v", name, shape, err, c.want)
		}
	}
}

func TestGemma3nCachesOnlyItsFirstLayers(t *testing.T) {
	shape, err := ReadShape(ggufWith(t, Metadata{
		architectureKey: "gemma3n", "gemma3n.block_count": uint32(30), "gemma3n.embedding_length": uint32(64), "gemma3n.attention.head_count": uint32(4),
	}))
	if err != nil || shape.Layers[19].Keys != 64 || shape.Layers[20] != (Layer{Heads: 4}) {
		t.Errorf("got %+v, %v", shape, err)
	}
}

func TestReadShapeWeighsEachPart(t *testing.T) {
	tensors := []TensorInfo{
		{"token_embd.weight", F16, 3, 64}, {"blk.0.a.weight", Q4_0, 8, 64}, {"blk.0.b.weight", F32, 1, 64},
		{"blk.1.a.weight", F16, 1, 64}, {"blk.2.stray.weight", F16, 1, 64}, {"output_norm.weight", F32, 1, 64}, {"output.weight", F32, 3, 64},
	}
	first := Weights{Bytes: 8*36 + 256, MultiplyAdds: 8 * 64}
	if slices.Contains(repackedTypes(CPUFeatures()), Q4_0) {
		first.Repacked = 8 * 36
	}
	for name, c := range map[string]struct {
		tensors []TensorInfo
		output  uint64
	}{"untied": {tensors, 256 + 3*256}, "tied": {tensors[:len(tensors)-1], 256 + 3*128}} {
		file := createGGUF(t)
		if _, err := NewGGUFWriter(file, twoLayers(nil), c.tensors); err != nil {
			t.Fatal(err)
		}
		if err := file.Truncate(1 << 16); err != nil {
			t.Fatal(err)
		}
		shape, err := ReadShape(file.Name())
		if err != nil || shape.Width != 64 || shape.Layers[0].Weights != first || shape.Layers[1].Weights != (Weights{Bytes: 128}) || shape.Output.Bytes != c.output || shape.Output.MultiplyAdds != 3*64 {
			t.Errorf("%s: got %+v, %v", name, shape, err)
		}
	}
}

func TestARowPaysOnlyForTheExpertsThatItUses(t *testing.T) {
	file, metadata := createGGUF(t), twoLayers(Metadata{"x.expert_count": uint32(8), "x.expert_used_count": uint32(2)})
	if _, err := NewGGUFWriter(file, metadata, []TensorInfo{{"blk.0.ffn_up_exps.weight", F16, 8 * 3, 64}}); err != nil {
		t.Fatal(err)
	}
	if err := file.Truncate(1 << 16); err != nil {
		t.Fatal(err)
	}
	if shape, err := ReadShape(file.Name()); err != nil || shape.Layers[0].MultiplyAdds != 2*3*64 {
		t.Errorf("got %+v, %v", shape, err)
	}
}

func TestReadShapeRefusesEndlessLayers(t *testing.T) {
	_, err := ReadShape(ggufWith(t, twoLayers(Metadata{"x.block_count": uint32(1 << 31)})))
	if !badinput.Is(err) || !strings.Contains(fmt.Sprint(err), "limit is 512") {
		t.Errorf("got %v", err)
	}
}

func TestRepackingNeedsBothTheBuildAndTheInstructions(t *testing.T) {
	for features, want := range map[string]bool{"REPACK AVX2": true, "REPACK DOTPROD": true, "AVX2": false, "REPACK SSE3": false} {
		if got := slices.Contains(repackedTypes(strings.Fields(features)), Q4_0); got != want {
			t.Errorf("with %s, Q4_0 is repacked: %v", features, got)
		}
	}
}
