package llamacpp_test

import (
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/kvcache"
)

// BenchmarkDecode times batches of several sizes after a prompt's worth of cells,
// under each way to attend. STEPBEAM_BENCH_MODEL names the GGUF.
func BenchmarkDecode(b *testing.B) {
	const prompt = 1536
	path := os.Getenv("STEPBEAM_BENCH_MODEL")
	if path == "" {
		b.Skip("set STEPBEAM_BENCH_MODEL to a GGUF")
	}
	model, err := llamacpp.LoadModel(path, llamacpp.ModelOptions{GPULayers: -1})
	if err != nil {
		b.Fatal(err)
	}
	defer model.Close()
	for _, setting := range []struct {
		name  string
		kv    llamacpp.TensorType
		flash bool
	}{
		{"f16", llamacpp.F16, false}, {"bf16", llamacpp.BF16, false}, {"f32", llamacpp.F32, false},
		{"f16-flash", llamacpp.F16, true}, {"f32-flash", llamacpp.F32, true}, {"q8_0-flash", llamacpp.Q8_0, true},
	} {
		b.Run(setting.name, func(b *testing.B) {
			c, err := model.NewContext(llamacpp.ContextOptions{Cells: 4096, Threads: runtime.GOMAXPROCS(0), FlashAttention: setting.flash, KVType: setting.kv})
			if err != nil {
				b.Fatal(err)
			}
			defer c.Close()
			for from := 0; from < prompt; from += 512 {
				decode(b, c, from, 512)
			}
			for _, rows := range []int{1, 2, 4, 8, 16, 32, 64, 128, 256, 512} {
				b.Run(fmt.Sprint(rows), func(b *testing.B) {
					for b.Loop() {
						decode(b, c, prompt, rows)
						c.Truncate(0, prompt)
					}
					b.ReportMetric(float64(b.N*rows)/b.Elapsed().Seconds(), "rows/s")
				})
			}
		})
	}
}

func decode(b *testing.B, c *llamacpp.Context, from, n int) {
	rows := make([]kvcache.Row, n)
	for i := range rows {
		rows[i] = kvcache.Row{Token: kvcache.Token(100 + i), Position: from + i, Sequences: []int{0}, Logits: i == n-1}
	}
	if err := c.Decode(rows); err != nil {
		b.Fatal(err)
	}
}
