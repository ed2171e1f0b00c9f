package search

import (
	"strings"
	"sync"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// A stopper finds where to cut the rollouts of one request. The engine shows it a rollout's whole
// text after every token, and waits. So it reads on from the last step that it has seen end.
type stopper struct {
	problem Problem // as it stands after the parent
	before  string  // the parent's text
	first   bool    // the parent has no step
	far     reach
	atStop  engine.StopRule

	mutex     sync.Mutex
	bookmarks []bookmark // about one for each rollout
}

// A bookmark is a start of a rollout that consists of whole steps and holds no reason to stop.
type bookmark struct {
	text     string
	thinking bool
}

// stopRule returns the rule that cuts a parent's rollouts at the end of their reach.
func (p Problem) stopRule(parent Chain, far reach) engine.StopRule {
	var stops []string
	for _, stop := range p.Stops {
		stops = append(stops, "\n"+stop)
	}
	return (&stopper{problem: p.after(p.textOf(parent)), before: p.textOf(parent), first: len(parent.Steps) == 0, far: far, atStop: engine.StopAt(stops...)}).cut
}

func (s *stopper) cut(text string) (int, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	mark, p := s.bookmarkIn(text), s.problem
	p.thinking = mark.thinking
	text, stopped := s.beforeStop(text, len(mark.text), p.thinking)
	for {
		from := len(mark.text)
		length, u := p.firstUnit(text[from:])
		switch {
		case u.endsChain() || u == stepUnit && s.far == oneStep:
			return from + length, true
		case u != stepUnit: // a line may go round without ever ending
			return len(text), stopped || repeats(text[from:]) && p.loops(text[from:])
		}
		step := text[from : from+length]
		if p = p.after(step); s.first && from == 0 {
			step = p.Opening + step // as the chain will have it
		}
		if s.far == firstFault && p.miscalculates(step) || p.loops(s.before+text[:from+length]) {
			return from + length, true
		}
		*mark = bookmark{text[:from+length], p.thinking}
	}
}

// bookmarkIn returns the farthest bookmark that text starts with, or a new one at its start.
func (s *stopper) bookmarkIn(text string) (farthest *bookmark) {
	for i, b := range s.bookmarks {
		if (farthest == nil || len(b.text) > len(farthest.text)) && strings.HasPrefix(text, b.text) {
			farthest = &s.bookmarks[i]
		}
	}
	if farthest == nil {
		s.bookmarks = append(s.bookmarks, bookmark{thinking: s.problem.thinking})
		farthest = &s.bookmarks[len(s.bookmarks)-1]
	}
	return farthest
}

// beforeStop cuts text before a line, at from or later, that starts with one of [Problem.Stops].
// A thought may restate anything.
func (s *stopper) beforeStop(text string, from int, thinking bool) (_ string, found bool) {
	rest, skipped := "\n"+text[from:], 0 // the added break also moves the cut past the one before a stop
	if s.problem.Style == CoT {
		skipped, thinking = thought.Last(rest, thinking)
	}
	if end, found := s.atStop(rest[skipped:]); found && !thinking {
		return text[:from+skipped+end], true
	}
	return text, false
}
