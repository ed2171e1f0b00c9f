// Package probe lets a benchmark watch an engine. A probe travels in the context
// of a call, as net/http/httptrace's hooks do, so the engine exports nothing for it.
package probe

import (
	"context"
	"time"
)

// A Probe is told of an engine's work, on the engine's loop. Several engines may share one.
type Probe interface {
	// Decoded reports a batch whose oldest job is of a watched call. Of its rows, logitRows gave logits.
	Decoded(rows, logitRows int, took time.Duration)
	// Finished reports the tokens that a rollout or a score had to evaluate,
	// from the prompt's first on, whether or not they were cached.
	Finished(tokens []int32)
}

type key struct{}

// With returns a context whose calls report to p.
func With(ctx context.Context, p Probe) context.Context { return context.WithValue(ctx, key{}, p) }

// From returns a context's probe, or one that ignores everything.
func From(ctx context.Context) Probe {
	if p, ok := ctx.Value(key{}).(Probe); ok {
		return p
	}
	return none{}
}

type none struct{}

func (none) Decoded(int, int, time.Duration) {}
func (none) Finished([]int32)                {}
