package peer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// TestMain lets the test binary play a server, or a parent that leaves one behind.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case "serve":
		var polls atomic.Int32
		_ = http.ListenAndServe(net.JoinHostPort(os.Args[3], os.Args[5]), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if polls.Add(1) < 3 {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		}))
	case "fail":
		fmt.Fprint(os.Stderr, "first line\n", strings.Repeat("loading\n", 5000), "no such model\n")
		os.Exit(3)
	case "hang":
		time.Sleep(time.Minute)
	case "abandon":
		if s, err := Start(context.Background(), os.Args[0], "serve"); err == nil {
			fmt.Print(s.URL)
		}
	default:
		m.Run()
	}
}

func TestServesFromStartUntilClose(t *testing.T) {
	s, err := Start(t.Context(), os.Args[0], "serve")
	if err != nil {
		t.Fatal(err)
	}
	if !s.healthy(t.Context()) {
		t.Error("Start returned before the server was ready")
	}
	if err := errors.Join(s.Close(), s.Close()); err != nil || s.healthy(t.Context()) {
		t.Errorf("Close gave %v, or left the server running", err)
	}
}

func TestFailureShowsTheEndOfTheLog(t *testing.T) {
	_, err := Start(t.Context(), os.Args[0], "fail")
	if text := fmt.Sprint(err); !strings.Contains(text, "exit status 3") || !strings.HasSuffix(text, "no such model") || strings.Contains(text, "first line") {
		t.Errorf("got %v", err)
	}
}

func TestStartEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Start(ctx, os.Args[0], "hang"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestDiesWithItsParent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux ties a child to its parent")
	}
	url, err := exec.Command(os.Args[0], "abandon").Output()
	if err != nil || len(url) == 0 {
		t.Fatalf("got %q, %v", url, err)
	}
	orphan := Server{URL: string(url)}
	for deadline := time.Now().Add(5 * time.Second); orphan.healthy(t.Context()); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			t.Fatal("the server outlived its parent")
		}
	}
}
