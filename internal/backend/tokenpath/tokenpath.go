// Package tokenpath lets an engine tell its caller which tokens a call needed, whoever
// computed them. It travels in the context of a call, so the engine exports nothing for it.
package tokenpath

import (
	"context"
	"sync"
)

// A Path is the tokens of one finished rollout, or of the way to a label, that needed a row.
type Path struct {
	Scope    any     // the request's *engine.Scope
	Tokens   []int32 // nobody may change them
	Preamble int     // how many of them are the preamble's
	Prompt   int     // how many of them are the prompt's
}

type key struct{}

type collector struct {
	mutex sync.Mutex
	paths []Path
}

// Collect runs call, and returns the paths that were reported under the context that it was given.
func Collect(ctx context.Context, call func(context.Context)) []Path {
	c := new(collector)
	call(context.WithValue(ctx, key{}, c))
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.paths
}

// Report does nothing outside [Collect].
func Report(ctx context.Context, path Path) {
	if c, ok := ctx.Value(key{}).(*collector); ok {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.paths = append(c.paths, path)
	}
}
