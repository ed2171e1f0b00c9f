package engine

import (
	"slices"
	"time"

	"github.com/stepbeam/stepbeam/kvcache"
)

// A snapshot is of a preamble tokenized alone. Questions differ in how many of
// its last tokens they merge with their own, and each follows as many as it has.

// snapshotTokens returns the tokens to snapshot for the prompt last read, or nil for none.
func (r *reader) snapshotTokens() []token {
	if r.Snapshots == nil || r.NoReuse || len(r.lastPreamble) == 0 || len(r.lastTokens) > r.positions() {
		return nil
	}
	return r.lastTokens
}

// fetchPreambles restores the preambles that jobs lack. One that has no sound
// snapshot gets a job of its own, which computes and saves it.
func (s *scheduler) fetchPreambles() {
	for i := 0; i < len(s.running()); i++ {
		if j := s.jobs[i]; s.lacksPreamble(j) && !s.isSaving(j.snapshot) && !s.offerSnapshot(j) {
			s.jobs = slices.Insert(s.jobs, i, s.newSaver(j))
			j.snapshot = nil // one saver a job, so that savers cannot starve it
		}
	}
}

func (s *scheduler) lacksPreamble(j *job) bool {
	if j.snapshot == nil {
		return false
	}
	s.follow(j)
	return j.held < j.preamble
}

func (s *scheduler) isSaving(preamble []token) bool {
	return slices.ContainsFunc(s.jobs, func(j *job) bool { return j.saves && slices.Equal(j.tokens, preamble) })
}

// offerSnapshot restores a job's preamble if there is room. It returns false if
// the snapshot is missing or proves unsound.
func (s *scheduler) offerSnapshot(j *job) bool {
	start, sound := time.Now(), s.Snapshots.Has(j.snapshot)
	if !sound {
		return false
	}
	s.tree().Restore(j.branch, j.snapshot, func(sequence int) bool {
		sound = s.Snapshots.Restore(j.snapshot, sequence)
		j.usage.PreambleTime += time.Since(start)
		return sound
	})
	s.follow(j) // before a younger job's preamble can evict this one
	return sound
}

// newSaver returns a job that saves j's preamble. The two share their rows, and j's request pays.
func (s *scheduler) newSaver(j *job) *job {
	saver := &job{tokens: j.snapshot, preamble: len(j.snapshot), saves: true, usage: j.usage, call: j.call}
	saver.next = func(*prediction) (token, bool) {
		s.tree().Save(saver.branch, func(sequence int) { s.Snapshots.Save(saver.tokens, sequence) })
		return 0, false
	}
	j.call.unfinished++
	return saver
}

// tree is the cache wherever a job has a snapshot.
func (s *scheduler) tree() *kvcache.Tree { return s.cache.(*kvcache.Tree) }
