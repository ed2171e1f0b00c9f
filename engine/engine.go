package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/badinput/recovered"
)

// ErrClosed is the error of calls that a model's Close interrupts or precedes.
// An [Engine] also closes itself after a panic, and the error then tells of that.
var ErrClosed = errors.New("the model is closed")

// An Engine is a [Model] over one KV cache. Concurrent calls share its batches.
type Engine struct {
	backend backend.Backend
	serving backend.Turn // held by the question that a deterministic engine serves

	mutex sync.Mutex
	inbox []func(*scheduler)
	wake  chan struct{} // holds a value when the inbox may not be empty

	reading   sync.RWMutex // held for reading while the tokenizer is in use, which Close must outwait
	stop      sync.Once
	stopping  chan struct{}
	loopEnded chan struct{}
	failure   atomic.Pointer[error] // what ended the loop, if Close did not
}

// New starts an engine, which takes over the backend. It serves the packages
// engine/llama and engine/enginetest; other programs get their engines from those.
func New(b backend.Backend) *Engine {
	e := &Engine{backend: b, serving: make(backend.Turn, 1), wake: make(chan struct{}, 1), stopping: make(chan struct{}), loopEnded: make(chan struct{})}
	go e.loop()
	return e
}

// Close interrupts the calls in flight, frees the cache, and waits for a snapshot that is being written.
func (e *Engine) Close() error {
	e.stop.Do(func() {
		close(e.stopping)
		e.backend.Context.Abort()
		<-e.loopEnded
		e.reading.Lock()
		defer e.reading.Unlock()
		e.backend.Context.Close()
		if e.backend.Snapshots != nil {
			e.backend.Snapshots.Wait()
		}
	})
	return nil
}

// BeginRun lets runs use one engine in turn, each at the cost that it would have alone. An idle
// preamble slows attention, and outlasts the branches of questions in flight. So at its next call
// the engine drops all that it has cached, except what that call's own preambles consist of.
func (e *Engine) BeginRun() { e.post(func(s *scheduler) { s.newRun = true }) }

// loop is the only goroutine that touches the scheduler, the cache and the context.
func (e *Engine) loop() {
	defer close(e.loopEnded)
	s := newScheduler(&e.backend, e.post)
	for {
		if len(s.jobs) == 0 {
			select {
			case <-e.wake:
			case <-e.stopping:
			}
		}
		if e.isStopping() {
			return
		}
		// Calls that arrive while another engine has the turn can still join this batch.
		select {
		case e.backend.Turn <- struct{}{}:
		case <-e.stopping:
			return
		}
		err := recovered.Call(func() error { return e.takeTurn(s) })
		<-e.backend.Turn
		if err != nil { // the cache is in an unknown state
			e.failure.Store(&err)
			go e.Close()
			return
		}
	}
}

func (e *Engine) takeTurn(s *scheduler) error {
	for _, message := range e.takeInbox() {
		message(s)
	}
	err := s.step()
	s.watcher.Cached(s.cache.Used().Cells)
	return err
}

// whyClosed is the error of a call that finds the engine stopping.
func (e *Engine) whyClosed() error {
	if failure := e.failure.Load(); failure != nil {
		return fmt.Errorf("%w, since %w", ErrClosed, *failure)
	}
	return ErrClosed
}

func (e *Engine) isStopping() bool {
	select {
	case <-e.stopping:
		return true
	default:
		return false
	}
}

// post has the loop run a message between two batches. It does not wait for that.
func (e *Engine) post(message func(*scheduler)) {
	if e.isStopping() {
		return
	}
	e.mutex.Lock()
	e.inbox = append(e.inbox, message)
	e.mutex.Unlock()
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

func (e *Engine) takeInbox() []func(*scheduler) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	inbox := e.inbox
	e.inbox = nil
	return inbox
}

// withReader calls read on the caller's goroutine, unless the engine is closed.
func (e *Engine) withReader(read func(*reader)) error {
	e.reading.RLock()
	defer e.reading.RUnlock()
	if e.isStopping() {
		return e.whyClosed()
	}
	read(&reader{Backend: &e.backend})
	return nil
}

// run turns each of n requests into jobs, and returns their paths once all are done. After
// an error the loop may still be writing their results, so the caller must not read them.
func (e *Engine) run(ctx context.Context, n int, jobsOf func(r *reader, request int) []*job) ([][]Path, error) {
	requests := make([][]*job, n)
	err := e.withReader(func(r *reader) {
		for i := range requests {
			requests[i] = jobsOf(r, i)
		}
	})
	jobs := slices.Concat(requests...)
	if err := cmp.Or(ctx.Err(), err); err != nil || len(jobs) == 0 {
		return nil, err
	}
	c := &call{ctx: ctx, unfinished: len(jobs), done: make(chan struct{})}
	if e.backend.Deterministic {
		question, unlock, err := e.lock(ctx, jobs[0].scope)
		if err != nil {
			return nil, err
		}
		defer unlock()
		c.question = question
	}
	e.post(func(s *scheduler) { s.admit(c, jobs) })
	select {
	case <-c.done:
	case <-ctx.Done():
	case <-e.stopping:
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case e.isStopping():
		return nil, e.whyClosed()
	}
	paths := make([][]Path, n)
	for i, jobs := range requests {
		countReused(jobs)
		paths[i] = pathsOf(jobs)
	}
	return paths, c.err
}
