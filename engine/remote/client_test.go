package remote

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

func TestOnlyTemporaryFailuresAreRetried(t *testing.T) {
	for _, c := range []struct {
		status, failures, tries int
		succeeds                bool
	}{
		{http.StatusServiceUnavailable, 2, 3, true},
		{http.StatusTooManyRequests, 1, 2, true},
		{http.StatusServiceUnavailable, 99, maxRetries + 1, false},
		{http.StatusInternalServerError, 1, 2, true},
		{http.StatusBadGateway, 1, 2, true},
		{http.StatusGatewayTimeout, 1, 2, true},
		{http.StatusRequestTimeout, 1, 2, true},
		{http.StatusConflict, 1, 2, true},
		{http.StatusBadRequest, 1, 1, false},
		{http.StatusTemporaryRedirect, 1, 1, false},
	} {
		mock := &mockLlama{slots: 1}
		var tries atomic.Int32
		server := mock.endpoints()
		server["/completion"] = func(w http.ResponseWriter, r mockRequest) {
			if int(tries.Add(1)) > c.failures {
				mock.complete(w, r)
				return
			}
			w.Header().Set("Location", "/completion")
			refuse(w, c.status, "not now")
		}
		got := score(t, open(t, serve(t, server)), engine.Text("x"), " ")
		if int(tries.Load()) != c.tries || (got.Err == nil) != c.succeeds {
			t.Errorf("%+v: got %v after %d tries", c, got.Err, tries.Load())
		}
	}
}

func TestARequestWhoseConnectionBreaksIsSentAgain(t *testing.T) {
	for _, breaks := range []int{1, maxResends, maxResends + 1} {
		var tries atomic.Int32
		c, err := newClient(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if int(tries.Add(1)) <= breaks {
				panic(http.ErrAbortHandler)
			}
			_, _ = io.Copy(w, r.Body)
		})), "")
		if err != nil {
			t.Fatal(err)
		}
		var echo struct{ Prompt string }
		err = c.call(t.Context(), "/completion", object{"prompt": "x"}, &echo)
		if arrives := breaks <= maxResends; (err == nil) != arrives || (echo.Prompt == "x") != arrives || int(tries.Load()) != min(breaks, maxResends)+1 {
			t.Errorf("with %d breaks, got %+v and %v after %d tries", breaks, echo, err, tries.Load())
		}
	}
}

func TestErrorsAreShortPlainTextWithoutTheKey(t *testing.T) {
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		refuse(w, http.StatusUnauthorized, "\x1b[2J\n"+r.Header.Get("Authorization")+strings.Repeat("!", 5000))
	}))
	_, err := Open(t.Context(), url, Options{APIKey: "sesame"})
	if text := fmt.Sprint(err); !strings.Contains(text, `\x1b[2J\nBearer [key]!`) || len(text) > 600 {
		t.Errorf("got %q", text)
	}
}

func TestABrokenStreamIsAnError(t *testing.T) {
	for _, body := range []string{"", "data: <html>\n", `data: {"index":7}`, `data: {"error":{"message":"no"}}`, `data: {"tokens_predicted":1}`} {
		server := (&mockLlama{slots: 1}).endpoints()
		server["/completion"] = func(w http.ResponseWriter, _ mockRequest) { fmt.Fprint(w, body) }
		request := engine.SampleRequest{Prompt: engine.Text("x"), Seeds: []uint64{1}, MaxTokens: 5}
		if got, err := open(t, serve(t, server)).Sample(t.Context(), []engine.SampleRequest{request}); err != nil || got[0].Err == nil {
			t.Errorf("%q gave %+v, %v", body, got, err)
		}
	}
}

func TestOpenRefusesBadInput(t *testing.T) {
	url := serve(t, endpoints{"/v1/models": listing("one", "two")})
	for _, c := range [][2]string{
		{url, ""}, {url, "three"}, {url + "?key=sesame", "one"},
		{strings.TrimPrefix(url, "http://"), "one"}, {strings.Replace(url, "//", "//me:sesame@", 1), "one"},
	} {
		if _, err := Open(t.Context(), c[0], Options{Model: c[1]}); !badinput.Is(err) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%q got %v", c, err)
		}
	}
	if m, err := Open(t.Context(), url, Options{Model: "two"}); err != nil || m.Info().Model != "two" {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestABadRequestIsBadInput(t *testing.T) {
	for _, m := range []*Model{(&mockLlama{slots: 1}).open(t), mockOpenAI{mostListed: usualTop}.open(t)} {
		sampled, err := m.Sample(t.Context(), []engine.SampleRequest{{Prompt: engine.Text("x")}, {Prompt: engine.Prompt{Preamble: 1}, MaxTokens: 1}})
		if err != nil || !badinput.Is(sampled[0].Err) || !badinput.Is(sampled[1].Err) {
			t.Errorf("got %+v, %v", sampled, err)
		}
		scored, err := m.Score(t.Context(), []engine.ScoreRequest{{Prompt: engine.Text("x"), Labels: []string{""}}})
		if err != nil || !badinput.Is(scored[0].Err) {
			t.Errorf("got %+v, %v", scored, err)
		}
	}
}

func TestCloseEndsCalls(t *testing.T) {
	var m *Model
	server, returned := (&mockLlama{slots: 1}).endpoints(), make(chan struct{})
	defer close(returned)
	server["/completion"] = func(http.ResponseWriter, mockRequest) { m.Close(); <-returned }
	m = open(t, serve(t, server))
	request := engine.ScoreRequest{Prompt: engine.Text("x"), Labels: []string{"a"}}
	for range 2 {
		if _, err := m.Score(t.Context(), []engine.ScoreRequest{request, request}); !errors.Is(err, engine.ErrClosed) {
			t.Errorf("got %v", err)
		}
	}
}
