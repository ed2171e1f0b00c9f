package server

import (
	"context"
	"net/http"
)

// A queue lets some requests run while others wait, in the order of their arrival.
// Each channel holds a value for each of its places that is taken.
type queue struct {
	joined  chan struct{} // running or waiting
	running chan struct{}
}

func newQueue(parallel, waiting int) *queue {
	return &queue{joined: make(chan struct{}, parallel+waiting), running: make(chan struct{}, parallel)}
}

// admit does a request's work in a place of the queue, and within the time limit.
// If its context ends, the error says why.
func (s *Server) admit(x *exchange, work func(context.Context) error) error {
	select {
	case s.queue.joined <- struct{}{}:
		defer func() { <-s.queue.joined }()
	default:
		return errFull
	}
	ctx := x.request.Context()
	if limit := s.options.Timeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit,
			refusal(http.StatusGatewayTimeout, "timeout", "the request took more than the server's limit of %v; ask for a smaller search", limit))
		defer cancel()
	}
	x.suspendDeadline()
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// run calls work when it is the turn of a request that has joined, unless ctx ends first.
func (q *queue) run(ctx context.Context, work func() error) error {
	select {
	case q.running <- struct{}{}:
		defer func() { <-q.running }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
