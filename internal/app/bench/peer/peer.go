// Package peer runs llama-server as a child process, for benchmarks and tests.
package peer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	loopback     = "127.0.0.1"
	pollInterval = 20 * time.Millisecond
	pollTimeout  = 2 * time.Second
)

// A Server is a running llama-server.
type Server struct {
	URL string
	// Close stops the server and waits for it. It fails if the server had ended by itself, and may be called twice.
	Close func() error

	cmd     *exec.Cmd
	log     tail
	exited  chan struct{}
	exitErr error // set before exited closes
}

// Start runs the llama-server at path on a free loopback port, and waits until
// it has loaded its model. ctx limits only that wait.
func Start(ctx context.Context, path string, args ...string) (*Server, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + net.JoinHostPort(loopback, port), exited: make(chan struct{})}
	s.cmd = exec.Command(path, slices.Concat(args, []string{"--host", loopback, "--port", port})...)
	s.cmd.Stdout, s.cmd.Stderr = &s.log, &s.log
	s.cmd.WaitDelay = time.Second // a wrapper script's children may keep the log's pipe open
	tieToParent(s.cmd)

	started := make(chan error)
	go s.run(started)
	if err := <-started; err != nil {
		return nil, fmt.Errorf("starting llama-server: %w", err)
	}
	if err := s.awaitHealth(ctx); err != nil {
		s.kill()
		return nil, s.explain(err)
	}
	s.Close = sync.OnceValue(s.stop)
	return s, nil
}

// run keeps its thread for as long as the server lives, because the kernel
// takes the end of the thread that started a child for the end of its parent.
func (s *Server) run(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := s.cmd.Start()
	if started <- err; err == nil {
		s.exitErr = s.cmd.Wait()
		close(s.exited)
	}
}

func (s *Server) awaitHealth(ctx context.Context) error {
	for !s.healthy(ctx) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.exited:
			return s.earlyExit()
		case <-time.After(pollInterval):
		}
	}
	return nil
}

func (s *Server) healthy(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+"/health", nil)
	if err != nil {
		return false
	}
	request.Close = true // an idle connection would occupy one of the server's threads
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

func (s *Server) stop() error {
	select {
	case <-s.exited:
		return s.explain(s.earlyExit())
	default:
		s.kill()
		return nil
	}
}

func (s *Server) kill() {
	_ = s.cmd.Process.Kill() // it fails only if the process is gone
	<-s.exited
}

func (s *Server) earlyExit() error {
	if s.exitErr == nil {
		return errors.New("it ended by itself")
	}
	return fmt.Errorf("it ended by itself: %w", s.exitErr)
}

// explain reads the log, so the server must have exited.
func (s *Server) explain(err error) error {
	return fmt.Errorf("llama-server: %w; its log ends:\n%s", err, s.log.String())
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

const (
	tailBytes = 8 << 10
	tailLines = 15
)

// A tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(0, len(t.kept)-tailBytes):]
	return len(p), nil
}

func (t *tail) String() string {
	lines := strings.Split(strings.TrimSpace(strings.ToValidUTF8(string(t.kept), "")), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
