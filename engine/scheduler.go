package engine

import (
	"errors"
	"slices"
	"time"

	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/kvcache"
)

// cache is the contract that package kvcache describes and implements three times.
type cache interface {
	Open() kvcache.Branch
	Follow(b kvcache.Branch, tokens []token) int
	Ready(b kvcache.Branch, tokens []token, preamble int) int
	Reserve(b kvcache.Branch, cells int) bool
	Append(b kvcache.Branch, tokens []token)
	WantLogits(b kvcache.Branch) int
	Flush() []kvcache.Row
	KeepPreamble(b kvcache.Branch, length int)
	Park(b kvcache.Branch)
	Close(b kvcache.Branch)
	Clear()
	Used() kvcache.Size
}

// A scheduler advances jobs one batch at a time, oldest first.
//
// A job that finds no room takes it from the youngest jobs, which keep their
// tokens and compute them again later. Any one job fits in the context, so the
// oldest always advances and all finish.
type scheduler struct {
	*backend.Backend
	cache   cache
	jobs    []*job
	parked  map[*Scope][]kvcache.Branch // has a key for each open scope seen
	post    func(func(*scheduler))
	watcher Watcher
	newRun  bool // the next call is a run's first

	// A deterministic engine's.
	question *Question // of the latest call
	pinned   pinnedPreamble
}

// A batch notes whom the queued rows are for.
type batch struct {
	waiting      []waiter
	preambleRows map[*Usage]int
}

type waiter struct {
	job *job
	row int
}

func newScheduler(b *backend.Backend, post func(func(*scheduler))) *scheduler {
	s := &scheduler{Backend: b, parked: map[*Scope][]kvcache.Branch{}, post: post, watcher: unwatched{}}
	switch options := (kvcache.Options{Capacity: b.Capacity}); {
	case b.NoReuse:
		s.cache = kvcache.NewNaive(b.Context, options)
	case b.Recurrent:
		s.cache = kvcache.NewCheckpoints(b.Context, options)
	default:
		s.cache = kvcache.NewTree(b.Context, options)
	}
	return s
}

var errEmptyBatch = errors.New("the cache found no room for any job, which is a bug")

// step fills one batch, decodes it, and gives each job its prediction. After an error, the scheduler is of no more use.
func (s *scheduler) step() error {
	s.retire()
	s.fetchPreambles()
	batch := s.fill()
	if len(s.jobs) == 0 {
		return nil
	}
	if err := s.decode(batch); err != nil {
		s.failAll(err)
		return nil
	}
	predictions, err := s.predict(batch.waiting)
	if err != nil {
		return err
	}
	s.advance(batch, predictions)
	s.retire()
	return nil
}

// admit queues a call's jobs. They take hold of what they continue before their
// scopes let go of the rest.
func (s *scheduler) admit(c *call, jobs []*job) {
	switch {
	case c.question != s.question:
		s.question = c.question
		s.startAfresh(c, jobs)
	case s.newRun && !s.Deterministic:
		s.newRun = false
		s.keepOnlyPreambles(jobs)
	}
	for _, j := range jobs {
		if j.call = c; !s.isPinning() {
			s.follow(j)
		}
	}
	for _, j := range jobs {
		s.renew(j.scope)
	}
	s.jobs = append(s.jobs, jobs...)
}

// keepOnlyPreambles frees every idle cell that is not in the preamble of one of some new jobs.
func (s *scheduler) keepOnlyPreambles(jobs []*job) {
	for _, j := range jobs {
		j.branch, j.open = s.cache.Open(), true
		j.held = s.cache.Follow(j.branch, j.tokens[:j.preamble+1]) // which stops short of the last
	}
	s.cache.Clear()
}

// renew empties a scope, and makes sure that its closing reaches us.
func (s *scheduler) renew(scope *Scope) {
	_, known := s.parked[scope]
	s.release(scope)
	if known || scope != nil && scope.onClose(func() { s.post(func(s *scheduler) { s.release(scope) }) }) {
		s.parked[scope] = nil
	}
}

func (s *scheduler) release(scope *Scope) {
	for _, branch := range s.parked[scope] {
		s.cache.Close(branch)
	}
	delete(s.parked, scope)
}

// follow moves a job over the tokens that are cached, or queued for an older job.
func (s *scheduler) follow(j *job) {
	if !j.open {
		j.branch, j.open, j.held = s.cache.Open(), true, 0
	}
	j.held += s.cache.Follow(j.branch, j.missing())
}

// running returns the oldest jobs. More than there are sequences would only preempt each other.
func (s *scheduler) running() []*job {
	if s.isPinning() {
		return s.jobs[:1]
	}
	return s.jobs[:min(len(s.jobs), s.Capacity.Sequences)]
}

// fill queues rows. It goes on past a full batch, for the jobs that can share them.
func (s *scheduler) fill() batch {
	b := batch{preambleRows: map[*Usage]int{}}
	room := s.BatchRows
	for i, j := range s.running() {
		s.follow(j)
		if rows := min(s.cache.Ready(j.branch, j.missing(), j.preamble), room); rows > 0 {
			if !s.reserve(i) {
				break
			}
			s.cache.Append(j.branch, j.missing()[:rows])
			if j.held < j.preamble {
				b.preambleRows[j.usage] += min(rows, j.preamble-j.held)
			}
			j.usage.Computed += rows
			j.held += rows
			room -= rows
		}
		if len(j.missing()) == 0 {
			b.waiting = append(b.waiting, waiter{j, s.cache.WantLogits(j.branch)})
		}
	}
	return b
}

// reserve finds room for all the missing tokens of job i, so that no prompt is
// begun that cannot be finished. To go on, a job may preempt younger ones. To
// begin, only the oldest may: for another, even all their room might not do.
func (s *scheduler) reserve(i int) bool {
	j, younger := s.jobs[i], s.jobs[i+1:]
	if i > 0 && len(j.missing()) > 1 {
		younger = nil
	}
	for !s.cache.Reserve(j.branch, len(j.missing())) {
		if last := len(younger) - 1; last >= 0 {
			s.letGo(younger[last])
			younger = younger[:last]
		} else if i > 0 || !s.unpin() {
			return false
		}
	}
	return true
}

func (s *scheduler) decode(b batch) error {
	rows := s.cache.Flush()
	if len(rows) == 0 {
		return errEmptyBatch
	}
	start := time.Now()
	err := s.Context.Decode(rows)
	took := time.Since(start)
	logitRows := 0
	for _, row := range rows {
		if row.Logits {
			logitRows++
		}
	}
	s.watcher.Decoded(len(rows), logitRows, took)
	perRow := took / time.Duration(len(rows))
	for usage, n := range b.preambleRows {
		usage.PreambleComputed += n
		usage.PreambleTime += time.Duration(n) * perRow
	}
	return err
}

// advance gives each waiting job its prediction.
func (s *scheduler) advance(b batch, predictions []*prediction) {
	for _, w := range b.waiting {
		if p := predictions[w.row]; !p.valid() {
			w.job.call.err = errNotANumber
		} else if next, more := w.job.next(p); more {
			w.job.tokens = append(w.job.tokens, next)
		} else {
			w.job.done = true
			s.watcher.Finished(w.job.tokens)
		}
	}
}

// retire removes the jobs that are done, or whose call has failed or was cancelled.
func (s *scheduler) retire() {
	s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool {
		if !j.done && j.call.err == nil && j.call.ctx.Err() == nil {
			return false
		}
		j.retired = true
		if j.open && j.preamble > 0 && j.held >= j.preamble {
			s.cache.KeepPreamble(j.branch, j.preamble)
		}
		if branches, scopeOpen := s.parked[j.scope]; scopeOpen && j.done {
			s.cache.Park(j.branch)
			s.parked[j.scope] = append(branches, j.branch)
		} else {
			s.letGo(j)
		}
		if j.call.unfinished--; j.call.unfinished == 0 {
			close(j.call.done)
		}
		return true
	})
}

func (s *scheduler) letGo(j *job) {
	if j.open {
		s.cache.Close(j.branch)
		j.open = false
	}
}

// failAll empties the cache, since a failed batch leaves an unknown part of its rows behind.
func (s *scheduler) failAll(err error) {
	for _, j := range s.jobs {
		j.call.err = err
		s.letGo(j)
	}
	s.unpin()
	s.cache.Clear()
	s.retire()
}
