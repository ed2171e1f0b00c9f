package dataset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/text/records"
)

// The values of [Columns.Context] that name no column.
const (
	autoContext = "auto"
	noContext   = "none"
)

var (
	contextName = regexp.MustCompile(`^(?:(?:reading|source|supporting|question)[ _-]?)?` +
		`(?:(?:context|passage|paragraph|article|document|excerpt|premise|scenario|background|table)s?|story|body|stimulus)(?:[ _-]?(?:text|\d+))?$`)
	// These hold a passage as often as a copy of the question, or its solution.
	doubtfulContextName = regexp.MustCompile(`^(?:input|text|content|source[ _-]?text)$`)
	passageNumber       = regexp.MustCompile(`^\pL{0,2}[\d._-]+$`)
)

const contextAdvice = "name what the model should read before each question with --context-column, or give --context-column " + noContext

// contextColumns hold what a question is about, such as a passage.
type contextColumns struct {
	choice  string   // as [Columns] has it
	named   []column // if the user chose them
	header  []string // of the last record, for which guessed holds
	guessed []string
	used    []string // those that added to a question
}

// read returns the text to put before a record's question, with its line break. taken tells the columns that have another use.
func (c *contextColumns) read(r records.Record, question string, taken func(string) bool) (context string, _ error) {
	for _, name := range c.namesIn(r, taken) {
		passages, err := r.Texts(name)
		if err != nil {
			return "", fmt.Errorf("%w\n%s", err, contextAdvice)
		}
		text := tidy(strings.Join(passages, "\n"))
		switch guessed := c.named == nil; {
		case text == "" || guessed && strings.Contains(question, text):
			continue
		case guessed && (doubtfulContextName.MatchString(name) || passageNumber.MatchString(text)):
			return "", r.Errorf("the column %q, with %.40q, may be a part of the question; %s", name, text, contextAdvice)
		case !slices.Contains(c.used, name):
			c.used = append(c.used, name)
		}
		context += text + "\n"
	}
	return context, nil
}

func (c *contextColumns) namesIn(r records.Record, taken func(string) bool) (names []string) {
	switch c.choice {
	case noContext:
		return nil
	case "", autoContext:
		return c.guess(r, taken)
	}
	if c.named == nil {
		if names = splitNames(c.choice, r); names == nil {
			names = []string{c.choice}
		}
		for _, name := range names {
			c.named = append(c.named, column{usual: "context", named: name})
		}
	}
	var present []string
	for i := range c.named {
		if c.named[i].in(r) {
			present = append(present, c.named[i].named)
		}
	}
	return present
}

// guess sorts the names, since the order of columns must not change a question.
func (c *contextColumns) guess(r records.Record, taken func(string) bool) []string {
	if slices.Equal(c.header, r.Names()) {
		return c.guessed
	}
	c.header, c.guessed = r.Names(), nil
	for _, name := range c.header {
		name, _, _ = strings.Cut(strings.ToLower(strings.TrimSpace(name)), ".") // Parquet lists a struct by its leaves
		if (contextName.MatchString(name) || doubtfulContextName.MatchString(name)) && r.Has(name) && !taken(name) {
			c.guessed = append(c.guessed, name)
		}
	}
	stem := func(name string) string { return strings.TrimRight(name, "0123456789") }
	slices.SortFunc(c.guessed, func(a, b string) int {
		return cmp.Or(cmp.Compare(stem(a), stem(b)), len(a)-len(b), cmp.Compare(a, b))
	})
	c.guessed = slices.Compact(c.guessed)
	return c.guessed
}

// report tells the file what was read, and refuses a named column that no record had.
func (c *contextColumns) report(f *file, first records.Record) error {
	if c.named == nil && len(c.used) > 0 {
		f.foundContext = true
		f.notes = append(f.notes, fmt.Sprintf("each question starts with its %q; --context-column %s leaves that out", JoinNames(c.used), noContext))
	}
	return unseen(first, c.named)
}

// Recorded returns the columns as a run records them, in which no context means that its questions had none.
func (c Columns) Recorded(data Dataset) Columns {
	switch {
	case data.foundContext:
		c.Context = autoContext
	case c.Context == autoContext || c.Context == noContext:
		c.Context = ""
	}
	return c
}

// Replayed returns the columns that read a file as the run that recorded them did.
func (c Columns) Replayed() Columns {
	c.Context = cmp.Or(c.Context, noContext)
	return c
}

// NameAny reports whether the columns say something that only a table can have.
func (c Columns) NameAny() bool { return c.Recorded(Dataset{}) != Columns{} }
