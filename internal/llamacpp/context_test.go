package llamacpp_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/kvcache"
)

const sharedCells, mostBranches = 512, 64

// BenchmarkDecode times batches of branches that share a prompt, under each set of kernels. It takes
// turns with llama.cpp's own, whose attention is the faster of its two. STEPBEAM_BENCH_MODEL names the GGUF.
func BenchmarkDecode(b *testing.B) {
	if os.Getenv("STEPBEAM_BENCH_MODEL") == "" {
		b.Skip("set STEPBEAM_BENCH_MODEL to a GGUF")
	}
	for _, kv := range []struct {
		name string
		kind llamacpp.TensorType
	}{{"f16", llamacpp.F16}, {"q8_0", llamacpp.Q8_0}} {
		b.Run(kv.name, func(b *testing.B) {
			model := loadBenchModel(b, kernels.Off)
			stock := []*llamacpp.Context{prompted(b, model, kv.kind, true)}
			if kv.kind == llamacpp.F16 { // a quantized cache needs flash attention
				stock = append(stock, prompted(b, model, kv.kind, false))
			}
			for _, set := range kernels.Names() {
				b.Run(set, func(b *testing.B) {
					contexts := append([]*llamacpp.Context{prompted(b, loadBenchModel(b, set), kv.kind, true)}, stock...)
					for _, rows := range []int{1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512} {
						b.Run(fmt.Sprint(rows), func(b *testing.B) { race(b, contexts, rows) })
					}
				})
			}
		})
	}
}

func race(b *testing.B, contexts []*llamacpp.Context, rows int) {
	seconds := make([]float64, len(contexts))
	for b.Loop() {
		for i, c := range contexts {
			seconds[i] += decodeBranches(b, c, rows).Seconds()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*seconds[0]/float64(b.N*rows), "ms/row")
	b.ReportMetric(slices.Min(seconds[1:])/seconds[0], "vs_stock")
}

func loadBenchModel(b *testing.B, set string) *llamacpp.Model {
	model, err := llamacpp.LoadModel(os.Getenv("STEPBEAM_BENCH_MODEL"), llamacpp.ModelOptions{Unmapped: true, Kernels: set})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(model.Close)
	return model
}

// prompted returns a context whose every branch holds the shared cells.
func prompted(b *testing.B, model *llamacpp.Model, kv llamacpp.TensorType, flash bool) *llamacpp.Context {
	c, err := model.NewContext(llamacpp.ContextOptions{Cells: 2 * sharedCells, Threads: runtime.GOMAXPROCS(0), FlashAttention: flash, KVType: kv})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(c.Close)
	rows := make([]kvcache.Row, sharedCells)
	for i := range rows {
		rows[i] = kvcache.Row{Token: kvcache.Token(100 + i), Position: i, Sequences: []int{0}, Logits: i == len(rows)-1}
	}
	if err := c.Decode(rows); err != nil {
		b.Fatal(err)
	}
	for branch := 1; branch < mostBranches; branch++ {
		c.Share(0, branch, sharedCells)
	}
	return c
}

func decodeBranches(b *testing.B, c *llamacpp.Context, n int) time.Duration {
	rows, length := make([]kvcache.Row, n), max(1, n/mostBranches)
	for i := range rows {
		rows[i] = kvcache.Row{Token: kvcache.Token(100 + i), Position: sharedCells + i%length, Sequences: []int{i / length}, Logits: i%length == length-1}
	}
	start := time.Now()
	if err := c.Decode(rows); err != nil {
		b.Fatal(err)
	}
	took := time.Since(start)
	for branch := range min(n, mostBranches) {
		c.Truncate(branch, sharedCells)
	}
	return took
}
