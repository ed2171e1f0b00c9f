// Package program rates chains by a user's program, which reads and writes JSON lines. docs/methods.md gives their fields.
package program

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/stepbeam/stepbeam/search"
)

// A Program is a scorer that has yet to be started.
type Program struct {
	Path    string
	Env     []string
	Timeout time.Duration // for one candidate, from when its turn comes
}

// Find returns the program in a file, and the file's SHA-256. It does not search PATH.
func Find(path string) (p Program, hash string, err error) {
	if info, err := os.Stat(path); err != nil {
		return p, "", err
	} else if !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return p, "", fmt.Errorf("%s is not an executable file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return p, "", err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return p, "", err
	}
	p.Path, err = filepath.Abs(path)
	return p, fmt.Sprintf("%x", sum.Sum(nil)), err
}

var errNotRunning = errors.New("is not running")

// Rate fails. Only what [Program.Start] returns can rate.
func (p Program) Rate(context.Context, []search.Candidate) ([]search.Rating, error) {
	return nil, p.failed(errNotRunning)
}

func (p Program) failed(err error) error {
	return fmt.Errorf("%w: %s %w", search.ErrScorerFailed, filepath.Base(p.Path), err)
}

// A Scorer is a running program. A process that fails is ended, since its
// lines may be out of step, and the next candidate starts another.
type Scorer struct {
	program Program
	turn    chan struct{} // holds a token from a line's writing until its reply is read
	lastID  int           // belongs to the turn

	mutex   sync.Mutex
	process *process
	closed  bool
}

// Start starts the program. The caller must close it.
func (p Program) Start() (*Scorer, error) {
	s := &Scorer{program: p, turn: make(chan struct{}, 1)}
	_, err := s.running()
	return s, err
}

// Rate implements [search.Scorer]. The program is not asked about a chain that was cut off.
func (s *Scorer) Rate(ctx context.Context, candidates []search.Candidate) ([]search.Rating, error) {
	ratings := make([]search.Rating, len(candidates))
	for i, c := range candidates {
		if c.Chain.CutOff || c.From == len(c.Chain.Steps) {
			continue
		}
		var err error
		if ratings[i], err = s.await(ctx, requestFor(c)); err != nil {
			return nil, err
		}
	}
	return ratings, nil
}

// await leaves the exchange to finish by itself if the context ends, so that no other question gets its reply.
func (s *Scorer) await(ctx context.Context, r request) (search.Rating, error) {
	if err := ctx.Err(); err != nil {
		return search.Rating{}, err
	}
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return search.Rating{}, ctx.Err()
	}
	done := make(chan search.Rating, 1)
	go func() {
		rating, err := s.ask(r)
		if <-s.turn; err != nil {
			rating.Err = s.program.failed(err)
		}
		done <- rating
	}()
	select {
	case rating := <-done:
		return rating, rating.Err
	case <-ctx.Done():
		return search.Rating{}, ctx.Err()
	}
}

func (s *Scorer) ask(r request) (rating search.Rating, _ error) {
	p, err := s.running()
	if err != nil {
		return rating, err
	}
	s.lastID++
	r.ID = s.lastID
	line, err := p.exchange(r.line(), s.program.Timeout)
	if err == nil {
		rating, err = r.read(line)
	}
	if err != nil {
		p.stop(0)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.process = nil
	}
	return rating, err
}

func (s *Scorer) running() (_ *process, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return nil, errNotRunning
	} else if s.process == nil {
		s.process, err = start(s.program)
	}
	return s.process, err
}

// Close ends the program's input, and kills it unless it soon exits. It may be called twice.
func (s *Scorer) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed = true; s.process != nil {
		s.process.stop(timeToExit)
	}
}
