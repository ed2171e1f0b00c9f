package language

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// byResources is the order of Ranaldi et al. 2024: by share of CommonCrawl, the largest first.
var byResources = []string{"en", "ru", "de", "zh", "fr", "ja", "es"}

const (
	native     = "native"
	maxExperts = 32
)

// Experts chooses the languages to reason in, given the question's.
type Experts struct {
	seats   []seat
	leftOut []string // of the seats that name no language
}

// A seat has a language, or is native, or else takes the next in order of resources.
type seat struct {
	code       string
	leastFirst bool
}

// ParseExperts reads a list such as "de,zh", "native,en", "4:least" or "native,2,-en".
func ParseExperts(text string) (e Experts, err error) {
	for item := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r == ',' }) {
		if err := e.add(strings.TrimSpace(item)); err != nil {
			return e, err
		}
		if len(e.seats) > maxExperts {
			return e, badinput.Errorf("there can be at most %d experts", maxExperts)
		}
	}
	if len(e.seats) == 0 {
		return e, badinput.Errorf("%.40q names no expert", text)
	}
	if found := len(e.For("")); found < len(e.seats) {
		return e, badinput.Errorf("%.40q asks for %d experts, and only %d can be had; a count draws on %s",
			text, len(e.seats), found, strings.Join(byResources, ", "))
	}
	return e, nil
}

func (e *Experts) add(item string) (err error) {
	number, order, _ := strings.Cut(item, ":")
	if count, err := strconv.Atoi(number); err == nil {
		if order = cmp.Or(order, "most"); count < 1 || count > len(byResources) || order != "most" && order != "least" {
			return badinput.Errorf("%.40q is no count of experts; write 1 to %d, perhaps with :most or :least for the resourced languages that come first", item, len(byResources))
		}
		e.seats = append(e.seats, slices.Repeat([]seat{{leastFirst: order == "least"}}, count)...)
		return nil
	}
	code, leftOut := strings.CutPrefix(item, "-")
	if item != native {
		if code, err = Parse(code); err != nil {
			return err
		}
	}
	switch {
	case e.names(code) || slices.Contains(e.leftOut, code):
		return badinput.Errorf("%s is named twice", code)
	case leftOut:
		e.leftOut = append(e.leftOut, code)
	default:
		e.seats = append(e.seats, seat{code: code})
	}
	return nil
}

func (e Experts) names(code string) bool { return slices.Contains(e.seats, seat{code: code}) }

// Len returns the number of experts.
func (e Experts) Len() int { return len(e.seats) }

// For returns the experts' languages for a question's, each once. A language that is
// also the native one leaves its seat to the next in order, if any is left.
func (e Experts) For(question string) (codes []string) {
	taken := func(code string) bool {
		return e.names(code) || code == question && e.names(native) || slices.Contains(codes, code) || slices.Contains(e.leftOut, code)
	}
	for _, s := range e.seats {
		switch {
		case s.code == native:
			codes = append(codes, question)
		case s.code != "" && (s.code != question || !e.names(native)):
			codes = append(codes, s.code)
		default:
			free := slices.DeleteFunc(slices.Clone(byResources), taken)
			if s.leastFirst {
				slices.Reverse(free)
			}
			codes = append(codes, free[:min(1, len(free))]...)
		}
	}
	return codes
}

// String returns the same text for every way to write the same experts.
func (e Experts) String() string {
	var items []string
	for rest := e.seats; len(rest) > 0; {
		s, count := rest[0], 1
		for count < len(rest) && rest[count] == s {
			count++
		}
		item := cmp.Or(s.code, strconv.Itoa(count))
		if s.leastFirst {
			item += ":least"
		}
		items, rest = append(items, item), rest[count:]
	}
	for _, code := range slices.Sorted(slices.Values(e.leftOut)) {
		items = append(items, "-"+code)
	}
	return strings.Join(items, ",")
}
