package kernels_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels/graphtest"
)

var hidden = float32(math.Inf(-1))

// masks make the rows' entries for some cells.
var masks = map[string]func(random *rand.Rand, row, cells int, earlier [][]float32) []float32{
	"a tree, scattered over the cache": func(random *rand.Rand, row, cells int, earlier [][]float32) []float32 {
		entries, more := slices.Repeat([]float32{hidden}, cells), cells/2
		if row > 0 {
			entries, more = slices.Clone(pick(random, earlier...)), random.IntN(8)
		}
		for range more {
			entries[random.IntN(cells)] = 0
		}
		return entries
	},
	"a prompt":          band(func(row, cells int) (int, int) { return 0, cells/2 + row }),
	"a sliding window":  band(func(row, _ int) (int, int) { return row, row + 40 }),
	"fully masked rows": band(func(row, cells int) (int, int) { return 0, row % 2 * cells }),
	"no tree": func(random *rand.Rand, _, cells int, _ [][]float32) (entries []float32) {
		for range cells {
			entries = append(entries, pick(random, 0, hidden))
		}
		return entries
	},
}

func band(limits func(row, cells int) (first, last int)) func(*rand.Rand, int, int, [][]float32) []float32 {
	return func(_ *rand.Rand, row, cells int, _ [][]float32) []float32 {
		entries := slices.Repeat([]float32{hidden}, cells)
		first, last := limits(row, cells)
		clear(entries[min(first, cells):min(last, cells)])
		return entries
	}
}

type attention struct {
	kind                                            llamacpp.TensorType
	keySize, valueSize, kvHeads, group, rows, cells int
	scale, softCap                                  float32
	queries, keys, values                           []float32
	mask                                            [][]float32
}

func randomAttention(random *rand.Rand, mask string, rows int) attention {
	a := attention{
		kind: llamacpp.F16, keySize: pick(random, 16, 64, 80, 128), valueSize: pick(random, 16, 48, 64, 112),
		kvHeads: pick(random, 1, 3), group: pick(random, 1, 3, 7), rows: rows, cells: pick(random, 1, 17, 64, 1+random.IntN(200)),
		scale: pick[float32](random, 0.125, 0.125, 8), // at the last, most weights underflow
	}
	if rows > 100 {
		a.group = 1
	}
	if random.IntN(2) == 0 {
		a.kind, a.keySize, a.valueSize = llamacpp.Q8_0, pick(random, 32, 96, 256), pick(random, 64, 256)
	}
	a.queries = normal(random, rows*a.kvHeads*a.group*a.keySize, 1)
	a.keys, a.values = normal(random, a.cells*a.kvHeads*a.keySize, 1), normal(random, a.cells*a.kvHeads*a.valueSize, 1)
	for row := range rows {
		a.mask = append(a.mask, masks[mask](random, row, a.cells, a.mask))
	}
	return a
}

func (a attention) compute(set string, threads int) []float32 {
	return graphtest.Compute(set, threads, func(g *graphtest.Graph) graphtest.Tensor {
		return g.Attention(
			graphtest.Input(g, llamacpp.F32, a.queries, a.keySize, a.kvHeads*a.group, a.rows),
			graphtest.Input(g, a.kind, a.kind.Encode(a.keys, a.keySize), a.keySize, a.kvHeads, a.cells),
			graphtest.Input(g, a.kind, a.kind.Encode(a.values, a.valueSize), a.valueSize, a.kvHeads, a.cells),
			graphtest.Input(g, llamacpp.F16, llamacpp.F16.Encode(slices.Concat(a.mask...), a.cells), a.cells, a.rows),
			a.scale, a.softCap)
	})
}

func (a attention) inFloat64() (outs []float64) {
	keys := graphtest.Decode(a.kind, a.kind.Encode(a.keys, a.keySize))
	values := graphtest.Decode(a.kind, a.kind.Encode(a.values, a.valueSize))
	for q := range a.rows * a.kvHeads * a.group {
		mask, head := a.mask[q/a.group/a.kvHeads], q/a.group%a.kvHeads
		scores, out, sum := make([]float64, a.cells), make([]float64, a.valueSize), 0.0
		for cell := range scores {
			scores[cell] = float64(mask[cell])
			for d := 0; d < a.keySize && mask[cell] == 0; d++ {
				scores[cell] += float64(a.scale) * float64(a.queries[q*a.keySize+d]) * float64(keys[(cell*a.kvHeads+head)*a.keySize+d])
			}
		}
		highest := slices.Max(scores)
		for cell, score := range scores {
			if weight := math.Exp(score - highest); mask[cell] == 0 {
				sum += weight
				for d := range out {
					out[d] += weight * float64(values[(cell*a.kvHeads+head)*a.valueSize+d])
				}
			}
		}
		for _, x := range out {
			outs = append(outs, x/max(sum, 1))
		}
	}
	return outs
}

// ggml's attention, which rounds the queries, would not meet this tolerance.
func TestAttentionAgreesWithFloat64WhateverTheThreads(t *testing.T) {
	for mask := range masks {
		t.Run(mask, func(t *testing.T) {
			eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
				for _, rows := range []int{1, 2, 3, 4, 5, 7, 11, 19, 131} {
					a := randomAttention(random, mask, rows)
					got := a.compute(set, 1)
					for i, want := range a.inFloat64() {
						if !within(got[i], want, 1e-4*float64(a.scale)) {
							t.Fatalf("%d rows, %d cells of type %d: number %d is %g, not %g", rows, a.cells, a.kind, i, got[i], want)
						}
					}
					if threads := pick(random, 2, 5); !slices.Equal(a.compute(set, threads), got) {
						t.Fatalf("%d rows: %d threads give other bits than one", rows, threads)
					}
				}
			})
		})
	}
}

func TestAttentionReadsNoCellThatNoRowSees(t *testing.T) {
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		a := attention{kind: llamacpp.F16, keySize: 16, valueSize: 16, kvHeads: 1, group: 1, rows: 1, cells: 3, scale: 1, mask: [][]float32{{hidden, 0, hidden}}}
		stale, largest := slices.Repeat([]float32{float32(math.NaN())}, 16), slices.Repeat([]float32{65504}, 16)
		a.queries, a.keys, a.values = normal(random, 16, 1), slices.Concat(stale, largest, stale), slices.Concat(stale, largest, stale)
		if got := a.compute(set, 1); !slices.EqualFunc(got, largest, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.01 }) {
			t.Errorf("got %v", got)
		}
	})
}

func TestOtherAttentionFallsBackOnGGML(t *testing.T) {
	eachSet(t, func(t *testing.T, set string, random *rand.Rand) {
		for name, change := range map[string]func(*attention){
			"soft-capping": func(a *attention) { a.softCap = 2 },
			"a bias":       func(a *attention) { a.mask[1][0] = -1.5 },
			"a head of 8":  func(a *attention) { a.kind, a.keySize, a.valueSize = llamacpp.F16, 8, 8 },
			"a bf16 cache": func(a *attention) { a.kind = llamacpp.BF16 },
		} {
			a := randomAttention(random, "a prompt", 3)
			if change(&a); !slices.Equal(a.compute(set, 1), a.compute(kernels.Off, 1)) {
				t.Errorf("%s gives other bits than ggml", name)
			}
		}
	})
}
