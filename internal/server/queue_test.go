package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

// stalling holds each search after its first line, whose cells its scope then keeps, until the request ends.
type stalling struct{ engine.Model }

func (m stalling) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	if strings.HasSuffix(written(requests[0]), "\n") {
		<-ctx.Done()
	}
	return m.Model.Sample(ctx, requests)
}

func stallingRig(t *testing.T, amend func(*Server)) *rig {
	return newRig(t, func(s *Server) {
		s.options.Generator = stalling{s.options.Generator}
		amend(s)
	}, "first\nsecond")
}

// listen starts a stream, and returns a function that reads until a line has some text.
func (r *rig) listen(ctx context.Context) (await func(part string)) {
	response, err := http.DefaultClient.Do(r.request(ctx, chatPath, `{"stream": true, `+hello+`}`))
	testkit.NoError(r.T, err)
	r.Cleanup(func() { response.Body.Close() })
	testkit.Equal(r.T, response.Header.Get("Content-Type"), "text/event-stream")
	lines := bufio.NewScanner(response.Body)
	return func(part string) {
		r.Helper()
		for lines.Scan() {
			if strings.Contains(lines.Text(), part) {
				return
			}
		}
		r.Fatalf("the stream ended without %s", part)
	}
}

func TestAClientThatLeavesFreesItsPlaceAndItsCells(t *testing.T) {
	r := stallingRig(t, func(s *Server) { *s.queue, s.patience.silence = *newQueue(1, 1), time.Millisecond })
	running, leave := context.WithCancel(t.Context())
	r.listen(running)(`"content":"first"`) // long before the search ends
	r.awaitMetrics(fmt.Sprintf(`stepbeam_cache_cells{model="generator"} %d`, r.generator.Held().Cells))
	waiting, giveUp := context.WithCancel(t.Context())
	r.listen(waiting)(": searching")
	testkit.Contains(t, r.expect(http.StatusTooManyRequests, chatPath, "{"+hello+"}"), "queue_full")

	giveUp()
	r.awaitMetrics("stepbeam_requests_waiting 0", "stepbeam_requests_running 1")
	leave()
	r.awaitMetrics("stepbeam_requests_running 0", `stepbeam_cache_cells{model="generator"} 0`, `stepbeam_requests_total{code="499",route="/v1/chat/completions"} 2`)
	testkit.Equal(t, r.generator.Held().Cells, 0)
	r.awaitMetrics(fmt.Sprintf(`stepbeam_cache_cells{model="judge"} %d`, len("Each step of these solutions is checked, given the steps before it.\n\n"))) // its preamble
}

func TestConcurrentRequestsShareTheCache(t *testing.T) {
	r := stallingRig(t, func(*Server) {})
	r.listen(t.Context())("first")
	r.complete(chatPath, hello+`, "temperature": 0, "max_tokens": 1`)
	r.awaitMetrics(`stepbeam_tokens_total{kind="computed"} 1`) // the prompt's last row, for its logits
}

func TestUsageSaysNothingOfOtherRequests(t *testing.T) {
	r := stallingRig(t, func(*Server) {})
	usages := func() []usage {
		all := []usage{
			*r.complete(chatPath, hello+`, "temperature": 0, "max_tokens": 1`).Usage,
			*r.complete("/v1/score", `"prompt": "[user]Hello", "labels": ["abc", "x", "abd", "yz"]`).Usage,
		}
		for i := range all {
			all[i].Cost.Seconds = 0
		}
		return all
	}
	alone := usages()
	testkit.Equal(t, alone[0].Cost.ComputedTokens, alone[0].PromptTokens)
	testkit.Equal(t, alone[1].Cost.ComputedTokens, len("[user]Hello"+"ab"+"y"))
	r.listen(t.Context())("first")
	testkit.Equal(t, usages(), alone)
}

func TestRequestsInFlightAreToldOfAStopOrATimeout(t *testing.T) {
	r := stallingRig(t, func(s *Server) { s.patience.grace = time.Millisecond })
	await := r.listen(t.Context())
	await("first")
	testkit.NoError(t, r.stop())
	await(`data: {"error":{"message":"the server is stopping","type":"server_error","param":null,"code":"stopping"}}`)

	r = stallingRig(t, func(s *Server) { s.options.Timeout = time.Millisecond })
	testkit.Contains(t, r.expect(http.StatusGatewayTimeout, chatPath, "{"+hello+"}"), `"code":"timeout"`)
}

func TestASlowClientIsCutOffButASlowSearchIsNot(t *testing.T) {
	const short = 300 * time.Millisecond
	r := stallingRig(t, func(s *Server) { s.patience.request, s.patience.write, s.options.Timeout = short, short, 3*short })
	connection, err := net.Dial("tcp", r.address)
	testkit.NoError(t, err)
	defer connection.Close()
	fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{", chatPath)
	r.expect(http.StatusGatewayTimeout, chatPath, "{"+hello+"}")
	text, err := io.ReadAll(connection)
	testkit.NoError(t, err)
	testkit.Contains(t, string(text), "408 Request Timeout")
}
