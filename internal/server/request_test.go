package server

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// badRequests are bodies for a chat, with the code and the param of their errors.
var badRequests = map[string][2]string{
	`{`:                        {"invalid_json"},
	`[]`:                       {"invalid_json"},
	`null`:                     {"invalid_json"},
	strings.Repeat("[", 20000): {"invalid_json"},
	`{}`:                       {"missing_required_parameter", "messages"},
	`{"messages": []}`:         {"invalid_value", "messages"},
	`{"messages": "Hello"}`:    {"invalid_type", "messages"},

	`{"messages": [{"role": "user", "content": 1}]}`:                       {"invalid_type", "messages"},
	`{"messages": [{"role": "user", "content": " "}]}`:                     {"invalid_value", "messages"},
	`{"messages": [{"role": "user", "content": null}]}`:                    {"missing_required_parameter", "messages[0].content"},
	`{"messages": [{"role": "king", "content": "a"}]}`:                     {"invalid_value", "messages[0].role"},
	`{"messages": [{"role": "tool", "content": "a"}]}`:                     {"unsupported_parameter", "messages[0]"},
	`{"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}`: {"unsupported_parameter", "messages[0].content[0]"},

	`{` + hello + `, "tools": [{}], "tool_choice": "required"}`:   {"unsupported_parameter", "tool_choice"},
	`{` + hello + `, "logprobs": true}`:                           {"unsupported_parameter", "logprobs"},
	`{` + hello + `, "response_format": {"type": "json_object"}}`: {"unsupported_parameter", "response_format"},
	`{` + hello + `, "beam": 2}`:                                  {"unknown_parameter", "beam"},
	`{` + hello + `, "beams": 9}`:                                 {"limit_exceeded", "beams"},
	`{` + hello + `, "beams": 1.5}`:                               {"invalid_type", "beams"},
	`{` + hello + `, "n": 0}`:                                     {"invalid_value", "n"},
	`{` + hello + `, "n": 17}`:                                    {"limit_exceeded", "n"},
	`{` + hello + `, "top_p": 2}`:                                 {"invalid_value", "top_p"},
	`{` + hello + `, "max_completion_tokens": 0}`:                 {"invalid_value", "max_completion_tokens"},
	`{` + hello + `, "method": "cross-tot"}`:                      {"invalid_value", "method"},
	`{` + hello + `, "stop": [1]}`:                                {"invalid_type", "stop"},
}

func TestBadRequestsGetOpenAIsErrors(t *testing.T) {
	r := newRig(t, nil)
	refused := func(status int, path, body string, want [2]string) {
		t.Helper()
		e := decode[struct {
			Error struct{ Message, Type, Param, Code string }
		}](t, r.expect(status, path, body)).Error
		if [2]string{e.Code, e.Param} != want || e.Type != "invalid_request_error" || e.Message == "" || !strings.HasPrefix(e.Message, e.Param) {
			t.Errorf("%.100s: got %+v, want %v", body, e, want)
		}
	}
	for body, want := range badRequests {
		refused(http.StatusBadRequest, chatPath, body, want)
	}
	long := func(bytes int) string { return `{"stream": true, "prompt": "` + strings.Repeat("a", bytes) + `"}` }
	refused(http.StatusBadRequest, textPath, long(1500), [2]string{"context_length_exceeded"}) // for the judge
	refused(http.StatusBadRequest, textPath, long(3000), [2]string{"context_length_exceeded"})
	refused(http.StatusRequestEntityTooLarge, textPath, long(maxBodyBytes), [2]string{"request_too_large"})
	refused(http.StatusBadRequest, textPath, `{"prompt": [1, 2]}`, [2]string{"invalid_type", "prompt"})
	refused(http.StatusBadRequest, textPath, `{"prompt": ["a", "b"], "n": 9}`, [2]string{"limit_exceeded", "prompt"})
	refused(http.StatusBadRequest, "/v1/score", `{"prompt": "a", "labels": [""]}`, [2]string{"invalid_value", "labels"})
	refused(http.StatusMethodNotAllowed, chatPath, "", [2]string{"method_not_allowed"})
	refused(http.StatusNotFound, "/v1/embeddings", "{}", [2]string{"unknown_url"})
	testkit.Equal(t, r.generator.Rows()+r.judge.Rows(), 0)
	r.awaitMetrics(`stepbeam_requests_total{code="404",route="/"} 1`)
}

func TestLimitsAdmitTheDefaults(t *testing.T) {
	s := search.DefaultSettings()
	s.Beams = 20
	limits, err := NewLimits(map[string]int{"n": 2}, s)
	testkit.Equal(t, []any{limits["beams"], limits["n"], err}, []any{20, 2, nil})
	for _, name := range []string{"beams", "beam"} {
		_, err := NewLimits(map[string]int{name: 19}, s)
		testkit.Equal(t, badinput.Is(err), true)
	}
}

// FuzzRequest checks that any body is either refused as the client's fault, or within every limit.
func FuzzRequest(f *testing.F) {
	for body := range badRequests {
		f.Add([]byte(body[:min(len(body), 200)]))
	}
	f.Add([]byte(`{` + hello + `, "stream": true, "stream_options": {"include_usage": true}, "seed": -1, "stop": "a", "pick": "vote"}`))
	f.Add([]byte(`{"prompt": ["a", "b"], "n": 2, "stop": ["\n"], "method": "frugal", "max_tokens": 9, "temperature": 0}`))
	f.Add([]byte(`{"prompt": "a", "labels": ["b"]}`))
	o := testOptions()
	f.Fuzz(func(t *testing.T, body []byte) {
		refused := func(err error) bool {
			if e, ok := errors.AsType[*apiError](err); err != nil && (!ok || e.status != http.StatusBadRequest || len(e.Message) > 2000) {
				t.Fatalf("got the error %v", err)
			}
			return err != nil
		}
		if r, err := parseScore(body); !refused(err) && (len(r.Labels) == 0 || r.Prompt.String() == "") {
			t.Fatalf("accepted %+v", r)
		}
		for _, kind := range []api{chatAPI, textAPI} {
			r, err := o.parse(kind, body)
			if refused(err) {
				continue
			}
			testkit.NoError(t, r.settings.Check(), o.Limits.check(r.settings, r.n*max(1, len(r.prompts))))
			if r.n < 1 || len(r.messages)+len(r.prompts) == 0 || len(r.stops) > maxStops {
				t.Fatalf("accepted %+v", r)
			}
		}
	})
}

func TestWhatRealClientsSendIsTaken(t *testing.T) {
	r := newRig(t, nil, "a\nb")
	for _, fields := range []string{
		`"tools": [{"type": "function", "function": {"name": "search_web"}}]`,
		`"functions": [{"name": "f"}], "function_call": "auto"`,
		`"repetition_penalty": 1.0, "min_p": 0, "length_penalty": 1, "min_tokens": 0, "ignore_eos": false, "use_beam_search": false, "top_k": -1`,
	} {
		testkit.Equal(t, r.complete(chatPath, hello+", "+fields).Choices[0].FinishReason, "stop")
	}
}
