package hub

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/install/download"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

const (
	content = "[]" // both an empty list of files, and a file
	hangUp  = 0    // in place of a status
)

// troubled returns a client whose server first fails so many times, and the pauses that the client asks for.
func troubled(t *testing.T, failures int32, status int, header ...string) (*Client, *[]time.Duration) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		switch {
		case requests.Add(1) > failures:
			fmt.Fprint(w, content)
		case status == hangUp:
			panic(http.ErrAbortHandler)
		default:
			for i := 0; i < len(header); i += 2 {
				w.Header().Set(header[i], header[i+1])
			}
			w.WriteHeader(status)
		}
	}))
	t.Cleanup(server.Close)
	client, err := New(server.URL, "", &strings.Builder{})
	testkit.NoError(t, err)
	var pauses []time.Duration
	client.web.After = func(pause time.Duration) <-chan time.Time {
		pauses = append(pauses, pause)
		return time.After(0)
	}
	return client, &pauses
}

func TestPassingFailuresAreRetriedFiveTimes(t *testing.T) {
	file := download.File{Path: "a.gguf", Size: int64(len(content)), Hash: fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}
	for _, status := range []int{hangUp, 408, 429, 500, 502, 503, 504} {
		for failures, succeeds := range map[int32]bool{5: true, 6: false} {
			lister, listPauses := troubled(t, failures, status)
			_, listErr := lister.List(t.Context(), "o/r")
			loader, loadPauses := troubled(t, failures, status)
			loadErr := loader.Download(t.Context(), "o/r", "", file, filepath.Join(t.TempDir(), "a"), func(_, _ int64) {})
			if (listErr == nil) != succeeds || (loadErr == nil) != succeeds {
				t.Errorf("after %d answers of %d, got %v and %v", failures, status, listErr, loadErr)
			}
			testkit.Equal(t, fmt.Sprint(*listPauses, *loadPauses), "[1s 2s 4s 8s 8s] [1s 2s 4s 8s 8s]")
		}
	}
}

func TestTheServerSaysWhenToReturn(t *testing.T) {
	for _, c := range []struct {
		status int
		header []string
		want   string
	}{
		{429, []string{"RateLimit", `"resolvers";r=0;t=299`, "Retry-After", "7"}, "5m0s"},
		{429, []string{"Retry-After", "7"}, "7s"},
		{429, []string{"Retry-After", "Fri, 26 Jul 2024 00:00:00 GMT"}, "0s"},
		{429, []string{"Retry-After", "soon"}, "1s"},
		{503, []string{"RateLimit", `"api";r=499;t=200`}, "1s"},
	} {
		client, pauses := troubled(t, 1, c.status, c.header...)
		_, err := client.List(t.Context(), "o/r")
		testkit.NoError(t, err)
		testkit.Equal(t, fmt.Sprint(*pauses), "["+c.want+"]")
		testkit.Contains(t, fmt.Sprint(client.web.Notes), "trying again in "+c.want)
	}
}

func TestLastingFailuresAreNotRetried(t *testing.T) {
	for status, want := range map[int]string{401: "refused", 404: "not found", 501: "HTTP 501", 429: "try again later, in 24h"} {
		client, pauses := troubled(t, 1, status, "Retry-After", "86400")
		_, err := client.List(t.Context(), "o/r")
		testkit.Contains(t, fmt.Sprint(err), want)
		testkit.Equal(t, len(*pauses), 0)
	}
}

func TestAPauseCanBeInterrupted(t *testing.T) {
	client, _ := troubled(t, 1, http.StatusServiceUnavailable)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client.web.After = func(time.Duration) <-chan time.Time { cancel(); return nil }
	if _, err := client.List(ctx, "o/r"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
