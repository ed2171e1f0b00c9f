package llamacpp

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func shapeOf(t *testing.T, more Metadata, tensors ...TensorInfo) Shape {
	t.Helper()
	file := createGGUF(t)
	_, err := NewGGUFWriter(file, twoLayers(more), tensors)
	testkit.NoError(t, err)
	testkit.NoError(t, file.Truncate(1<<16))
	shape, err := ReadShape(file.Name())
	testkit.NoError(t, err)
	return shape
}

func TestOnlyPlainAttentionIsOurs(t *testing.T) {
	plain := shapeOf(t, nil)
	testkit.Equal(t, []bool{plain.HasOurAttention("avx2"), plain.HasOurAttention(kernels.Off)}, []bool{true, false})
	for name, shape := range map[string]Shape{
		"soft-capping": shapeOf(t, Metadata{"x.attn_logit_softcapping": float32(50)}),
		"ALiBi":        shapeOf(t, Metadata{"x.attention.max_alibi_bias": float32(8)}),
		"odd heads":    shapeOf(t, Metadata{"x.attention.value_length": uint32(24)}),
		"large heads":  shapeOf(t, Metadata{"x.attention.key_length": uint32(576)}),
		"sinks":        shapeOf(t, nil, TensorInfo{"blk.0.attn_sinks.weight", F32, 1, 4}),
	} {
		if shape.HasOurAttention("avx2") {
			t.Errorf("%s is taken for plain attention", name)
		}
	}
}

func TestAllOfAnUnmappedFileIsResident(t *testing.T) {
	resident := func(packedRows int) uint64 {
		shape := shapeOf(t, nil, TensorInfo{"blk.0.a.weight", Q8_0, packedRows, 64}, TensorInfo{"blk.1.a.weight", F16, 100, 64})
		return shape.Under("avx2").Layers[1].Repacked
	}
	testkit.Equal(t, []uint64{resident(2), resident(100)}, []uint64{0, 100 * 64 * 2})
}
