package remote

import (
	"slices"
	"sync"
)

// A job may take a free slot although a busy one holds this many more of its tokens.
const (
	// Scoring fills a batch by itself, so it gains little by not waiting.
	shortDetour = 8
	// Rollouts gain much by decoding together. So does a question by spreading
	// over slots that hold none of it, each of which can then keep one beam.
	longDetour = 128
)

// A slot is one of llama-server's sequences, each of which caches one prompt.
type slot struct {
	id       int
	tokens   []token // what it holds, or will when its job has read the prompt
	held     []token // what the server is known to have put in it
	preamble []token
	busy     bool
	lastUsed int
	among    int // how many slots were in use when its job began
}

// A job is a run of requests that continue one prompt in one slot.
type job struct {
	task      *task
	tokens    []token
	preamble  []token
	generates bool
	granted   chan *slot
}

// A slotPool decides which job runs when, and where.
//
// The server forks a prompt into its lowest free slots, and empties them
// afterwards. So the lowest third is left to forks, and jobs get the others.
type slotPool struct {
	mutex   sync.Mutex
	slots   []*slot
	waiting []*job
	clock   int
	// The server's slots lose their prompts, to other clients or to its cache in
	// host memory. Only a request that names no slot is restored from that cache.
	forgetful bool

	forks     chan struct{} // holds a value for each fork in progress
	forkQueue sync.Mutex    // so that two requests never each hold half of what they need
}

func newSlotPool(total int) *slotPool {
	p := &slotPool{forks: make(chan struct{}, total/3)}
	for id := total - 1; id >= cap(p.forks); id-- {
		p.slots = append(p.slots, &slot{id: id})
	}
	return p
}

// enqueue makes a job known. Its caller must go on to await it.
func (p *slotPool) enqueue(j job) *job {
	j.granted = make(chan *slot, 1)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.waiting = append(p.waiting, &j)
	return &j
}

// await returns a job's slot, which the caller must release.
func (p *slotPool) await(j *job) (*slot, error) {
	j.task.queued()
	<-j.task.gathered
	p.update(func() {})
	select {
	case s := <-j.granted:
		return s, nil
	case <-j.task.ctx.Done():
	}
	p.update(func() {
		if i := slices.Index(p.waiting, j); i >= 0 {
			p.waiting = slices.Delete(p.waiting, i, i+1)
		} else {
			s := <-j.granted
			s.busy, s.tokens = false, s.held
		}
	})
	return nil, j.task.ctx.Err()
}

func (p *slotPool) release(s *slot) { p.update(func() { s.busy, s.tokens = false, s.held }) }

// update makes a change, and then starts every job that can start.
func (p *slotPool) update(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change()
	for p.grant() {
	}
}

// grant starts the job that reuses the most. Doing so each time walks the tree of prompts depth first.
func (p *slotPool) grant() bool {
	if !slices.ContainsFunc(p.slots, func(s *slot) bool { return !s.busy }) {
		return false
	}
	var best *slot
	var first, most int
	for i, j := range p.waiting {
		select {
		case <-j.task.gathered:
			if s, shared := p.choose(j); s != nil && (best == nil || shared > most) {
				best, first, most = s, i, shared
			}
		default:
		}
	}
	if best == nil {
		return false
	}
	j := p.waiting[first]
	p.waiting = slices.Delete(p.waiting, first, first+1)
	p.clock++
	best.preamble, best.busy, best.lastUsed = j.preamble, true, p.clock
	best.tokens, best.among = j.tokens, len(p.slots)
	j.granted <- best
	return true
}

// choose returns the free slot that suits a job best and the tokens reused
// there, or nil if the job should wait for a busy one.
func (p *slotPool) choose(j *job) (best *slot, reused int) {
	own, inBusy := p.holding(j.preamble), 0
	for _, s := range p.slots {
		shared := sharedLength(s.tokens, j.tokens)
		if shared <= len(j.preamble)+shortDetour { // two questions may start alike by chance
			shared = min(shared, len(j.preamble))
		}
		switch {
		case s.busy:
			inBusy = max(inBusy, shared)
		case !p.mayTake(s, j, own):
		case best == nil || shared > reused || shared == reused && j.prefers(s, best):
			best, reused = s, shared
		}
	}
	detour := shortDetour
	if j.generates || reused <= len(j.preamble) {
		detour = longDetour
	}
	// A slot computes a preamble once for all questions, so that is no part of the detour.
	if inBusy-max(reused, len(j.preamble)) > detour {
		return nil, 0
	}
	return best, reused
}

// prefers breaks a tie between free slots. Without a unified cache the server
// decodes only neighbouring slots together, so rollouts gather just above the
// forks, and scores at the top.
func (j *job) prefers(s, other *slot) bool {
	if s.lastUsed > 0 && samePreamble(s.preamble, j.preamble) {
		return s.lastUsed < other.lastUsed
	}
	if unused := s.lastUsed == 0; unused != (other.lastUsed == 0) {
		return unused
	}
	return j.generates == (s.id < other.id)
}

// mayTake divides the slots evenly among the preambles, so that a generator and
// a judge do not keep evicting each other. own slots have the job's already.
func (p *slotPool) mayTake(s *slot, j *job, own int) bool {
	switch {
	case own == 0:
		return s.lastUsed == 0 || !slices.ContainsFunc(p.slots, func(other *slot) bool { return other.lastUsed == 0 })
	case s.lastUsed == 0:
		return true
	}
	return samePreamble(s.preamble, j.preamble) || p.holding(s.preamble) > own+1
}

func (p *slotPool) holding(preamble []token) (n int) {
	for _, s := range p.slots {
		if s.lastUsed > 0 && samePreamble(s.preamble, preamble) {
			n++
		}
	}
	return n
}

// samePreamble overlooks the last token, which may or may not merge into a question.
func samePreamble(a, b []token) bool { return sharedLength(a, b) >= max(len(a), len(b))-1 }
