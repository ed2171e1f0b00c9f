package server

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

const (
	chatPath, textPath = "/v1/chat/completions", "/v1/completions"

	template = `{% for m in messages %}[{{ m.role }}]{{ m.content }}<end>{% endfor %}{% if add_generation_prompt %}[assistant]{% endif %}`
	hello    = `"messages": [{"role": "user", "content": "Hello"}]`
	lead     = `"prompt": "[assistant]"`
)

var marks, _ = thought.MarksOf("<think>")

// A rig is a server on loopback. Its generator recites one of some replies, and its judge faults any chain that says "wrong".
type rig struct {
	*testing.T
	server           *Server
	address          string
	stop             func() error
	generator, judge *enginetest.Fake

	mutex   sync.Mutex
	prompts map[string]bool // all that the generator has been given
}

func testOptions() Options {
	s := search.DefaultSettings()
	s.Beams, s.Rollouts, s.Temperature = 2, 4, 1
	limits, _ := NewLimits(nil, s)
	return Options{Model: "fake", Settings: s, OpenSettings: s, FixedSeed: true, Limits: limits, Parallel: 4, Queue: 4}
}

// newRig lets amend, which may be nil, change the server before it serves.
func newRig(t *testing.T, amend func(*Server), replies ...string) *rig {
	r := &rig{T: t, prompts: map[string]bool{}}
	r.generator = enginetest.NewFake(enginetest.Options{Next: r.recite(replies), Cells: 2048})
	r.judge = enginetest.NewFake(enginetest.Options{Cells: 1024, Next: func(text string) map[string]float64 {
		if strings.Contains(text, "wrong") {
			return map[string]float64{"A": 1, "B": 99}
		}
		return map[string]float64{"A": 99, "B": 1}
	}})
	parsed, err := chat.Parse(chat.Source{Text: template})
	testkit.NoError(t, err)
	o := testOptions()
	o.Generator, o.Judge, o.Prompts = r.generator, r.judge, Prompts{General: prompter(t), Dialogue: parsed.Dialogue(), Marks: marks}
	o.Failed = func(err error) { t.Errorf("the server failed: %v", err) }
	if r.server = New(o); amend != nil {
		amend(r.server)
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- r.server.Serve(ctx, listener) }()
	r.address, r.stop = listener.Addr().String(), sync.OnceValue(func() error { cancel(); return <-served })
	t.Cleanup(func() { testkit.NoError(t, r.stop(), r.generator.Close(), r.judge.Close()) })
	return r
}

// prompter has no examples, which keeps the fakes quick.
func prompter(t *testing.T) *task.Prompter {
	custom, err := task.Load("custom")
	testkit.NoError(t, err, json.Unmarshal([]byte(`{"Examples": [], "Judge": {"Prose": []}}`), custom))
	p, err := custom.Prompter(task.Plan{}, search.CoT, "")
	testkit.NoError(t, err)
	return p
}

func (r *rig) recite(replies []string) func(string) map[string]float64 {
	return func(text string) map[string]float64 {
		start := 0
		for _, cue := range []string{"[assistant]", "Assistant:", "Solution:\n"} {
			if at := strings.LastIndex(text, cue); at >= 0 {
				start = max(start, at+len(cue))
			}
		}
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.prompts[text[:start]] = true
		next := map[string]float64{}
		for _, reply := range replies {
			if rest, ok := strings.CutPrefix(reply, text[start:]); ok {
				next[cmp.Or(rest[:min(1, len(rest))], enginetest.End)] = 1
			}
		}
		return next
	}
}

func (r *rig) saw(prompt string) {
	r.Helper()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.prompts[prompt] {
		r.Errorf("the generator did not see %q, only %v", prompt, r.prompts)
	}
}

// request posts a body, or with none gets the path. The headers are names and values.
func (r *rig) request(ctx context.Context, path, body string, headers ...string) *http.Request {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+r.address+path, strings.NewReader(body))
	testkit.NoError(r.T, err)
	if request.Header.Set("Content-Type", "application/json"); body == "" {
		request.Method = http.MethodGet
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	return request
}

func (r *rig) expect(status int, path, body string, headers ...string) string {
	r.Helper()
	response, err := http.DefaultClient.Do(r.request(r.Context(), path, body, headers...))
	testkit.NoError(r.T, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status {
		r.Fatalf("%s %.200s: got %d, %v, want %d: %s", path, body, response.StatusCode, err, status, text)
	}
	return string(text)
}

// received is a response or a chunk as a client reads it.
type received struct {
	ID, Object string
	Choices    []receivedChoice
	Usage      *usage
}

type receivedChoice struct {
	Index          int
	Text           string
	Message, Delta struct {
		Role, Content string
		Thought       string `json:"reasoning_content"`
	}
	FinishReason string `json:"finish_reason"`
	Search       found
}

func (c receivedChoice) reply() reply {
	return reply{c.Message.Thought + c.Delta.Thought, c.Text + c.Message.Content + c.Delta.Content}
}

func (r *rig) complete(path, fields string) received {
	r.Helper()
	return decode[received](r.T, r.expect(http.StatusOK, path, "{"+fields+"}"))
}

func (r *rig) chunks(path, fields string) (chunks []received) {
	r.Helper()
	events, done := strings.CutSuffix(r.expect(http.StatusOK, path, `{"stream": true, `+fields+"}"), "\n\ndata: [DONE]\n\n")
	testkit.Equal(r.T, done, true)
	for event := range strings.SplitSeq(events, "\n\n") {
		if !strings.HasPrefix(event, ":") {
			chunks = append(chunks, decode[received](r.T, strings.TrimPrefix(event, "data: ")))
		}
	}
	return chunks
}

// awaitMetrics waits until /metrics has all these lines.
func (r *rig) awaitMetrics(lines ...string) {
	r.Helper()
	for _, line := range lines {
		for start := time.Now(); !strings.Contains(r.expect(http.StatusOK, "/metrics", ""), "\n"+line+"\n"); time.Sleep(2 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				r.Fatalf("the metrics never had %s", line)
			}
		}
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	testkit.NoError(t, json.Unmarshal([]byte(text), &value))
	return value
}
