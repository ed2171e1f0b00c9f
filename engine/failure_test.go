package engine_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
)

// A countdown is cancelled just as its error is asked for once too often.
type countdown struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int32
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestACallCancelledAtAnyMomentLeavesAllTheRoom(t *testing.T) {
	for checks := range int32(12) {
		f := fake(t, options{Deterministic: true, Cells: 20})
		ctx := new(countdown)
		ctx.Context, ctx.cancel = context.WithCancel(t.Context())
		ctx.left.Store(checks)
		_, err := f.Score(ctx, []engine.ScoreRequest{{Prompt: withPreamble("examples", "?"), Labels: []string{"a"}}})
		if ctx.cancel(); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		f.Rows() // which waits for the batch in progress
		score(t, f, engine.ScoreRequest{Prompt: engine.Text(strings.Repeat("b", 20)), Labels: []string{"a"}})
	}
}

func TestAPanicInTheLoopClosesTheEngine(t *testing.T) {
	f := fake(t, options{Next: endless})
	request := engine.SampleRequest{Prompt: engine.Text(">"), Seeds: seeds(2), MaxTokens: 9, Stop: func(string) (int, bool) { panic("out of order") }}
	for range 2 {
		_, err := f.Sample(t.Context(), []engine.SampleRequest{request})
		if !errors.Is(err, engine.ErrClosed) || !strings.Contains(err.Error(), "out of order") {
			t.Errorf("got %v", err)
		}
	}
	if rows := f.Rows(); rows != 1 { // it takes the turn, which a sibling would need too
		t.Errorf("decoded %d rows", rows)
	}
}
