// Package silence ends an HTTP request that has waited too long for its next byte.
// A limit on the whole request would also end a long one that is making progress.
package silence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

var (
	// ErrSilent is in the error of a request that reached its limit.
	ErrSilent = errors.New("the server sent nothing")
	// ErrBrokenOff is in the error of a body that failed, though its request was not cancelled.
	ErrBrokenOff = errors.New("the server's reply broke off")
)

// Watch calls send, and cancels the context that it gave it once the response, or
// any read of its body, takes longer than limit. Closing the body ends the watch.
func Watch(ctx context.Context, limit time.Duration, send func(context.Context) (*http.Response, error)) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(limit, func() { cancel(fmt.Errorf("%w for %v", ErrSilent, limit)) })
	response, err := send(ctx)
	timer.Stop()
	if err != nil {
		defer cancel(nil)
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	response.Body = watchedBody{response.Body, ctx, cancel, limit, timer}
	return response, nil
}

type watchedBody struct {
	body   io.ReadCloser
	ctx    context.Context // of the request
	cancel context.CancelCauseFunc
	limit  time.Duration
	timer  *time.Timer
}

func (b watchedBody) Read(p []byte) (int, error) {
	b.timer.Reset(b.limit)
	n, err := b.body.Read(p)
	b.timer.Stop() // the time between reads is ours
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	return n, cmp.Or(context.Cause(b.ctx), fmt.Errorf("%w: %w", ErrBrokenOff, err))
}

func (b watchedBody) Close() error {
	defer b.cancel(nil)
	return b.body.Close()
}
