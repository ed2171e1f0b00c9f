package engine

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/stepbeam/stepbeam/internal/backend"
)

// A Question is the calls that solve one problem. From the first of them that a
// deterministic engine gets, it serves no other call until the question ends.
type Question struct {
	mutex sync.Mutex
	held  []backend.Turn
	ended bool
}

// oneQuestion comes before any engine's lock, so that no two questions can each hold an engine that the other needs.
var oneQuestion = make(backend.Turn, 1)

// openQuestions holds each question that has not ended, by the goroutine that began it.
var openQuestions sync.Map

// BeginQuestion begins a question, or joins the one that the goroutine is in. Its calls are
// those in the scopes that it adopts, and all that this goroutine makes until it calls end.
func BeginQuestion() (q *Question, end func()) {
	id := goroutineID()
	open, joined := openQuestions.LoadOrStore(id, new(Question))
	q = open.(*Question)
	return q, func() {
		if !joined {
			openQuestions.CompareAndDelete(id, q)
			q.end()
		}
	}
}

// Adopt makes a scope the question's, and returns it. For nil it returns a closed one, which also keeps nothing.
func (q *Question) Adopt(scope *Scope) *Scope {
	scope = cmp.Or(scope, &Scope{closed: true})
	scope.question.Store(q)
	return scope
}

// lock waits until a call's question has the engine to itself. A call outside any question is one
// of its own. It needs no other engine, so it waits only for a question that has used this one.
func (e *Engine) lock(ctx context.Context, scope *Scope) (_ *Question, unlock func(), _ error) {
	if q := questionOf(scope); q != nil {
		if open, err := q.hold(ctx, oneQuestion, e.serving); open {
			return q, func() {}, err
		}
	}
	q := new(Question)
	_, err := q.hold(ctx, e.serving)
	return q, q.end, err
}

func questionOf(scope *Scope) *Question {
	if open, ok := openQuestions.Load(goroutineID()); ok {
		return open.(*Question)
	} else if scope != nil {
		return scope.question.Load()
	}
	return nil
}

// hold takes the locks that the question lacks, in order, unless it has ended.
func (q *Question) hold(ctx context.Context, locks ...backend.Turn) (open bool, _ error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, lock := range locks {
		if !q.ended && !slices.Contains(q.held, lock) {
			select {
			case lock <- struct{}{}:
				q.held = append(q.held, lock)
			case <-ctx.Done():
				return true, ctx.Err()
			}
		}
	}
	return !q.ended, nil
}

func (q *Question) end() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, lock := range q.held {
		<-lock
	}
	q.held, q.ended = nil, true
}

// goroutineID reads the head of a stack trace: "goroutine 7 [running]:". A solver's hooks are given no
// scope, so nothing else tells their calls, which must not wait for the question, from those that must.
func goroutineID() string {
	var head [40]byte
	return strings.Fields(string(head[:runtime.Stack(head[:], false)]))[1]
}
