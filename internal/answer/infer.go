package answer

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Infer returns the one type that suits all of a dataset, or else Texts, given each question's gold, which
// may be blank, and options. The type is "" if there are neither. doubt is a
// sentence for the user where the choice may surprise, and otherwise "". With
// the type "", it says why no choice is safe.
func Infer(questions iter.Seq2[string, []string]) (_ Type, doubt string) {
	c := newCensus()
	for gold, options := range questions {
		c.add(strings.TrimSpace(gold), options)
	}
	inferred, doubt := c.inferred()
	if inferred != "" && len(c.strays) > 0 {
		doubt = fmt.Sprintf("Some answers are not among their question's options, such as %s.", c.strays.join())
	}
	return inferred, doubt
}

// A census is what Infer keeps of the questions.
type census struct {
	withOptions, withoutOptions int
	// golds counts those that name no option. The others suit every type.
	golds int
	// inLaTeX counts the golds that use its commands, and formulas those and any without words.
	inLaTeX, formulas int
	// strays should have named an option.
	strays  examples
	tallies []*tally
	order   DateOrder
}

// A tally counts the golds that one type can read.
type tally struct {
	of           Type
	reads        func(gold string) bool
	hits, misses int
}

// hopeless is the lead of misses over hits at which a tally stops, to spare a
// large file the attempts.
const hopeless = 1000

func newCensus() *census {
	reads := func(r Rule) func(string) bool {
		return func(gold string) bool { _, ok := r.FromGold(gold); return ok }
	}
	// In order of preference, since Y and N are letters too.
	return &census{tallies: []*tally{
		{of: YesNo, reads: reads(verdictRule{dialect: english})},
		{of: YesNoMaybe, reads: reads(verdictRule{english, true})},
		{of: Numbers, reads: reads(numberRule{dialect: english})},
		{of: Letters, reads: func(gold string) bool { return soleLetter(tidy(plainScript(gold))) != noOption }},
		{of: Dates, reads: reads(dateRule{english})},
	}}
}

func (c *census) add(gold string, options []string) {
	if len(options) == 0 {
		c.withoutOptions++
	} else {
		c.withOptions++
	}
	if gold == "" {
		return
	}
	if len(options) > 0 {
		if _, ok := (choiceRule{dialect: english, options: options, lettered: true}).FromGold(gold); ok {
			return
		}
		c.strays.add(gold)
	}
	c.golds++
	if strings.ContainsAny(gold, `\^`) && latexCommand.MatchString(gold) {
		c.inLaTeX, c.formulas = c.inLaTeX+1, c.formulas+1
	} else if isDigits(gold) || !hasProse(gold) {
		c.formulas++
	}
	if s := strings.TrimLeft(gold, "-$€£"); s != "" && isDigits(s[:1]) {
		c.order.Note(gold)
	}
	for _, t := range c.tallies {
		switch {
		case t.misses > t.hits+hopeless:
		case t.reads(gold):
			t.hits++
		default:
			t.misses++
		}
	}
}

// A DateOrder is what a file's dates show of whether their months come first.
type DateOrder struct {
	eitherWay  string
	monthFirst bool
}

// Note takes in a gold.
func (o *DateOrder) Note(gold string) {
	first, rest, _ := strings.Cut(gold, "/")
	second, _, ok := strings.Cut(rest, "/")
	if !ok {
		return
	}
	month, _ := strconv.Atoi(first)
	day, _ := strconv.Atoi(second)
	switch {
	case month > 12:
	case day > 12:
		o.monthFirst = true
	case day != month && o.eitherWay == "":
		o.eitherWay = gold
	}
}

// Doubtful returns the first date such as 3/4/2021, or "" if there is none or another shows the order.
func (o *DateOrder) Doubtful() string {
	if o.monthFirst {
		return ""
	}
	return o.eitherWay
}

func (c *census) inferred() (_ Type, doubt string) {
	switch {
	case c.golds > 0:
	case c.withOptions == 0:
		return "", ""
	case c.withoutOptions > 0:
		return Letters, fmt.Sprintf("Only %d of %d questions have options, but every answer is read as a letter.",
			c.withOptions, c.withOptions+c.withoutOptions)
	default:
		return Letters, ""
	}
	for _, t := range c.tallies {
		switch {
		case t.misses > 0:
		case t.of == Letters && c.withOptions == 0:
			return Letters, "No question has options, so the model sees only those that a question's own text lists."
		case t.of == Dates && c.order.Doubtful() != "":
			return "", fmt.Sprintf("the date %q could have the month or the day first; give --answer-type date if it is the month, or else write dates as in 2021-12-25", c.order.Doubtful())
		default:
			return t.of, ""
		}
	}
	if c.inLaTeX > 0 && 2*c.formulas > c.golds {
		return Math, ""
	}
	return Texts, ""
}

// examples holds the first few distinct golds of some sort, quoted.
type examples []string

func (e *examples) add(gold string) {
	const most = 3
	if len(*e) == most {
		return
	}
	if quoted := fmt.Sprintf("%.40q", gold); !slices.Contains(*e, quoted) {
		*e = append(*e, quoted)
	}
}

func (e examples) join() string { return strings.Join(e, ", ") }
