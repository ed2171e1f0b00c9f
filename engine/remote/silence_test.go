package remote

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/install/silence"
)

const (
	okHeader   = "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"
	emptyEvent = "data: {}\n\n"
)

// trickling returns a client whose server, in memory, sends each text after a pause, and then nothing.
func trickling(t *testing.T, pause time.Duration, texts ...string) *client {
	t.Helper()
	c, err := newClient("http://127.0.0.1", "")
	if err != nil {
		t.Fatal(err)
	}
	c.http.Transport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		go func() {
			defer theirs.Close()
			if request, err := http.ReadRequest(bufio.NewReader(theirs)); err == nil {
				_, _ = io.Copy(io.Discard, request.Body)
			}
			for _, text := range texts {
				time.Sleep(pause)
				_, _ = io.WriteString(theirs, text)
			}
			_, _ = io.Copy(io.Discard, theirs)
		}()
		return ours, nil
	}}
	return c
}

func TestSilenceFailsACallOnceForAllItsRequests(t *testing.T) {
	for _, sent := range [][]string{nil, {okHeader}, {okHeader, `{"choi`}, {"HTTP/1.1 503 Busy\r\nConnection: close\r\n\r\n"}} {
		synctest.Test(t, func(t *testing.T) {
			c, start := trickling(t, 0, sent...), time.Now()
			m := &Model{client: c, dialect: newOpenAI(c, listedModel{}), open: t.Context()}
			_, err := m.Score(t.Context(), slices.Repeat([]engine.ScoreRequest{{Prompt: engine.Text("x")}}, 3*maxInFlight))
			if !errors.Is(err, silence.ErrSilent) || time.Since(start) != longestSilence {
				t.Errorf("after %q, got %v in %v", sent, err, time.Since(start))
			}
		})
	}
}

func TestASilentServerIsNotOpened(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, start := &Model{client: trickling(t, 0)}, time.Now()
		if err := m.discover(t.Context(), ""); !errors.Is(err, silence.ErrSilent) || time.Since(start) != longestSilenceUnqueued {
			t.Errorf("got %v in %v", err, time.Since(start))
		}
	})
}

func TestAStreamLastsAsLongAsBytesArrive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, events := trickling(t, longestSilence-time.Second, okHeader, emptyEvent, emptyEvent, emptyEvent, `data: {"half`), 0
		err := stream(t.Context(), c, completionsPath, object{}, func(completion) error { events++; return nil })
		if !errors.Is(err, silence.ErrSilent) || events != 3 {
			t.Errorf("got %v after %d events", err, events)
		}
	})
}
