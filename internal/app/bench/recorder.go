package bench

import (
	"slices"
	"sync"
	"time"

	"github.com/stepbeam/stepbeam/engine"
)

// A recorder is the [engine.Watcher] of the engines under test. It counts distinct token
// prefixes with no help from package kvcache, whose work it checks.
type recorder struct {
	mutex    sync.Mutex
	work     Work
	finished [][]int32 // counted later, so that counting is not timed
	prefixes map[extension]int32
}

// An extension names a prefix by the number of the one before it, and its last token.
type extension struct{ before, token int32 }

// Work is what happened inside an engine.
type Work struct {
	Batches       int     `json:"batches"`
	Rows          int     `json:"rows"`
	LogitRows     int     `json:"logit_rows"`   // those of Rows whose logits were wanted
	MinimumRows   int     `json:"minimum_rows"` // distinct token prefixes, prompted or sampled
	DecodeSeconds float64 `json:"decode_seconds"`
}

func (w *Work) add(other Work) {
	w.Batches += other.Batches
	w.Rows += other.Rows
	w.LogitRows += other.LogitRows
	w.MinimumRows += other.MinimumRows
	w.DecodeSeconds += other.DecodeSeconds
}

// watch passes over a model on a server, whose work is unseen.
func (r *recorder) watch(models ...engine.Model) {
	for _, model := range models {
		if local, ok := model.(interface{ Watch(engine.Watcher) }); ok {
			local.Watch(r)
		}
	}
}

func (r *recorder) Cached(int) {}

func (r *recorder) Decoded(rows, logitRows int, took time.Duration) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.work.add(Work{Batches: 1, Rows: rows, LogitRows: logitRows, DecodeSeconds: took.Seconds()})
}

func (r *recorder) Finished(tokens []int32) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.finished = append(r.finished, slices.Clone(tokens))
}

// take returns the work since the last take. A prefix counts only the first time that it is ever seen.
func (r *recorder) take() Work {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.prefixes == nil {
		r.prefixes = map[extension]int32{}
	}
	known := len(r.prefixes)
	for _, tokens := range r.finished {
		var prefix int32 // the empty one
		for _, token := range tokens {
			next := extension{prefix, token}
			if prefix = r.prefixes[next]; prefix == 0 {
				prefix = int32(len(r.prefixes) + 1) //nolint:gosec // a benchmark has far fewer rows
				r.prefixes[next] = prefix
			}
		}
	}
	work := r.work
	work.MinimumRows = len(r.prefixes) - known
	r.work, r.finished = Work{}, nil
	return work
}
