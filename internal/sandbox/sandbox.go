// Package sandbox runs model-written Python in real CPython, confined so that a
// program can compute and do nothing else. docs/answers.md is its manual.
//
// Python starts once, under Landlock, as a fork server. Each program runs in a
// fresh child of it, under rlimits and a seccomp allowlist as well. Programs
// that name sympy have a second server, which has imported it, and comparisons
// of answers in LaTeX a third.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	defaultTimeout = 5 * time.Second
	memoryLimit    = 512 << 20 // bytes of address space for each program
)

// Options configure a Sandbox. The zero value is the safe default.
type Options struct {
	// Unconfined gives programs all the user's rights. Time and memory are
	// still limited.
	Unconfined bool
	// Timeout limits the time that a program computes or sleeps. Time that it
	// waits for a processor is not counted. Zero means 5 seconds.
	Timeout time.Duration
}

// A Program is Python source and the way to its value.
type Program struct {
	Source string `json:"source"`
	// Result is an expression, evaluated after Source: "solution()" or "ans".
	Result string `json:"result"`
	// LaTeX has the value written in LaTeX, which keeps a root or a multiple of pi exact.
	LaTeX bool `json:"latex"`
}

// A request is what a child is sent.
type request struct {
	Program
	Arguments []string `json:"arguments,omitempty"` // the value of the variable "arguments"
}

// A library is what a server has imported before it forks.
type library string

const (
	noLibrary  library = ""
	sympy      library = "sympy"
	mathVerify library = "math_verify"
)

// kindMissing is a child's word for a pinned package that it could not import.
const kindMissing = "missing"

// The kinds of [Error].
const (
	KindException = "exception" // it did not compile, or raised
	KindTimeout   = "timeout"
	KindMemory    = "memory"
	KindOutput    = "output" // it printed too much, or its value is too long
	KindDenied    = "denied" // it tried something that the sandbox forbids
	KindCrash     = "crash"  // its process ended without a result
)

// An Error is a program's own failure. Its text is the program's to choose.
type Error struct{ Kind, Message string }

func (e *Error) Error() string { return e.Kind + ": " + e.Message }

// Info describes a started Sandbox.
type Info struct {
	Python      string   `json:"python"` // the interpreter's path
	Version     string   `json:"python_version"`
	Confined    bool     `json:"confined"`
	LandlockABI int      `json:"landlock_abi"` // 0 when unconfined
	Packages    string   `json:"packages"`     // the folder of the pinned packages
	Missing     []string `json:"missing"`      // which of sympy and dateutil it lacks
}

var errClosed = errors.New("sandbox: closed")

// A Sandbox runs programs. It is safe for concurrent use.
type Sandbox struct {
	python  *interpreter
	jail    *jail // nil when unconfined
	timeout time.Duration
	slots   chan struct{} // holds a token for each running program

	mu      sync.Mutex
	servers map[library]*server // nil once closed
}

// Start starts a Sandbox, which the caller must close. ctx bounds only the start.
// Where programs cannot be confined it fails, unless opts.Unconfined is set.
func Start(ctx context.Context, opts Options) (*Sandbox, error) {
	if opts.Timeout < 0 {
		return nil, fmt.Errorf("sandbox: negative timeout %v", opts.Timeout)
	}
	s := &Sandbox{
		timeout: cmp.Or(opts.Timeout, defaultTimeout),
		slots:   make(chan struct{}, runtime.NumCPU()),
		servers: map[library]*server{},
	}
	var err error
	if s.python, err = findInterpreter(ctx); err != nil {
		return nil, fmt.Errorf("sandbox: %w", err)
	}
	if !opts.Unconfined {
		if s.jail, err = newJail(s.python); err != nil {
			return nil, refusal(err)
		}
	}
	// Whatever would fail for every program fails here instead. A program's own
	// error, as under a tiny timeout, shows that its process did start.
	if _, err := s.Run(ctx, Program{Result: "None"}); err != nil && !errors.As(err, new(*Error)) {
		s.Close()
		if s.jail != nil && ctx.Err() == nil {
			return nil, refusal(errors.Unwrap(err))
		}
		return nil, err
	}
	return s, nil
}

func refusal(cause error) error {
	return fmt.Errorf("sandbox: cannot confine model-written programs: %w; "+
		"--style cot runs none, and needs no sandbox unless answers are of the type math; "+
		"to run them with all your rights, pass --unsafe-no-sandbox", cause)
}

// Run returns p's value as text, or "" if it gives no answer (None, nan or an
// infinity). An [*Error] is the program's own failure; any other error is ctx's
// or the sandbox's, as [ErrMissingPackages] is, and says nothing about
// the program. At most [runtime.NumCPU] programs run at once, and the others wait.
func (s *Sandbox) Run(ctx context.Context, p Program) (string, error) {
	return s.run(ctx, s.libraryFor(p), request{Program: p})
}

// libraryFor may guess wrong, which costs only time.
func (s *Sandbox) libraryFor(p Program) library {
	if mentions(p.Source+"\n"+p.Result, "sympy") && !slices.Contains(s.python.missing, "sympy") {
		return sympy
	}
	return noLibrary
}

func (s *Sandbox) run(ctx context.Context, imported library, p request) (string, error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	reply, err := s.attempt(ctx, imported, p)
	if err != nil && ctx.Err() == nil {
		// A dead server is found only by using it, and a new one takes its place.
		reply, err = s.attempt(ctx, imported, p)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, errClosed):
		return "", err
	case err != nil:
		return "", fmt.Errorf("sandbox: %w", err)
	case reply.Kind == kindMissing && len(s.python.missing) > 0:
		return "", s.Info().missingPackages()
	case reply.Kind == kindMissing: // the program only claims so
		return "", &Error{KindException, reply.Message}
	case reply.Kind != "":
		return "", &Error{reply.Kind, reply.Message}
	}
	return reply.Value, nil
}

func (s *Sandbox) attempt(ctx context.Context, imported library, p request) (reply, error) {
	if err := ctx.Err(); err != nil {
		return reply{}, err
	}
	srv, err := s.serverWith(imported)
	if err != nil {
		return reply{}, err
	}
	r, err := runChild(ctx, srv, p, s.timeout)
	if errors.Is(err, errServerLost) && ctx.Err() == nil {
		return reply{}, fmt.Errorf("%w: %s", errServerLost, srv.stop())
	}
	return r, err
}

// serverWith returns a library's server, and starts it if none is running.
func (s *Sandbox) serverWith(imported library) (*server, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.servers == nil {
		return nil, errClosed
	}
	if srv := s.servers[imported]; srv != nil && !srv.stopped.Load() {
		return srv, nil
	}
	srv, err := startServer(s.python, s.jail, s.timeout, imported)
	if err != nil {
		return nil, err
	}
	s.servers[imported] = srv
	return srv, nil
}

// Info describes the interpreter and its confinement.
func (s *Sandbox) Info() Info {
	info := Info{
		Python:   s.python.Executable,
		Version:  s.python.Version,
		Packages: s.python.packages,
		Missing:  slices.Clone(s.python.missing),
	}
	if s.jail != nil {
		info.Confined, info.LandlockABI = true, s.jail.abi
	}
	return info
}

// Close ends every process of the sandbox and waits for that. Calls of Run, in
// progress or later, then fail. Closing again does nothing.
func (s *Sandbox) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, srv := range s.servers {
		srv.stop()
	}
	s.servers = nil
	return nil
}
