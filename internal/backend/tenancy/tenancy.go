// Package tenancy lets runs use one engine in turn, each at the cost that it would have alone,
// and questions, each with the results that it would have alone.
//
// An idle preamble slows attention, and outlasts the branches of questions in flight, which
// must then be computed again. So at a tenant's first call an engine drops all that it has
// cached, except what that call's own preambles consist of. The tenant travels in the
// context of a call, so the engine exports nothing for it.
package tenancy

import (
	"context"
	"sync/atomic"
)

// A Tenant names one run. Calls outside any have the zero value.
type Tenant uint64

type key struct{}

var latest atomic.Uint64

// Begin returns a context whose calls are those of a new tenant.
func Begin(ctx context.Context) context.Context {
	return context.WithValue(ctx, key{}, Tenant(latest.Add(1)))
}

// Of returns a context's tenant.
func Of(ctx context.Context) Tenant {
	tenant, _ := ctx.Value(key{}).(Tenant)
	return tenant
}
