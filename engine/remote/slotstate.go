package remote

import "slices"

// anySlot lets the server choose.
const anySlot = -1

// name returns the id by which a request asks for a slot.
func (p *slotPool) name(s *slot) int {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.forgetful {
		return anySlot
	}
	return s.id
}

// observe notes that a slot has read a prompt, of which it had cached so many tokens.
func (p *slotPool) observe(s *slot, prompt []token, cached int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if cached+shortDetour < sharedLength(s.held, prompt)/2 {
		p.forgetful = true
	}
	s.held = prompt
}

// extend notes the draws that a slot has evaluated after its prompt.
func (p *slotPool) extend(s *slot, drawn []token) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	s.held = slices.Concat(s.held, drawn)
}

// shrink releases a slot whose job failed because the slots share a cache that
// cannot hold a prompt for each, and reports whether another try may succeed.
// One overflow fails every running job, but only the first gives up its slot for good.
func (p *slotPool) shrink(s *slot) (again bool) {
	p.update(func() {
		s.busy, s.tokens, s.held = false, nil, nil
		if again = s.among > 1; again && s.among == len(p.slots) {
			p.slots = slices.DeleteFunc(p.slots, func(other *slot) bool { return other == s })
		}
	})
	return again
}

// mostRollouts is how many completions one request may ask for.
func (p *slotPool) mostRollouts() int { return 1 + cap(p.forks) }

// reserveForks waits until n slots are free for forks, and returns the function that frees them.
func (p *slotPool) reserveForks(n int) (free func()) {
	if n > 0 {
		p.forkQueue.Lock()
		defer p.forkQueue.Unlock()
	}
	for range n {
		p.forks <- struct{}{}
	}
	return func() {
		for range n {
			<-p.forks
		}
	}
}
