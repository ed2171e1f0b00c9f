package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

// A served is a running stepbeam serve, on a free port of loopback.
type served struct {
	*testing.T
	cmd      *exec.Cmd
	log      *bufio.Reader
	url, key string
}

func (u *user) serve(model, flags string) *served {
	s := &served{T: u.T, cmd: u.command("stepbeam", on(model, "serve --listen 127.0.0.1:0 "+flags)...)}
	stderr, err := s.cmd.StderrPipe()
	testkit.NoError(u.T, err, s.cmd.Start())
	s.log = bufio.NewReader(stderr)
	for seen := ""; s.url == ""; {
		line, err := s.log.ReadString('\n')
		if seen += line; err != nil {
			u.Fatalf("the server did not start:\n%s", seen)
		}
		if _, place, ok := strings.Cut(line, " at http://"); ok {
			s.url = "http://" + strings.TrimSuffix(place, "/v1\n")
		}
	}
	return s
}

// call posts a body, or with none gets the path.
func (s *served) call(ctx context.Context, path, body string) (status int, _ string, _ error) {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+s.key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

func (s *served) expect(want int, path, body string) string {
	s.Helper()
	status, text, err := s.call(s.Context(), path, body)
	if err != nil || status != want {
		s.Fatalf("%s: got %d, %v, want %d: %s", path, status, err, want, text)
	}
	return text
}

// metrics returns each series by its name and labels.
func (s *served) metrics() map[string]float64 {
	values := map[string]float64{}
	for line := range strings.Lines(s.expect(http.StatusOK, "/metrics", "")) {
		series, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		values[series], _ = strconv.ParseFloat(value, 64) // a comment gives 0
	}
	return values
}

// stop checks that SIGTERM ends the server with exit code 0, and that it has had no fault to report.
func (s *served) stop() {
	testkit.NoError(s.T, s.cmd.Process.Signal(syscall.SIGTERM))
	log, err := io.ReadAll(s.log)
	testkit.Equal(s.T, string(log), "")
	testkit.NoError(s.T, err, s.cmd.Wait())
}

func TestServeAnswersUntilItIsStopped(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFile(t, u.file("key"), "sesame\n")
	s := u.serve(tinyModel(t), "--api-key-file key --beams 2 --max-tokens 4 --limits beams=3")
	s.expect(http.StatusUnauthorized, "/v1/models", "")
	s.key = "sesame"
	testkit.Contains(t, s.expect(http.StatusOK, "/v1/models", ""), `"id":"tiny.gguf"`)

	const question = `{"messages": [{"role": "user", "content": "2 + 4?"}], "seed": 1`
	reply := decode[object](t, s.expect(http.StatusOK, "/v1/chat/completions", question+"}"))
	testkit.Equal(t, reply["choices"].([]any)[0].(object)["finish_reason"], "length") // random weights seldom end a line
	testkit.Equal(t, reply["usage"].(object)["completion_tokens"], 16.0)
	hasFields(t, reply["usage"].(object)["cost"], costFields)
	testkit.Contains(t, s.expect(http.StatusBadRequest, "/v1/chat/completions", question+`, "beams": 4}`), "at most 3")
	testkit.Contains(t, s.expect(http.StatusOK, "/v1/completions", `{"prompt": "2 + 4 =", "stream": true}`), "data: [DONE]")
	testkit.Contains(t, s.expect(http.StatusOK, "/v1/score", `{"prompt": "2 + 4 =", "labels": ["6"]}`), `"logprobs":{"6":-`)
	testkit.Equal(t, s.metrics()[`stepbeam_cache_cells{model="generator"}`], 0)
	s.stop()
}

func TestServeRefusesBadFlagsBeforeItLoads(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for flag, want := range map[string]string{
		"--api-key=": "not empty", "--listen=8080": "HOST:PORT", "--method=cross-tot": "to serve, --method", "--style=pal": "need a --task",
		"--limits=beam=3": `"beam" is not one of`,
	} {
		_, stderr := u.run(2, "", "serve", flag)
		testkit.Contains(t, stderr, want)
	}
}
