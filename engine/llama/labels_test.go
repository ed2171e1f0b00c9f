package llama_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/llamacpp"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/kvcache"
)

// softmaxAfter decodes tokens with no engine in between.
func softmaxAfter(t *testing.T, path string, tokens []int32) []float64 {
	t.Helper()
	model, err := llamacpp.LoadModel(path, llamacpp.ModelOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer model.Close()
	context, err := model.NewContext(llamacpp.ContextOptions{Cells: 256, Threads: 1, KVType: llamacpp.F16})
	if err != nil {
		t.Fatal(err)
	}
	defer context.Close()
	var rows []kvcache.Row
	for i, token := range tokens {
		rows = append(rows, kvcache.Row{Token: token, Position: i, Sequences: []int{0}, Logits: true})
	}
	if err := context.Decode(rows); err != nil {
		t.Fatal(err)
	}
	var probabilities []float64
	sum := 0.0
	for _, logit := range context.Logits(len(rows) - 1) {
		probabilities, sum = append(probabilities, math.Exp(float64(logit))), sum+math.Exp(float64(logit))
	}
	for i := range probabilities {
		probabilities[i] /= sum
	}
	return probabilities
}

func TestLlama2LabelsReadTheTokensThatSpellThem(t *testing.T) {
	const spaceA, bareA, byteA = 319, 29909, 3 + 'A'
	path := testmodel.Llama2(t)
	model := open(t, path, llama.Options{Context: 256, Threads: 1})
	for _, prompt := range []string{"is:", "is: ", "is: ("} {
		p := softmaxAfter(t, path, tokenize(t, model, engine.Part{Text: prompt}))
		got := score(t, model, engine.ScoreRequest{Prompt: engine.Text(prompt), Labels: []string{"A", " A"}})[0].LogProbs
		if want := []float64{math.Log(p[bareA] + p[byteA]), math.Log(p[spaceA])}; !agree(got, want) {
			t.Errorf("after %q, got %v, want %v", prompt, got, want)
		}
	}
}

func TestASpaceAfterAControlTokenIsNotDoubled(t *testing.T) {
	const bos, end, spaceA = 1, 2, 319
	model := open(t, testmodel.Llama2(t), llama.Options{Context: 256, Threads: 1})
	for _, markup := range []string{"</s> ", "</s>"} {
		if got := tokenize(t, model, engine.Part{Text: markup, Markup: true}, engine.Part{Text: "A"}); !slices.Equal(got, []int32{bos, end, spaceA}) {
			t.Errorf("after %q, got %v", markup, got)
		}
	}
}
