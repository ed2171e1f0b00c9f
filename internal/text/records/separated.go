package records

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// splitSeparated splits a list on one line. An item may hold the separator, as P(A|B) and |x| do.
func splitSeparated(text string) ([]string, error) {
	for _, separator := range []string{"|", ";", "｜"} { // the last as Chinese and Japanese keyboards type it
		at, sure := outsideBrackets(text, separator)
		if len(at) == 0 && sure {
			continue
		}
		items := cutAt(text, at, separator)
		if separator == "|" && sure {
			items, sure = splitAtBars(text, at)
		}
		if !sure || cutsFormula(text, items) || outrunsLabels(items) {
			return nil, fmt.Errorf(`has a %q that may be part of an item, in %.60q; put each item on a line of its own, or write them as ["a", "b"]`, separator, text)
		}
		return items, nil
	}
	return []string{text}, nil
}

// outsideBrackets returns where a separator stands outside brackets. Any kind closes any other, as in (0, 1].
// sure is false if one stands after a bracket that may be an item's end, as in ":( | :)".
func outsideBrackets(text, separator string) (at []int, sure bool) {
	type bracket struct {
		before int // separators
		spaced bool
	}
	var open []bracket
	for i, r := range text {
		switch {
		case strings.ContainsRune("([{", r):
			open = append(open, bracket{len(at), strings.HasPrefix(text[i+1:], " ")})
		case strings.ContainsRune(")]}", r) && len(open) > 0:
			last := open[len(open)-1]
			if last.spaced && len(at) > last.before {
				return nil, false
			}
			at, open = at[:last.before], open[:len(open)-1]
		case strings.HasPrefix(text[i:], separator) && !strings.HasSuffix(text[:i], `\`): // \| and \; are LaTeX
			at = append(at, i)
		}
	}
	return at, true
}

// cutAt allows a separator after the last item.
func cutAt(text string, at []int, separator string) (items []string) {
	start := 0
	for _, end := range at {
		items, start = append(items, text[start:end]), end+len(separator)
	}
	if start < len(text) {
		items = append(items, text[start:])
	}
	return items
}

var absoluteValue = regexp.MustCompile(`\|[^|\s](?:[^|]*[^|\s])?\|(?:$|[^|\pL\pN])`)

// splitAtBars takes the bars with spaces around them as the separators, if there are any.
// The others must then pair up as those of |x| do.
func splitAtBars(text string, at []int) (items []string, sure bool) {
	spaced := slices.DeleteFunc(slices.Clone(at), func(i int) bool {
		return !strings.HasSuffix(text[:i], " ") || i+1 < len(text) && text[i+1] != ' '
	})
	if len(spaced) == 0 {
		semicolons, _ := outsideBrackets(text, ";")
		return cutAt(text, at, "|"), len(semicolons) == 0
	}
	items = cutAt(text, spaced, "|")
	return items, len(spaced) == len(at) || !slices.ContainsFunc(items, func(item string) bool {
		strays, _ := outsideBrackets(absoluteValue.ReplaceAllString(item, " "), "|")
		return len(strays) > 0
	})
}

// cutsFormula reports whether a list of $formulas$ was split inside one.
func cutsFormula(text string, items []string) bool {
	return strings.HasPrefix(text, "$") && strings.HasSuffix(text, "$") &&
		slices.ContainsFunc(items, func(item string) bool { return (strings.Count(item, "$")-strings.Count(item, `\$`))%2 == 1 })
}

var itemLabel = regexp.MustCompile(`^ *\(?([A-Za-z])\)`)

// outrunsLabels reports whether there are more items than labels that run from A, as in "A) ls | wc | B) cat".
func outrunsLabels(items []string) bool {
	labels := 0
	for _, item := range items {
		if match := itemLabel.FindStringSubmatch(item); match != nil && int(strings.ToUpper(match[1])[0]-'A') == labels {
			labels++
		} else if labels == 0 {
			return false
		}
	}
	return 1 < labels && labels < len(items)
}
