package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	longestSilence         = 10 * time.Minute // a request may be queued behind other clients'
	longestSilenceUnqueued = time.Minute      // for what a server says about itself
)

var errSilent = errors.New("the server sent nothing")

// A silenceWatch cancels a request that has waited too long for its next byte.
type silenceWatch struct {
	ctx    context.Context // for the request
	cancel context.CancelCauseFunc
	limit  time.Duration
	timer  *time.Timer
}

func watchSilence(ctx context.Context, limit time.Duration) *silenceWatch {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(limit, func() { cancel(fmt.Errorf("%w for %v", errSilent, limit)) })
	return &silenceWatch{ctx: ctx, cancel: cancel, limit: limit, timer: timer}
}

func (w *silenceWatch) stop() {
	w.timer.Stop()
	w.cancel(nil)
}

// explain returns why the request was cancelled, or err if it was not.
func (w *silenceWatch) explain(err error) error {
	if cause := context.Cause(w.ctx); cause != nil {
		return cause
	}
	return err
}

// over returns a body whose reads are watched. Closing it stops the watch.
func (w *silenceWatch) over(body io.ReadCloser) io.ReadCloser { return watchedBody{body, w} }

type watchedBody struct {
	body  io.ReadCloser
	watch *silenceWatch
}

func (b watchedBody) Read(p []byte) (int, error) {
	b.watch.timer.Reset(b.watch.limit)
	n, err := b.body.Read(p)
	b.watch.timer.Stop() // the time between reads is ours
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	return n, b.watch.explain(fmt.Errorf("%w: %w", errBrokenOff, err))
}

func (b watchedBody) Close() error {
	defer b.watch.stop()
	return b.body.Close()
}
