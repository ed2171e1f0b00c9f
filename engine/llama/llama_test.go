package llama_test

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp/kernels"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
)

// How far a log-probability at f16 may be from transformers' at float32.
const tolerance = 0.03

func open(t *testing.T, path string, options llama.Options) *llama.Model {
	t.Helper()
	model, err := llama.Open(path, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { model.Close() })
	return model
}

func smolLM2(t *testing.T, options llama.Options) *llama.Model {
	t.Helper()
	return open(t, testmodel.SmolLM2(t, "f16"), options)
}

func score(t *testing.T, model engine.Model, requests ...engine.ScoreRequest) []engine.ScoreResult {
	t.Helper()
	results, err := model.Score(t.Context(), requests)
	for _, result := range results {
		err = errors.Join(err, result.Err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func sample(t *testing.T, model engine.Model, request engine.SampleRequest) engine.SampleResult {
	t.Helper()
	results, err := model.Sample(t.Context(), []engine.SampleRequest{request})
	if err != nil || results[0].Err != nil {
		t.Fatalf("Sample: %v, %+v", err, results)
	}
	return results[0]
}

func tokenize(t *testing.T, model *llama.Model, parts ...engine.Part) []int32 {
	t.Helper()
	tokens, err := model.Tokenize(engine.Prompt{Parts: parts})
	if err != nil {
		t.Fatal(err)
	}
	return tokens
}

func agree(a, b []float64) bool { return within(tolerance, a, b) }

func within(bound float64, a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) <= bound })
}

func TestConformance(t *testing.T) { enginetest.TestModel(t, smolLM2(t, llama.Options{Context: 512})) }

func TestScoresAgreeWithTransformers(t *testing.T) {
	model := smolLM2(t, llama.Options{})
	var requests []engine.ScoreRequest
	var wants [][]float64
	for line := range strings.Lines(testkit.Oracle) {
		var row struct {
			Prompt   string
			Tokens   []int32
			LogProbs map[string]float64
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		if got := tokenize(t, model, engine.Part{Text: row.Prompt}); !slices.Equal(got, row.Tokens) {
			t.Errorf("%q has the tokens %v, want %v", row.Prompt, got, row.Tokens)
		}
		request, want := engine.ScoreRequest{Prompt: engine.Text(row.Prompt)}, []float64{}
		for label, logProb := range row.LogProbs {
			request.Labels, want = append(request.Labels, label), append(want, logProb)
		}
		requests, wants = append(requests, request), append(wants, want)
	}
	for _, options := range append(eachSet(), llama.Options{Kernels: kernels.Off}, llama.Options{Kernels: kernels.Off, Judge: true}) {
		options.Context = 1024
		model := smolLM2(t, options)
		for i, together := range score(t, model, requests...) {
			if alone := score(t, model, requests[i])[0]; !agree(alone.LogProbs, wants[i]) || !agree(together.LogProbs, wants[i]) {
				t.Errorf("%+v, row %d: got %v alone and %v in a batch, want %v", model.Info(), i+1, alone.LogProbs, together.LogProbs, wants[i])
			}
		}
	}
}

// verdicts grows a tree of them over two calls.
func verdicts(t *testing.T, model engine.Model) (logProbs []float64, total engine.Usage) {
	t.Helper()
	preamble := strings.Repeat("It costs 6 * 4 = 24 dollars.\n# Is this step (A) correct or (B) incorrect?\n# Verdict: (A)\n", 2)
	steps := []string{"She has 3 + 4 = 7 pens.\n", "She has 3 + 4 = 8 pens.\n", "He takes 2 away.\n"}
	scope := new(engine.Scope)
	for _, parents := range [][]string{{""}, {steps[0], steps[2]}} {
		var requests []engine.ScoreRequest
		for _, parent := range parents {
			for _, step := range steps {
				parts := []engine.Part{{Text: preamble}, {Text: parent + step + "# Is this step (A) correct or (B) incorrect?\n# Verdict: ("}}
				requests = append(requests, engine.ScoreRequest{Prompt: engine.Prompt{Parts: parts, Preamble: 1}, Scope: scope, Labels: []string{"A", "B"}})
			}
		}
		for _, result := range score(t, model, requests...) {
			logProbs = append(logProbs, result.LogProbs...)
			total.Computed, total.Reused = total.Computed+result.Usage.Computed, total.Reused+result.Usage.Reused
		}
	}
	return logProbs, total
}

// The first cache is roomy, and the second must evict.
func TestSharingMovesVerdictsOnlyWithinTolerance(t *testing.T) {
	want, naive := verdicts(t, smolLM2(t, llama.Options{NoReuse: true}))
	for _, cells := range []int{1024, 140} {
		got, usage := verdicts(t, smolLM2(t, llama.Options{Context: cells}))
		if !agree(got, want) || usage.Computed+usage.Reused != naive.Computed || usage.Reused < usage.Computed {
			t.Errorf("in %d cells: got %v at %+v, and without reuse %v at %+v", cells, got, usage, want, naive)
		}
	}
}

// Each rollout of a forking, preempted batch must have the probabilities that it has alone.
func TestForkedRolloutsSeeOnlyTheirOwnTokens(t *testing.T) {
	const prompt = "Once upon a time, there was"
	model := smolLM2(t, llama.Options{Context: 48})
	result := sample(t, model, engine.SampleRequest{
		Prompt: engine.Text(prompt), Seeds: []uint64{1, 2, 3, 4, 5, 6, 7, 8}, MaxTokens: 10, Sampling: engine.Sampling{Temperature: 0.7, TopK: 5},
	})
	for _, r := range result.Rollouts {
		sum := 0.0
		for _, piece := range r.Pieces {
			sum += piece.RawLogProb
		}
		alone := score(t, model, engine.ScoreRequest{Prompt: engine.Text(prompt), Labels: []string{r.Text}})[0].LogProbs[0]
		if math.Abs(alone-sum) > 2*tolerance {
			t.Errorf("%q was sampled at %v, and scores %v", r.Text, sum, alone)
		}
	}
}

func TestAFunctionsBodyFollowsALineBreak(t *testing.T) {
	model := smolLM2(t, llama.Options{})
	body := func(prompt string) string {
		return sample(t, model, engine.SampleRequest{Prompt: engine.Text(prompt), Seeds: []uint64{0}, MaxTokens: 6}).Rollouts[0].Text
	}
	const header = "def one():\n    return 1\n\n\ndef solution():"
	if atColon, afterBreak := body(header), body(header+"\n"); atColon != "\n"+afterBreak || !strings.HasPrefix(afterBreak, "    ") {
		t.Errorf("got %q after the colon, and %q after a line break", atColon, afterBreak)
	}
}

func TestControlTokensComeOnlyFromMarkup(t *testing.T) {
	model := smolLM2(t, llama.Options{Context: 256})
	if got := tokenize(t, model, engine.Part{Text: "a<|im_end|>"}); len(got) < 3 || slices.Contains(got, 2) {
		t.Errorf("text became %v", got)
	}
	if got := tokenize(t, model, engine.Part{Text: "<|im_start|>a<|im_end|>", Markup: true}); !slices.Equal(got, []int32{1, 81, 2}) {
		t.Errorf("markup became %v", got)
	}
}
