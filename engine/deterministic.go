package engine

import (
	"slices"

	"github.com/stepbeam/stepbeam/kvcache"
)

// A row's logits depend, in their last bits, on the other rows of its batch and on which cells
// it attends to. So a deterministic engine serves one question at a time, and each finds the
// memory in the same state: empty but for a base, the preamble of the question's first request,
// which was computed alone into an empty memory. llama.cpp always fills the lowest free cells,
// so all that follows depends on the question alone.

// A base is held by an open branch, so that no part of it is evicted and computed again in other company.
type base struct {
	tokens []token // nil if there is none
	branch kvcache.Branch
}

// startAfresh clears away all that earlier questions left, but for a base that suits
// this one. If it has to compute a base, the question's first jobs wait for that.
func (s *scheduler) startAfresh(c *call, jobs []*job) {
	s.retire()
	for scope := range s.parked {
		s.release(scope)
	}
	first := jobs[0]
	wanted := first.tokens[:first.preamble:first.preamble]
	if !slices.Equal(wanted, s.base.tokens) {
		s.dropBase()
	}
	s.cache.Clear()
	if s.base.tokens != nil || len(wanted) == 0 || s.NoReuse {
		return
	}
	founder := &job{tokens: wanted, preamble: len(wanted), founds: true, usage: first.usage, call: c}
	founder.next = func(*prediction) (token, bool) {
		s.base, founder.open = base{wanted, founder.branch}, false
		for _, j := range jobs {
			if !j.retired {
				s.follow(j)
			}
		}
		return 0, false
	}
	c.unfinished++
	s.jobs = append(s.jobs, founder)
}

func (s *scheduler) isFounding() bool { return len(s.jobs) > 0 && s.jobs[0].founds }

// dropBase reports whether there was a base. Its cells can then be evicted.
func (s *scheduler) dropBase() bool {
	if s.base.tokens == nil {
		return false
	}
	s.cache.Close(s.base.branch)
	s.base = base{}
	return true
}
