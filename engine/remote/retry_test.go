package remote

import (
	"net/http"
	"reflect"
	"sync/atomic"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
)

// spoiling answers the first n streamed, or unstreamed, requests at a path with spoil.
func spoiling(server endpoints, path string, streamed bool, n int32, spoil func(http.ResponseWriter)) endpoints {
	var tries atomic.Int32
	answer := server[path]
	server[path] = func(w http.ResponseWriter, r mockRequest) {
		if r.Stream == streamed && tries.Add(1) <= n {
			spoil(w)
		} else {
			answer(w, r)
		}
	}
	return server
}

func finishing(reason string) object {
	return object{"choices": []object{{"text": "", "finish_reason": reason}}}
}

func TestASpoiledRolloutIsDrawnAgainOrFails(t *testing.T) {
	serverError := func(w http.ResponseWriter) { emit(w, object{"error": object{"code": 500, "message": "internal"}}) }
	cut := func(w http.ResponseWriter) {
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
	openAIDraw := object{"choices": []object{{"text": "?", "logprobs": object{"tokens": []string{"?"}, "token_logprobs": []int{-1}}}}}
	llamaDraw := object{"tokens_predicted": 1, "completion_probabilities": []draw{{candidate: candidate{ID: '?', Text: []byte("?")}}}}
	llama := func() endpoints { return (&mockLlama{slots: 1}).endpoints() }
	for name, c := range map[string]struct {
		server func() endpoints
		path   string
		first  object
		then   func(http.ResponseWriter)
	}{
		"abort":                {mockVLLM().endpoints, completionsPath, openAIDraw, func(w http.ResponseWriter) { emit(w, finishing("abort")) }},
		"an unknown reason":    {mockVLLM().endpoints, completionsPath, openAIDraw, func(w http.ResponseWriter) { emit(w, finishing("content_filter")) }},
		"an error":             {mockVLLM().endpoints, completionsPath, openAIDraw, serverError},
		"a cut":                {mockVLLM().endpoints, completionsPath, openAIDraw, cut},
		"llama-server's error": {llama, "/completion", llamaDraw, serverError},
		"llama-server's cut":   {llama, "/completion", llamaDraw, cut},
	} {
		request := engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1}, Sampling: engine.Sampling{Temperature: 1}, MaxTokens: 6}
		spoiled := func(n int32) *Model {
			return open(t, serve(t, spoiling(c.server(), c.path, true, n, func(w http.ResponseWriter) { emit(w, c.first); c.then(w) })))
		}
		want, got := sample(t, spoiled(0), request)[0], sample(t, spoiled(2), request)[0]
		if !reflect.DeepEqual(got.Rollouts, want.Rollouts) || got.Usage.Generated != want.Usage.Generated {
			t.Errorf("%s:\ngot  %+v\nwant %+v", name, got, want)
		}
		if got, err := spoiled(maxRetries+1).Sample(t.Context(), []engine.SampleRequest{request}); err != nil || got[0].Err == nil || got[0].Rollouts != nil {
			t.Errorf("%s every time gave %+v, %v", name, got, err)
		}
	}
}

func TestAnAbortedScoreIsAskedAgain(t *testing.T) {
	server := spoiling(mockVLLM().endpoints(), completionsPath, false, 1, func(w http.ResponseWriter) { respond(w, finishing("abort")) })
	if got := score(t, open(t, serve(t, server)), engine.Text("x"), " "); got.Err != nil || got.LogProbs[0] != script("").logProb(" ") {
		t.Errorf("got %+v", got)
	}
}

func TestLastingErrorsInAStreamAreNotRetried(t *testing.T) {
	for _, lasting := range []object{{"code": 400, "message": "no such field"}, {"code": 500, "message": "Context size has been exceeded."}} {
		server := spoiling((&mockLlama{slots: 1}).endpoints(), "/completion", true, 1, func(w http.ResponseWriter) { emit(w, object{"error": lasting}) })
		request := engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1}, MaxTokens: 1}
		if got, err := open(t, serve(t, server)).Sample(t.Context(), []engine.SampleRequest{request}); err != nil || got[0].Err == nil {
			t.Errorf("%v gave %+v, %v", lasting, got, err)
		}
	}
}
