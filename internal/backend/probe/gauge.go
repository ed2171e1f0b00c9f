package probe

import (
	"context"
	"sync/atomic"
)

// A Gauge shows what one engine's cache holds. The engine keeps it current from the
// first call that carries it, also once that call has ended.
type Gauge struct{ Cells atomic.Int64 }

type gaugeKey struct{}

// WithGauge returns a context whose calls attach g to their engine.
func WithGauge(ctx context.Context, g *Gauge) context.Context {
	return context.WithValue(ctx, gaugeKey{}, g)
}

// GaugeOf returns a context's gauge, or nil.
func GaugeOf(ctx context.Context) *Gauge {
	g, _ := ctx.Value(gaugeKey{}).(*Gauge)
	return g
}
