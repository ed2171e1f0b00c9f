package models_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/models"
)

// TestMain lets tests run a pull in a process of its own, to kill it or limit it.
func TestMain(m *testing.M) {
	name := os.Getenv("TEST_PULL")
	if name == "" {
		_ = os.Setenv("HF_TOKEN_PATH", os.DevNull) // no test may read the developer's login
		os.Exit(m.Run())
	}
	s, err := models.Open(models.OptionsFromEnv())
	if room, _ := strconv.ParseUint(os.Getenv("TEST_ROOM"), 10, 64); err == nil && room > 0 {
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: room})
	}
	if err == nil {
		_, err = s.Pull(context.Background(), name)
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// pullProcess can write no file past room bytes, as on a full disk; 0 is no limit.
func pullProcess(t *testing.T, h *fakeHub, s *models.Store, name string, room int) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = []string{"STEPBEAM_HOME=" + s.Dir(), "HF_ENDPOINT=" + h.url, "TEST_PULL=" + name, "TEST_ROOM=" + strconv.Itoa(room), "GORACE=atexit_sleep_ms=0"}
	return cmd
}

// stall makes the Hub hang after 1,000 bytes, and returns a function that waits
// until they are on disk and then gives their path.
func stall(t *testing.T, h *fakeHub, s *models.Store) (wait func() string) {
	h.serveWith(func(w http.ResponseWriter, r *http.Request) {
		h.serveWith(nil)
		h.sendStart(w, r, 1000)
		<-r.Context().Done()
	})
	return func() string {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			paths, _ := filepath.Glob(filepath.Join(s.Dir(), "downloads", "*", "*.gguf"))
			if len(paths) == 1 && len(read(t, paths[0])) == 1000 {
				return paths[0]
			}
		}
		t.Fatal("the download did not start")
		return ""
	}
}

// interrupt cancels a pull of hf:o/r after 1,000 bytes, and returns their path.
func interrupt(t *testing.T, h *fakeHub, s *models.Store) string {
	wait := stall(t, h, s)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		_, err := s.Pull(ctx, "hf:o/r")
		result <- err
	}()
	partial := wait()
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	h.expect(t, "tiny.gguf")
	return partial
}

func TestInterruptedPull(t *testing.T) {
	h := ggufHub(t)
	const rest = "tiny.gguf bytes=1000-"
	t.Run("resumes", func(t *testing.T) {
		s := h.store(t)
		interrupt(t, h, s)
		_, err := s.Find(t.Context(), "hf:o/r")
		wantError(t, err, "stepbeam models pull hf:o/r")
		pull(t, s, "hf:o/r")
		h.expect(t, rest)
	})
	t.Run("from a server that ignores Range", func(t *testing.T) {
		s := h.store(t)
		interrupt(t, h, s)
		h.serveWith(func(w http.ResponseWriter, r *http.Request) { h.sendStart(w, r, 1<<30) })
		pull(t, s, "hf:o/r")
		h.expect(t, rest)
	})
	t.Run("starts over if the beginning is damaged", func(t *testing.T) {
		s := h.store(t)
		testkit.NoError(t, os.WriteFile(interrupt(t, h, s), make([]byte, 1000), 0o644))
		pull(t, s, "hf:o/r")
		h.expect(t, rest, "tiny.gguf")
	})
}

func TestDroppedConnectionIsRetriedWhileItHelps(t *testing.T) {
	h := ggufHub(t)
	h.serveWith(func(w http.ResponseWriter, r *http.Request) { h.sendStart(w, r, 1000) })
	_, err := h.store(t).Pull(t.Context(), "hf:o/r")
	wantError(t, err, "stopped at 1000 of", "resumes")
	h.expect(t, "tiny.gguf", "tiny.gguf bytes=1000-")

	h.serveWith(func(w http.ResponseWriter, r *http.Request) {
		h.serveWith(nil)
		h.sendStart(w, r, 1000)
	})
	pull(t, h.store(t), "hf:o/r")
	h.expect(t, "tiny.gguf", "tiny.gguf bytes=1000-")
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) { f(p); return len(p), nil }

func TestPullTakesOverFromAKilledProcess(t *testing.T) {
	h := ggufHub(t)
	s := h.store(t)
	wait, first := stall(t, h, s), pullProcess(t, h, s, "hf:o/r", 0)
	testkit.NoError(t, first.Start())
	wait()
	killWhenWaiting := writerFunc(func(line []byte) {
		if strings.HasPrefix(string(line), "waiting for another process") {
			testkit.NoError(t, first.Process.Kill())
		}
	})
	pull(t, open(t, models.Options{Dir: s.Dir(), Endpoint: h.url, Progress: killWhenWaiting}), "hf:o/r")
	h.expect(t, "tiny.gguf", "tiny.gguf bytes=1000-")
	wantError(t, first.Wait(), "killed")
}

func TestSimultaneousPullsDownloadOnce(t *testing.T) {
	h := newHub(t, checkpointFiles(t))
	s := h.store(t)
	processes := []*exec.Cmd{pullProcess(t, h, s, "hf:o/r", 0), pullProcess(t, h, s, "hf:o/r:Q8_0", 0)}
	for _, p := range processes {
		testkit.NoError(t, p.Start())
	}
	for _, p := range processes {
		testkit.NoError(t, p.Wait())
	}
	pull(t, s, "hf:o/r")
	h.expect(t, shards...)
}

func TestFullDisk(t *testing.T) {
	h := newHub(t, checkpointFiles(t))
	s := h.store(t)
	stored := pull(t, s, "hf:o/r:q4_0")
	h.expect(t, shards...)
	failWith := func(room int, want string) {
		t.Helper()
		if out, err := pullProcess(t, h, s, "hf:o/r:f16", room).Output(); err == nil || !strings.Contains(string(out), want) {
			t.Fatalf("got %v and %q, want a failure with %q", err, out, want)
		}
		if list, err := s.List(); err != nil || len(list) != 1 || pull(t, s, list[0].Name) != stored {
			t.Fatalf("the store lists %v, %v; want only %v", list, err, stored)
		}
	}
	failWith(20_000, "stopped at 20000 of")
	h.expect(t, shards[0])
	failWith(50_000, "file too large") // room for a shard, but not for the GGUF
	h.expect(t, shards[0]+" bytes=20000-", shards[1])
	pull(t, s, "hf:o/r:f16")
	h.expect(t)
}

func TestPrefetchNeedsNoCgoAndLeavesNothingToDownload(t *testing.T) {
	h := newHub(t, checkpointFiles(t))
	s := h.store(t)
	prefetch := func() {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "go", "run", "./internal/prefetch", "llama-2-13b")
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "STEPBEAM_HOME="+s.Dir(), "HF_ENDPOINT="+h.url, "HF_HUB_CACHE="+t.TempDir(), "HF_TOKEN=", "STEPBEAM_OFFLINE=", "HF_HUB_OFFLINE=")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	prefetch()
	h.expect(t, shards...)
	pull(t, s, "llama-2-13b")
	h.expect(t)
	if prefetch(); h.expect(t) != 0 {
		t.Error("prefetch asked the Hub about a stored model")
	}
}
