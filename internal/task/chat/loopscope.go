package chat

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	loopStart  = regexp.MustCompile(`(?s)^(\{%[-+]?)\s*for\b(.*?)\bin\b.*?([-+]?%\})$`)
	loopEnd    = regexp.MustCompile(`^\{%[-+]?\s*endfor\b`)
	assignment = regexp.MustCompile(`^\{%[-+]?\s*set\s+([\w\s,]+)[=|%+-]`) // not of a namespace's field, which does last
	identifier = regexp.MustCompile(`\w+`)
)

// A loop is a template's for tag, and the variables that its own body sets.
type loop struct {
	at       []int
	assigned []string
}

// scopeLoops makes each round of a loop start from the values that its variables have
// outside it, as Jinja does. The library would keep what the last round set.
func scopeLoops(template string) string {
	var all, open []*loop
	for _, at := range tag.FindAllStringIndex(template, -1) {
		switch text := template[at[0]:at[1]]; {
		case loopStart.MatchString(text):
			started := &loop{at: at}
			all, open = append(all, started), append(open, started)
		case len(open) == 0:
		case loopEnd.MatchString(text):
			open = open[:len(open)-1]
		default:
			if set := assignment.FindStringSubmatch(text); set != nil {
				innermost := open[len(open)-1]
				innermost.assigned = append(innermost.assigned, identifier.FindAllString(set[1], -1)...)
			}
		}
	}
	var scoped strings.Builder
	done := 0
	for _, l := range all {
		scoped.WriteString(template[done:l.at[0]])
		scoped.WriteString(l.scoped(template[l.at[0]:l.at[1]]))
		done = l.at[1]
	}
	return scoped.String() + template[done:]
}

// scoped saves the variables before the loop's tag and restores them after it. The
// new tags trim the text around them as that tag did.
func (l *loop) scoped(text string) string {
	parts := loopStart.FindStringSubmatch(text)
	opening, targets, closing := parts[1], identifier.FindAllString(parts[2], -1), parts[3]
	for _, name := range slices.Compact(slices.Sorted(slices.Values(l.assigned))) {
		if !slices.Contains(targets, name) {
			saved := fmt.Sprintf("outside_%d_%s", l.at[0], name)
			text = fmt.Sprintf("%[1]s set %[2]s = %[3]s %%}%[4]s{%% set %[3]s = %[2]s %[5]s", opening, saved, name, text, closing)
		}
	}
	return text
}
