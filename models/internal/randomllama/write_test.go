package main

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
	"github.com/stepbeam/stepbeam/search/tasks"
)

func writeTiny(ctx context.Context, t *testing.T, out string) error {
	t.Helper()
	return write(ctx, tiny(), testkit.Shared(t, "tokenizers/llama2/tokenizer.model"), out)
}

func openTiny(t *testing.T) *llama.Model {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tiny.gguf")
	testkit.NoError(t, writeTiny(t.Context(), t, path))
	model, err := llama.Open(path, llama.Options{Threads: 1})
	testkit.NoError(t, err)
	t.Cleanup(func() { model.Close() })
	return model
}

func TestItWritesShortLinesOfVariedWords(t *testing.T) {
	const lines = 200
	request := engine.SampleRequest{
		Prompt: engine.Text("A:\n"), Sampling: engine.Sampling{Temperature: 0.5, TopK: 50}, MaxTokens: 96, Stop: engine.StopAt("\n"),
	}
	for seed := range uint64(lines) {
		request.Seeds = append(request.Seeds, seed)
	}
	results, err := openTiny(t).Sample(t.Context(), []engine.SampleRequest{request})
	testkit.NoError(t, err)
	testkit.NoError(t, results[0].Err)

	var tokens, short int
	texts := map[string]bool{}
	for _, rollout := range results[0].Rollouts {
		if rollout.End != engine.Stopped || rollout.Text == "" {
			t.Fatalf("a line is %q, ended by %q", rollout.Text, rollout.End)
		}
		tokens += len(rollout.Pieces)
		if len(rollout.Pieces) < 8 {
			short++
		}
		texts[rollout.Text] = true
	}
	if tokens < 5*lines || tokens > 12*lines || short < lines/3 || len(texts) < lines/2 {
		t.Errorf("%d lines have %d tokens; %d are under 8, and %d are distinct", lines, tokens, short, len(texts))
	}
	if usage := results[0].Usage; usage.Reused < lines {
		t.Errorf("the rollouts share too little: %+v", usage)
	}
}

func TestVerdictsAreAmongTheTop20(t *testing.T) {
	var requests []engine.ScoreRequest
	for _, prompt := range []string{"The above step is:", "The above step is: (", "one\n"} {
		requests = append(requests, engine.ScoreRequest{Prompt: engine.Text(prompt), Labels: []string{"A", " A", "B", " B"}})
	}
	results, err := openTiny(t).Score(t.Context(), requests)
	testkit.NoError(t, err)
	// A state has 17 likely tokens. Any other has about exp(-certainLogit), far below this.
	const likely = 1e-3
	for i, result := range results {
		testkit.NoError(t, result.Err)
		for j, logProb := range result.LogProbs {
			if !(logProb > math.Log(likely) && logProb < 0) {
				t.Errorf("prompt %d, label %d: the log-probability is %v", i, j, logProb)
			}
		}
	}
}

func TestASearchWithShortStepsGoesOnAndJudges(t *testing.T) {
	task, err := tasks.Open(t.Context(), "gsm8k", tasks.Options{Style: search.CoT})
	testkit.NoError(t, err)
	defer task.Close()
	problem, err := task.Problem(tasks.Question{Text: "What is 12 + 5?"})
	testkit.NoError(t, err)
	solver := search.Solver{Generator: openTiny(t), Settings: search.DefaultSettings()}
	solver.Settings.Beams, solver.Settings.MaxSteps, solver.Settings.MaxStepTokens = 2, 2, 8
	judged := map[int]int{} // by step
	solver.Observe = func(round search.Round) {
		for _, candidate := range round.Candidates {
			if len(candidate.Steps) == 1 && candidate.Steps[0].C != nil {
				judged[round.Step]++
			}
		}
	}
	_, err = solver.Solve(t.Context(), problem)
	testkit.NoError(t, err)
	if judged[1] == 0 || judged[2] == 0 {
		t.Errorf("verdicts by step: %v", judged)
	}
}

func TestEveryRunWritesTheSameFile(t *testing.T) {
	var files [2][]byte
	for i := range files {
		path := filepath.Join(t.TempDir(), "tiny.gguf")
		testkit.NoError(t, writeTiny(t.Context(), t, path))
		var err error
		files[i], err = os.ReadFile(path)
		testkit.NoError(t, err)
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the files differ")
	}
}

func TestAnInterruptionLeavesNoFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	err := writeTiny(ctx, t, filepath.Join(dir, "tiny.gguf"))
	if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, and the folder holds %v", err, left)
	}
}
