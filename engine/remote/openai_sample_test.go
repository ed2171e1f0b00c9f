package remote

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
)

func TestTemperatureIsAppliedOnce(t *testing.T) {
	original, hidden := mockSGLang(), mockSGLang()
	original.tempers, hidden.owner, hidden.mostListed = false, "gateway", usualTop
	odds := map[string]float64{"A": 0.5, "B": 0.3, "C": 0.1999}
	squares := 0.5*0.5 + 0.3*0.3 + 0.1999*0.1999
	for name, mock := range map[string]mockOpenAI{"vLLM": mockVLLM(), "SGLang": mockSGLang(), "SGLang with original values": original, "SGLang behind a gateway": hidden} {
		mock.model = favouring(odds)
		m := mock.open(t)
		for s, kept := range map[engine.Sampling]float64{
			{Temperature: 0.5}: squares, {Temperature: 0.5, TopK: 50}: squares, {Temperature: 0.5, TopK: 2}: 0.34, {Temperature: 0.5, TopK: 1}: 0.25,
		} {
			got := sample(t, m, engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1, 2, 3}, Sampling: s, MaxTokens: 1})[0]
			for _, r := range got.Rollouts {
				piece := r.Pieces[0]
				if p := odds[piece.Text]; math.Abs(piece.LogProb-math.Log(p*p/kept)) > 1e-6 || math.Abs(piece.RawLogProb-math.Log(p)) > 1e-3 {
					t.Errorf("%s, %+v: got %+v, want %v and %v", name, s, piece, math.Log(p*p/kept), math.Log(p))
				}
			}
			if got.Usage.Computed != 1 {
				t.Errorf("%s, %+v: charged %d rows", name, s, got.Usage.Computed)
			}
		}
		if n := mock.counts.unstreamed.Load(); n != 4+2 {
			t.Errorf("%s: four prompts and one check took %d probes", name, n)
		}
	}
}

func TestTheWholeTopKIsAskedFor(t *testing.T) {
	s, generous := engine.Sampling{Temperature: 0.5, TopK: 25}, mockVLLM()
	generous.mostListed = s.TopK
	for _, mock := range []mockOpenAI{mockSGLang(), generous} {
		piece := sample(t, mock.open(t), engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1}, Sampling: s, MaxTokens: 1})[0].Rollouts[0].Pieces[0]
		want, _ := spelled(tempered(script("").predict(split("x", false))[:s.TopK], s.Temperature), piece.Text)
		if math.Abs(piece.LogProb-want) > 1e-9 {
			t.Errorf("%s: got %+v, want %v", mock.owner, piece, want)
		}
	}
}

func TestARuledOutTokenIsNotTheLikeliest(t *testing.T) {
	var c completion
	err := json.Unmarshal([]byte(`{"choices": [{"logprobs": {"tokens": ["a"], "token_logprobs": [-0.1], "top_logprobs": [{"a": -0.1, "b": null, "c": -9999}]}}]}`), &c)
	if want := []candidate{{Text: []byte("a"), LogProb: -0.1}}; err != nil || !reflect.DeepEqual(c.draws()[0].Top, want) {
		t.Errorf("got %+v, %v", c.draws(), err)
	}
}

func TestAModelsOwnDefaultsAreOverridden(t *testing.T) {
	for owner, overridden := range map[string]bool{"vllm": true, "sglang": true, "openai": false} {
		server := mockOpenAI{owner: owner, mostListed: usualTop}.endpoints()
		complete := server[completionsPath]
		server[completionsPath] = func(w http.ResponseWriter, r mockRequest) {
			if (r.Repetition != nil && *r.Repetition == 1) != overridden || (r.TopK == -1) != overridden {
				t.Errorf("%s got %+v", owner, r)
			}
			complete(w, r)
		}
		sample(t, open(t, serve(t, server)), engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1}, Sampling: engine.Sampling{Temperature: 1}, MaxTokens: 1})
	}
}

func TestARolloutGetsTheRoomThatIsLeft(t *testing.T) {
	const room = 5
	prompt := engine.Text(strings.Repeat("x", mockContext-room))
	for name, words := range map[string]func(int, int) string{
		"vLLM": vLLMTooLong, "SGLang": sgLangTooLong,
		"vLLM with an exact count": func(prompt, _ int) string {
			return fmt.Sprintf("This model's maximum context length is %d tokens and your request has %d input tokens", mockContext, prompt)
		},
	} {
		for _, c := range []struct {
			told                          bool
			keptBack, maxTokens, refusals int
		}{{true, 0, 100, 0}, {false, 0, 100, 1}, {false, 0, 2 * mockContext, 1}, {true, 1, 100, 1}} {
			mock := mockVLLM()
			mock.tooLong, mock.tellsContext, mock.keptBack = words, c.told, c.keptBack
			r := sample(t, mock.open(t), engine.SampleRequest{Prompt: prompt, Seeds: []uint64{1}, MaxTokens: c.maxTokens})[0].Rollouts[0]
			if refusals := int(mock.counts.refusals.Load()); len(r.Pieces) != room-c.keptBack || r.End != engine.CutOff || refusals != c.refusals {
				t.Errorf("%s, %+v: got %+v after %d refusals", name, c, r, refusals)
			}
		}
	}
}

func TestTheLimitIsTakenFromTheWords(t *testing.T) {
	for message, needed := range map[string]int{
		"The input (5000 tokens) is longer than the model's context length (4096 tokens).":                                5000,
		"request (5000 tokens) exceeds the available context size (4096 tokens)":                                          5000,
		"This model's maximum context length is 4096 tokens and your request has 4000 input tokens":                       4097,
		"This model's maximum context length is 4096 tokens. However, your prompt contains 900000 characters":             4097,
		"The decoder prompt (length 5000) is longer than the maximum model length of 4096.":                               4097,
		"max_tokens=8192 cannot be greater than max_model_len=max_total_tokens=4096. Please request fewer output tokens.": 4097,
	} {
		got := (&failure{status: http.StatusBadRequest, message: message}).Unwrap()
		if !reflect.DeepEqual(got, &engine.TooLongError{Tokens: needed, Limit: 4096}) {
			t.Errorf("%q gave %v", message, got)
		}
	}
}

func TestEachDrawOfAnEventKeepsItsText(t *testing.T) {
	for _, name := range []func(string) string{decodedAlone, undecoded} {
		mock := mockSGLang()
		mock.script, mock.name, mock.batch = "x Ab Ac", name, 4
		r := sample(t, mock.open(t), engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1}, MaxTokens: 4})[0].Rollouts[0]
		if r.Text != " Ab Ac" || len(r.Pieces) != 4 || r.Pieces[2].Text != " A" {
			t.Errorf("got %+v", r)
		}
	}
}

func TestADrawWhoseEntryIsTakenKeepsItsProbability(t *testing.T) {
	mock := mockVLLM()
	mock.name, mock.model = decodedAlone, favouring(map[string]float64{" A": 0.7, "A": 0.2999})
	request := engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1}, Sampling: engine.Sampling{Temperature: 0.25}, MaxTokens: 1}
	piece := sample(t, mock.open(t), request)[0].Rollouts[0].Pieces[0]
	if want := -math.Log1p(math.Pow(0.2999/0.7, 4)); piece.Text != " A" || math.Abs(piece.LogProb-want) > 1e-6 {
		t.Errorf("got %+v, want %v", piece, want)
	}
}

func TestTheLastDrawAllowedMayEndTheText(t *testing.T) {
	m := mockOpenAI{script: "xa<end>", mostListed: usualTop}.open(t)
	if r := sample(t, m, engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1}, MaxTokens: 2})[0].Rollouts[0]; r.End != engine.EndOfText {
		t.Errorf("got %+v", r)
	}
}
