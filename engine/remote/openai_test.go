package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
)

type mockOpenAI struct {
	script
	mostListed int
	echoes     bool
}

func (m mockOpenAI) open(t *testing.T) *Model {
	t.Helper()
	return open(t, serve(t, endpoints{"/v1/models": listing("mock"), "/v1/completions": m.complete})+"/v1/")
}

func listing(names ...string) func(http.ResponseWriter, mockRequest) {
	var models []object
	for _, name := range names {
		models = append(models, object{"id": name})
	}
	return func(w http.ResponseWriter, _ mockRequest) { respond(w, object{"data": models}) }
}

func (m mockOpenAI) complete(w http.ResponseWriter, r mockRequest) {
	var prompt string
	_ = json.Unmarshal(r.Prompt, &prompt)
	if needed := len(prompt) + r.MaxTokens; needed > mockContext {
		refuse(w, http.StatusBadRequest, fmt.Sprintf("The context length is %d tokens, and this takes %d tokens.", mockContext, needed))
		return
	}
	if r.LogProbs > m.mostListed {
		refuse(w, http.StatusBadRequest, "logprobs is too large")
		return
	}
	tokens, random := split(prompt, true), rand.New(rand.NewPCG(r.Seed, 0))
	usage := object{"prompt_tokens": len(tokens)}
	var texts []string
	var logProbs []float64
	for i := 0; r.Echo && m.echoes && i < len(tokens); i++ {
		texts, logProbs = append(texts, textOf(tokens[i])), append(logProbs, m.logProb(join(tokens[:i]), textOf(tokens[i])))
	}
	for drawn, why := 1, ""; why == ""; drawn++ {
		ranked, top := m.predict(tokens), map[string]float64{}
		for _, c := range ranked[:r.LogProbs] {
			top[textOf(c.ID)] = c.LogProb
		}
		chosen := r.choose(ranked, random)
		if tokens = append(tokens, chosen.ID); chosen.ID == end {
			why = "stop"
		} else if drawn == r.MaxTokens {
			why = "length"
		}
		choices := []object{{"text": string(chosen.Text), "finish_reason": why, "logprobs": object{
			"tokens": append(texts, textOf(chosen.ID)), "token_logprobs": append(logProbs, chosen.LogProb), "top_logprobs": []any{top},
		}}}
		if r.Stream {
			emit(w, object{"choices": choices})
		} else {
			respond(w, object{"choices": choices, "usage": usage})
		}
	}
}

func TestOpenAIConforms(t *testing.T) {
	t.Run("WithEcho", func(t *testing.T) { enginetest.TestModel(t, mockOpenAI{mostListed: usualTop, echoes: true}.open(t)) })
	t.Run("Modest", func(t *testing.T) { enginetest.TestModel(t, mockOpenAI{mostListed: leastTop}.open(t)) })
}

func TestAnUnlistedLabelIsEchoedOrReported(t *testing.T) {
	got := score(t, mockOpenAI{mostListed: usualTop, echoes: true}.open(t), engine.Text("x"), " A")
	if want := script("").logProb("x", " A"); got.Err != nil || math.Abs(got.LogProbs[0]-want) > 1e-9 {
		t.Errorf("got %+v, want %v", got, want)
	}
	got = score(t, mockOpenAI{mostListed: usualTop}.open(t), engine.Text("x"), " ", " A")
	if !errors.Is(got.Err, errors.ErrUnsupported) || !strings.Contains(got.Err.Error(), `" A" is not among the 20`) || got.LogProbs != nil {
		t.Errorf("got %+v", got)
	}
}

func TestOpenAIHealsWhereTheModelAgrees(t *testing.T) {
	request := engine.SampleRequest{Prompt: engine.Text("f:\n"), Seeds: []uint64{1}, MaxTokens: mockContext}
	got := sample(t, mockOpenAI{script: "f:\n  a<end>", mostListed: usualTop}.open(t), request)[0]
	if r := got.Rollouts[0]; r.Text != "  a" || r.Pieces[0].Offset != -1 || r.End != engine.EndOfText || got.Usage.Prompt != 3 {
		t.Errorf("got %+v", got)
	}
	request.MaxTokens = 1
	got = sample(t, mockOpenAI{script: "f:1", mostListed: usualTop}.open(t), request)[0]
	if want := script("").predict(split("f:\n", false))[0]; got.Rollouts[0].Text != string(want.Text) {
		t.Errorf("where the model would go on with the line, got %+v, want %q", got, want.Text)
	}
}
