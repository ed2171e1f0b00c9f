package llamacpp_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/kvcache"
)

var (
	closenessModel  = flag.String("closeness-model", "", "a stored model to compare at f16 and q8_0, in place of smollm2-135m")
	closenessTokens = flag.Int("closeness-tokens", 256, "the tokens on which to compare")
)

func TestOurKernelsAreNoFurtherFromF16ThanLlamas(t *testing.T) {
	if len(kernels.Names()) == 0 {
		t.Skip("no kernels run with this CPU and this build of llama.cpp")
	}
	text := solvedProblems(t)
	path := func(quant string) string {
		if *closenessModel == "" {
			return testmodel.SmolLM2(t, quant)
		}
		return testmodel.Stored(t, *closenessModel+":"+quant)
	}
	exact := likelyTokens(t, path("f16"), kernels.Off, false, text, nil)
	distance := func(set string, flash bool) (mean float64) {
		for i, row := range likelyTokens(t, path("q8_0"), set, flash, text, exact) {
			for j, got := range row {
				mean += math.Exp(exact[i][j].logProb) * math.Abs(got.logProb-exact[i][j].logProb) / float64(len(exact))
			}
		}
		t.Logf("%s, flash attention %v: a log-probability is %.5f from f16's, on average by probability", set, flash, mean)
		return mean
	}
	bar := min(distance(kernels.Off, false), distance(kernels.Off, true))
	for _, set := range kernels.Names() {
		// Two roundings that are equally good differ by chance, and by less over more tokens.
		if chance := 2 / math.Sqrt(float64(len(exact))); !(distance(set, true) <= bar*(1+chance)) {
			t.Errorf("%s is further than llama.cpp's kernels", set)
		}
	}
}

func solvedProblems(t *testing.T) string {
	data, err := os.ReadFile(testkit.Shared(t, "benchmarks/gsm8k/train_first200.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for line := range strings.Lines(string(data)) {
		var problem struct{ Question, Answer string }
		if err := json.Unmarshal([]byte(line), &problem); err != nil {
			t.Fatal(err)
		}
		text.WriteString(problem.Question + "\n" + problem.Answer + "\n\n")
	}
	return text.String()
}

type likely struct {
	token   int
	logProb float64
}

// likelyTokens predicts each of a text's first tokens. It returns those in chosen, or if that is nil, all that have any weight.
func likelyTokens(t *testing.T, path, set string, flash bool, text string, chosen [][]likely) (rows [][]likely) {
	const batch, length, negligible = 32, 512, 12
	model, err := llamacpp.LoadModel(path, llamacpp.ModelOptions{Kernels: set, Unmapped: true})
	if err != nil {
		t.Fatal(err)
	}
	defer model.Close()
	tokens, _ := model.Tokenize(text)
	c, err := model.NewContext(llamacpp.ContextOptions{Cells: length, Threads: runtime.GOMAXPROCS(0), FlashAttention: flash, KVType: llamacpp.F16})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	for some := range slices.Chunk(tokens[:*closenessTokens], batch) {
		c.Truncate(0, len(rows)%length)
		var next []kvcache.Row
		for i, token := range some {
			next = append(next, kvcache.Row{Token: token, Position: len(rows)%length + i, Sequences: []int{0}, Logits: true})
		}
		if err := c.Decode(next); err != nil {
			t.Fatal(err)
		}
		for i := range some {
			logits := c.Logits(i)
			highest, sum, row := slices.Max(logits), 0.0, []likely{}
			for token, logit := range logits {
				if logit > highest-negligible {
					sum, row = sum+math.Exp(float64(logit-highest)), append(row, likely{token: token})
				}
			}
			if chosen != nil {
				row = slices.Clone(chosen[len(rows)])
			}
			for j := range row {
				row[j].logProb = float64(logits[row[j].token]-highest) - math.Log(sum)
			}
			rows = append(rows, row)
		}
	}
	return rows
}
