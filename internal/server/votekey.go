package server

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
)

var (
	anyText   = answer.Kind{Type: answer.Texts}.Rule(nil)
	anyNumber = answer.Kind{Type: answer.Numbers}.Rule(nil)
	figure    = regexp.MustCompile(`(?:\B-)?\b\d+(?:[.,/]\d+)*`)
)

// voteKey returns what a reply on an unknown subject votes for: the answer that it states,
// or else the last number of its last line, or else that line. Only a blank reply has none.
func voteKey(reply string) string {
	lines := strings.Split(strings.TrimSpace(reply), "\n")
	for _, line := range slices.Backward(lines) {
		if answer.Concludes(line) {
			if stated, ok := anyText.FromProse(line); ok {
				return stated
			}
		}
	}
	last := lines[len(lines)-1]
	if figures := figure.FindAllString(last, -1); figures != nil {
		return figures[len(figures)-1]
	}
	return last
}

func sameVoteKey(a, b string) bool {
	x, firstIsNumber := anyNumber.FromValue(a)
	y, secondIsNumber := anyNumber.FromValue(b)
	if firstIsNumber && secondIsNumber {
		return anyNumber.Equal(x, y)
	}
	return a == b || anyText.Equal(a, b)
}
