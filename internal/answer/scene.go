package answer

import (
	"regexp"
	"strings"
)

// A sentence may give numbers that only set the scene for the one that it tells: "after 3 days, 18 are left".

var (
	circumstance = regexp.MustCompile(`(?i)` + notALetter + `(?:after|in|for|on|during|within|each|every|all|the|those|these|step|day|week|question|part|problem) \(?$`)
	// aboutTheLast leads to a number that only glosses the one before, gives its reason, or ends its range.
	aboutTheLast = regexp.MustCompile(`(?i)[(（][^)）]*$|\b(?:because|since)\b|^ to $`)
	shareOrPrice = regexp.MustCompile(`^ ?[%\p{Sc}]`)
)

// fromSubject drops the numbers that only set the scene, if another follows them.
func (d *dialect) fromSubject(s string) string {
	for range maxClauses {
		before, _, after := cutNumber(s)
		if !hasDigit(after) || !d.setsScene(before, after) || operation.MatchString(after) || strings.Contains(after, " or ") {
			break
		}
		between, _, rest := cutNumber(after)
		if aboutTheLast.MatchString(between) || isInTwoUnits(between, rest) && !strings.HasSuffix(between, ", ") {
			break
		}
		s = after
	}
	return s
}

// setsScene reports whether the words around a number make a circumstance of it.
// Some languages' "in" also means "by", as in "aumentó en 25%".
func (d *dialect) setsScene(before, after string) bool {
	before = tail(before)
	return circumstance.MatchString(before) || followsNumber(&d.scenesAfter, after) ||
		d.scenesBefore.closes(strings.TrimRight(before, " (")) && !shareOrPrice.MatchString(after)
}
