package runs_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/search"
	"github.com/stepbeam/stepbeam/search/runs"
	"github.com/stepbeam/stepbeam/search/tasks"
)

// noGuessing is a scorer that distrusts a step which guesses.
type noGuessing struct{}

func (noGuessing) Rate(_ context.Context, candidates []search.Candidate) ([]search.Rating, error) {
	ratings := make([]search.Rating, len(candidates))
	for i, c := range candidates {
		for _, step := range c.Chain.Steps[c.From:] {
			confidence := 0.9
			if strings.Contains(step.Text, "guess") {
				confidence = 0.1
			}
			ratings[i].C = append(ratings[i].C, confidence)
		}
	}
	return ratings, nil
}

// A fake model, which would rather guess, stands in for engine/llama.
func Example() {
	const guess, sum = "I guess that the answer is 40.\n", "As 3 * 12 = 36, the answer is 36.\n"
	model := enginetest.NewFake(enginetest.Options{
		Pieces: []string{guess, sum},
		Next:   func(string) map[string]float64 { return map[string]float64{guess: 0.55, sum: 0.45} },
	})
	defer model.Close()

	folder, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(folder)
	data := filepath.Join(folder, "test.jsonl") // in GSM8K's layout; without Data, GSM8K's own file is found or fetched
	_ = os.WriteFile(data, []byte(`{"question": "A pen costs 3 dollars. What do 12 cost?", "answer": "3 * 12 = 36\n#### 36"}`), 0o666)

	dir := filepath.Join(folder, "run") // for "stepbeam report"
	_, err := runs.Evaluate(context.Background(), dir, runs.Plan{
		Task: "gsm8k", Options: tasks.Options{Style: search.CoT}, Questions: tasks.Selection{Data: data, Limit: 20},
		Solver: search.Solver{Generator: model, Scorer: noGuessing{}, Settings: search.Beam.Defaults()},
		Model:  "fake", Scorer: "no-guessing",
	})
	if err != nil {
		log.Print(err)
		return
	}
	run, err := runs.Read(dir)
	fmt.Println(run.Summary.Correct, "of", run.Summary.Graded, "right, with", run.Results[0].Answer, err)
	// Output: 1 of 1 right, with 36 <nil>
}
