package search

import "github.com/stepbeam/stepbeam/internal/text/thought"

// A unit is what a text starts with.
type unit int

const (
	noUnit         unit = iota // only blank lines and comments so far
	unfinishedUnit             // the start of a step
	stepUnit
	finalUnit   // a step that ends the chain
	closingUnit // a last line that only hands over a variable
	dedentUnit  // the chain ended before this text
)

func (u unit) endsChain() bool { return u >= finalUnit }

// firstUnit returns what text starts with and, if that is a whole step or a closing line, its length.
func (p Problem) firstUnit(text string) (int, unit) {
	if p.Style != CoT {
		return firstStatement(text, p.Style)
	}
	return p.firstProse(text)
}

// after returns the problem as it stands once a chain has gone on with text.
func (p Problem) after(text string) Problem {
	if p.Style == CoT {
		_, p.thinking = thought.Last(text, p.thinking)
	}
	return p
}
