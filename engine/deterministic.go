package engine

import (
	"slices"

	"github.com/stepbeam/stepbeam/kvcache"
)

// A row's logits depend, in their last bits, on the other rows of its batch and on which cells
// it attends to. So a deterministic engine serves one question at a time, and each finds the
// memory in the same state: empty but for the preamble of the question's first request,
// which was computed alone into an empty memory. llama.cpp always fills the lowest free cells,
// so all that follows depends on the question alone.

// A pinnedPreamble is held by an open branch, so that no part of it is evicted and computed again in other company.
type pinnedPreamble struct {
	tokens []token // nil if there is none
	branch kvcache.Branch
}

// startAfresh clears away all that earlier questions left, but for a pinned preamble that suits
// this one. If it has to compute one, the question's first jobs wait for that.
func (s *scheduler) startAfresh(c *call, jobs []*job) {
	s.retire()
	for scope := range s.parked {
		s.release(scope)
	}
	first := jobs[0]
	wanted := first.tokens[:first.preamble:first.preamble]
	if !slices.Equal(wanted, s.pinned.tokens) {
		s.unpin()
	}
	s.cache.Clear()
	if s.pinned.tokens != nil || len(wanted) == 0 || s.NoReuse {
		return
	}
	preambleJob := &job{tokens: wanted, preamble: len(wanted), pins: true, usage: first.usage, call: c}
	preambleJob.next = func(*prediction) (token, bool) {
		s.pinned, preambleJob.open = pinnedPreamble{wanted, preambleJob.branch}, false
		for _, j := range jobs {
			if !j.retired {
				s.follow(j)
			}
		}
		return 0, false
	}
	c.unfinished++
	s.jobs = append(s.jobs, preambleJob)
}

func (s *scheduler) isPinning() bool { return len(s.jobs) > 0 && s.jobs[0].pins }

// unpin reports whether a preamble was pinned. Its cells can then be evicted.
func (s *scheduler) unpin() bool {
	if s.pinned.tokens == nil {
		return false
	}
	s.cache.Close(s.pinned.branch)
	s.pinned = pinnedPreamble{}
	return true
}
