package server

import (
	"strings"
	"unicode"

	"github.com/stepbeam/stepbeam/internal/text/thought"
)

// A reply is what a client is shown of a chain.
type reply struct{ thought, content string }

// A wording says how a chain's text becomes a reply.
type wording struct {
	stops []string      // end the content; a thought may hold them
	marks thought.Marks // the zero value leaves a thought in the content
	trims bool          // the content has no white space at its ends
}

// split returns the thought that a text starts with, if any, and where the content starts.
func (w wording) split(text string) (thinking string, start int) {
	content, trims := text, w.trims
	if inside, ok := strings.CutPrefix(trimLeft(text), w.marks.Open); ok && w.marks.Open != "" {
		thinking, content, _ = strings.Cut(inside, w.marks.Close)
		trims = true
	}
	if trims {
		content = trimLeft(content)
	}
	return thinking, len(text) - len(content)
}

// findStop returns the bounds of the earliest stop string in a text's content.
func (w wording) findStop(text string) (from, to int, found bool) {
	_, start := w.split(text)
	from = len(text)
	for _, stop := range w.stops {
		if at := strings.Index(text[start:], stop); at >= 0 && start+at < from {
			from, to, found = start+at, start+at+len(stop), true
		}
	}
	return from, to, found
}

// whole returns the reply of a text that has ended.
func (w wording) whole(text string) reply {
	thinking, start := w.split(text)
	end, _, _ := w.findStop(text)
	r := reply{strings.TrimSpace(thinking), text[start:end]}
	if w.trims {
		r.content = trimRight(r.content)
	}
	return r
}

// sure returns as much of a reply as is certain, however its text goes on or ends.
func (w wording) sure(text string) reply {
	if strings.HasPrefix(w.marks.Open, trimLeft(text)) {
		return reply{}
	}
	thinking, start := w.split(text)
	end, _, _ := w.findStop(text)
	return reply{strings.TrimSpace(beforePartial(thinking, w.marks.Close)), trimRight(beforePartial(text[start:end], w.stops...))}
}

// beforePartial cuts off the longest end of a text that could be the start of one of some strings.
func beforePartial(text string, wholes ...string) string {
	end := len(text)
	for _, whole := range wholes {
		for at := max(0, len(text)-len(whole)); at < end; at++ {
			if strings.HasPrefix(whole, text[at:]) {
				end = at
			}
		}
	}
	return text[:end]
}

func trimLeft(text string) string  { return strings.TrimLeftFunc(text, unicode.IsSpace) }
func trimRight(text string) string { return strings.TrimRightFunc(text, unicode.IsSpace) }
