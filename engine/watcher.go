package engine

import "time"

// A Watcher is told of an engine's work, which waits for it. Engines that share one may call it concurrently.
type Watcher interface {
	// Decoded reports a batch. Of its rows, logitRows gave logits.
	Decoded(rows, logitRows int, took time.Duration)
	// Finished reports the tokens that a rollout or a score had to evaluate,
	// from the prompt's first on, whether or not they were cached.
	Finished(tokens []int32)
	// Cached reports the cells in use, whenever they may have changed.
	Cached(cells int)
}

// Watch replaces the engine's watcher, before any later call is served.
func (e *Engine) Watch(w Watcher) { e.post(func(s *scheduler) { s.watcher = w }) }

type unwatched struct{}

func (unwatched) Decoded(int, int, time.Duration) {}
func (unwatched) Finished([]int32)                {}
func (unwatched) Cached(int)                      {}
