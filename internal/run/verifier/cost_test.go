package verifier

import (
	"fmt"
	"os"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
	"github.com/stepbeam/stepbeam/search/tasks"
)

// BenchmarkScoring times a vote of 8 that a verifier weighs against a plain one, on the same chains. The two take turns
// on short questions, so that a drift in the machine's speed cancels. STEPBEAM_BENCH_MODEL names the GGUF.
func BenchmarkScoring(b *testing.B) {
	path := os.Getenv("STEPBEAM_BENCH_MODEL")
	if path == "" {
		b.Skip("set STEPBEAM_BENCH_MODEL to a GGUF")
	}
	task, err := tasks.Open(b.Context(), "gsm8k", tasks.Options{Style: search.CoT})
	testkit.NoError(b, err)
	defer task.Close()

	const plain, scored = 0, 1
	var solvers [2]search.Solver
	for arm, method := range []search.Method{plain: search.SelfConsistency, scored: search.WeightedVote} {
		model, err := llama.Open(path, llama.Options{States: arm == scored})
		testkit.NoError(b, err)
		defer model.Close()
		solvers[arm] = search.Solver{Generator: model, Settings: method.Defaults()}
		solvers[arm].Settings.Samples, solvers[arm].Settings.FullVote = 8, true
		if arm == scored {
			read, err := model.States(b.Context(), []engine.StateRequest{{Prompt: engine.Text("1 + 1")}})
			testkit.NoError(b, err, read[0].Err)
			width := len(read[0].State) // what the weights are makes no difference to the time
			solvers[arm].Scorer = &Verifier{Width: width, Whole: Heads{Head{Weights: make(weights, width)}, Head{Weights: make(weights, 2*width+signals)}}}
		}
	}
	ratio := func(round int) float64 {
		text := fmt.Sprintf("Ann has %d pens and buys 3 packs of %d. How many has she now?", 5+round, 4+round)
		problem, err := task.Problem(tasks.Question{ID: text, Text: text})
		testkit.NoError(b, err)
		var seconds, rows [2]float64
		for _, arm := range []int{round % 2, 1 - round%2} {
			start := time.Now()
			result, err := solvers[arm].Solve(b.Context(), problem)
			testkit.NoError(b, err)
			seconds[arm], rows[arm] = time.Since(start).Seconds(), float64(result.Cost.ComputedTokens)
		}
		testkit.Equal(b, rows[scored], rows[plain])
		return seconds[scored] / seconds[plain]
	}
	ratio(0) // computes the examples
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, ratio(1+len(ratios)))
	}
	mean, deviation := stat.MeanStdDev(ratios, nil)
	b.ReportMetric(mean, "scored/plain")
	b.ReportMetric(stat.StdErr(deviation, float64(len(ratios))), "standard-error")
}
