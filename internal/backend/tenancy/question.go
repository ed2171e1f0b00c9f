package tenancy

import (
	"context"
	"sync"
)

// A Question is the calls that solve one problem, one after another. Deterministic engines serve one at a time.
type Question struct {
	mutex sync.Mutex
	alone bool // it holds solo
}

type questionKey struct{}

// solo holds a value while a question has the deterministic engines to itself. There is one
// for them all, so that no two questions can each hold an engine that the other needs.
var solo = make(chan struct{}, 1)

// asking holds the open question of each goroutine that has begun one.
var asking sync.Map

// Ask returns a context whose calls belong to one question, until end is called.
// Within a question, it begins no other. That goes by the goroutine as well as the context: a
// solver's hooks get no context, and as other questions their calls would wait for their own.
func Ask(ctx context.Context) (_ context.Context, end func()) {
	if ctx.Value(questionKey{}) != nil {
		return ctx, func() {}
	}
	asker := goroutine()
	q, within := asking.LoadOrStore(asker, new(Question))
	ctx = context.WithValue(ctx, questionKey{}, q)
	if within {
		return ctx, func() {}
	}
	return ctx, func() {
		asking.CompareAndDelete(asker, q)
		q.(*Question).end()
	}
}

// Alone waits until no other question has the deterministic engines, and returns
// the context's question, which has them to its end. ctx must come from [Ask].
func Alone(ctx context.Context) (*Question, error) {
	q := ctx.Value(questionKey{}).(*Question)
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if !q.alone {
		select {
		case solo <- struct{}{}:
			q.alone = true
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return q, nil
}

func (q *Question) end() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.alone {
		q.alone = false
		<-solo
	}
}
