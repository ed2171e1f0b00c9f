package engine

import (
	"sync"
	"sync/atomic"
)

// A Scope groups the requests of one question, or of one client's call.
//
// It keeps cached what its latest call to each model used, so that the next
// call can continue from there. Whatever that next call does not continue is
// freed, because even idle cells slow attention. A request with a nil scope
// keeps nothing but its preamble.
//
// The zero value is an open scope. It is safe for concurrent use.
type Scope struct {
	mutex    sync.Mutex
	closed   bool
	releases []func()
	question atomic.Pointer[Question] // that adopted it, if any
}

// Close frees every cell that only this scope used, preambles excepted.
// Requests that still name it are served, and keep nothing.
func (s *Scope) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, release := range s.releases {
		release()
	}
	s.closed, s.releases = true, nil
}

// Closed reports whether Close has been called.
func (s *Scope) Closed() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.closed
}

// onClose arranges for Close to call release, unless it is too late for that.
func (s *Scope) onClose(release func()) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.closed {
		s.releases = append(s.releases, release)
	}
	return !s.closed
}
