package llama_test

import (
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/kvcache"
	"github.com/stepbeam/stepbeam/search"
	"github.com/stepbeam/stepbeam/search/tasks"
)

var wordProblems = []string{
	"A school orders 9 boxes of 24 pencils. It gives 5 pencils to each of its 38 pupils. How many pencils are left?",
	"A baker makes 14 trays of 12 rolls and sells all but 20 of them for 2 dollars each. How much does she take?",
	"Tom walks 3 km a day on weekdays and twice as far on each day of the weekend. How far does he walk in 4 weeks?",
	"A tank holds 240 litres. A third is drained, and then 35 litres are added. How many litres are in it now?",
}

// BenchmarkRecurrentMemory counts the rows that a recurrent or hybrid model loses. Which rows
// are computed depends only on the tokens, so an ordinary model under their rule stands in.
func BenchmarkRecurrentMemory(b *testing.B) {
	weights, err := llamacpp.LoadModel(testmodel.SmolLM2(b, "f16"), llamacpp.ModelOptions{})
	testkit.NoError(b, err)
	defer weights.Close()
	entries, err := weights.Vocabulary()
	testkit.NoError(b, err)
	task, err := tasks.Open(b.Context(), "gsm8k", tasks.Options{Style: search.CoT})
	testkit.NoError(b, err)
	defer task.Close()

	solveAll := func(b *testing.B, method search.Method, recurrent bool) (total search.Cost) {
		var models [2]*engine.Engine
		for i := range models {
			kv, err := weights.NewContext(llamacpp.ContextOptions{Cells: 4096, Threads: 1, KVType: llamacpp.F16})
			testkit.NoError(b, err)
			size := kvcache.Size{Cells: kv.Cells, Sequences: kv.Sequences}
			if recurrent {
				size.Sequences = llamacpp.States(kv.Cells)
			}
			models[i] = engine.New(backend.Backend{
				Context: kv, Vocabulary: backend.NewVocabulary(entries, weights.BOS(), weights.Tokenize), Capacity: size,
				BatchRows: kv.BatchRows, TrainedLength: weights.TrainedLength(), Recurrent: recurrent, Turn: make(backend.Turn, 1),
			})
			defer models[i].Close()
		}
		solver := search.Solver{Generator: models[0], Judge: models[1], Settings: search.DefaultSettings()}
		solver.Settings.Method, solver.Settings.MaxSteps, solver.Settings.MaxTokens = method, 5, 100
		for _, text := range wordProblems {
			problem, err := task.Problem(tasks.Question{ID: text, Text: text})
			testkit.NoError(b, err)
			result, err := solver.Solve(b.Context(), problem)
			testkit.NoError(b, err)
			total.Add(result.Cost)
		}
		return total
	}
	for _, method := range []search.Method{search.Beam, search.SelfConsistency} {
		b.Run(string(method), func(b *testing.B) {
			for name, recurrent := range map[string]bool{"tree": false, "checkpoints": true} {
				cost := solveAll(b, method, recurrent)
				b.ReportMetric(float64(cost.ComputedTokens-cost.PreambleTokens), name+"-rows")
				b.ReportMetric(float64(cost.ComputedTokens+cost.ReusedTokens), name+"-rows-with-no-reuse")
			}
		})
	}
}
