package kernels_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels/graphtest"
)

const slice = 32 // inputs that are rounded together

type format struct {
	name          string
	kind          llamacpp.TensorType
	inputs, bytes int
	scalesAt      []int
}

var formats = []format{
	{"Q8_0", llamacpp.Q8_0, 32, 34, []int{0}},
	{"Q4_0", llamacpp.Q4_0, 32, 18, []int{0}},
	{"Q4_K", graphtest.Q4K, 256, 144, []int{0, 2}},
	{"Q6_K", llamacpp.Q6K, 256, 210, []int{208}},
}

type matrix struct {
	format
	data            []byte
	inputs, outputs int
}

// randomMatrix has every code, such as -128, which no quantizer writes. Some blocks are one extreme throughout.
func randomMatrix(random *rand.Rand, f format, inputs, outputs int) matrix {
	m := matrix{format: f, inputs: inputs, outputs: outputs}
	for range inputs / f.inputs * outputs {
		block := bytes.Repeat([]byte{pick[byte](random, 0, 0x7f, 0x80, 0xff)}, f.bytes)
		if random.IntN(3) > 0 {
			for i := range block {
				block[i] = byte(random.Uint32())
			}
		}
		for _, at := range f.scalesAt {
			binary.LittleEndian.PutUint16(block[at:], uint16(random.Uint32())&0x83ff|pick[uint16](random, 0, 0x2000, 0x2400))
		}
		m.data = append(m.data, block...)
	}
	return m
}

func (m matrix) in(g *graphtest.Graph) graphtest.Tensor {
	return g.Weights(m.kind, m.data, m.inputs, m.outputs)
}

func (m matrix) times(set string, threads int, rows []float32) []float32 {
	return graphtest.Compute(set, threads, func(g *graphtest.Graph) graphtest.Tensor {
		return g.Product(m.in(g), graphtest.Input(g, llamacpp.F32, rows, m.inputs, len(rows)/m.inputs))
	})
}

// check compares with float64. Each input may be off by some steps of its slice's rounding.
func (m matrix) check(t *testing.T, rows, got []float32, steps float64) {
	t.Helper()
	weights := graphtest.Decode(m.kind, m.data)
	for i := range len(rows) / m.inputs * m.outputs {
		row, output := rows[i/m.outputs*m.inputs:], weights[i%m.outputs*m.inputs:]
		var want, tolerance float64
		for first := 0; first < m.inputs; first += slice {
			largest := max(slices.Max(row[first:first+slice]), -slices.Min(row[first:first+slice]))
			for k := first; k < first+slice; k++ {
				want += float64(row[k]) * float64(output[k])
				tolerance += math.Abs(float64(output[k])) * float64(largest) * (steps/127 + 2e-6)
			}
		}
		if !within(got[i], want, tolerance) {
			t.Fatalf("%s, %d inputs and %d outputs: row %d, output %d is %g, not %g", m.name, m.inputs, m.outputs, i/m.outputs, i%m.outputs, got[i], want)
		}
	}
}

// exactRows need no rounding. Some slices are all 0, and some as large as can be, which would saturate a careless sum.
func exactRows(random *rand.Rand, n int) (rows []float32) {
	for range n / slice {
		scale, same := pick[float32](random, 0, 1e-20, 0.01, 1, 3e20), random.IntN(3) == 0
		codes := slices.Repeat([]float32{pick[float32](random, -127, 127) * scale}, slice)
		for i := 1; i < slice && !same; i++ {
			codes[i] = float32(random.IntN(255)-127) * scale
		}
		rows = append(rows, codes...)
	}
	return rows
}

func TestProductsAgreeWithFloat64(t *testing.T) {
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		for _, f := range formats {
			for _, count := range []int{1, 2, 3, 4, 5, 7, 13, 64, 65, 131} {
				m := randomMatrix(random, f, f.inputs*(1+random.IntN(3)), pick(random, 1, 31, 32, 33, 1+random.IntN(100)))
				rows := exactRows(random, count*m.inputs)
				m.check(t, rows, m.times(set, 1+count%2, rows), 0)
				rows = normal(random, count*m.inputs, 1)
				m.check(t, rows, m.times(set, 1+count%2, rows), 0.5)
			}
		}
	})
}

func TestARowsProductDependsOnNeitherItsBatchNorTheThreads(t *testing.T) {
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		for _, f := range formats {
			m := randomMatrix(random, f, 512, 100)
			rows := normal(random, 71*m.inputs, 1)
			all := m.times(set, 1, rows)
			for _, c := range []struct{ first, last, threads int }{{0, 1, 1}, {70, 71, 2}, {2, 7, 3}, {1, 71, 7}} {
				if !slices.Equal(m.times(set, c.threads, rows[c.first*m.inputs:c.last*m.inputs]), all[c.first*m.outputs:c.last*m.outputs]) {
					t.Errorf("%s differs for %+v", f.name, c)
				}
			}
		}
	})
}

// The engine tells damaged weights by their logits.
func TestAProductKeepsWhatIsNotANumber(t *testing.T) {
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		m := randomMatrix(random, formats[0], 64, 1)
		rows := normal(random, 3*m.inputs, 1)
		rows[5], rows[m.inputs+40] = float32(math.NaN()), float32(math.Inf(1))
		got := m.times(set, 1, rows)
		if within(got[0], 0, math.MaxFloat32) || within(got[1], 0, math.MaxFloat32) || !within(got[2], 0, math.MaxFloat32) {
			t.Errorf("rows with NaN, infinity and neither gave %v", got)
		}
	})
}

func TestTokensAreLookedUpInPanels(t *testing.T) {
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		for _, f := range formats {
			m, ids := randomMatrix(random, f, 512, 70), []int32{69, 0, 32, 31, 69}
			got := graphtest.Compute(set, 2, func(g *graphtest.Graph) graphtest.Tensor {
				return g.Lookup(m.in(g), graphtest.Input(g, graphtest.I32, ids, len(ids)))
			})
			weights := slices.Collect(slices.Chunk(graphtest.Decode(m.kind, m.data), m.inputs))
			for i, id := range ids {
				if !slices.Equal(got[i*m.inputs:][:m.inputs], weights[id]) {
					t.Errorf("%s: token %d differs", f.name, id)
				}
			}
		}
	})
}

func TestAViewOfPanelsFallsBackOnGGML(t *testing.T) {
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		m := randomMatrix(random, formats[0], 64, 70)
		rows := normal(random, 2*m.inputs, 1)
		got := graphtest.Compute(set, 1, func(g *graphtest.Graph) graphtest.Tensor {
			return g.Product(g.Outputs(m.in(g), 30, 5), graphtest.Input(g, llamacpp.F32, rows, m.inputs, 2))
		})
		matrix{m.format, m.data[30*68 : 35*68], m.inputs, 5}.check(t, rows, got, 0.5)
	})
}
