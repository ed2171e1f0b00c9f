package dataset

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/text/records"
)

// Columns says how a table departs from the usual one. A run records it, so a zero field must keep its meaning.
type Columns struct {
	Question string `json:"question,omitempty"`
	Answer   string `json:"answer,omitempty"`
	ID       string `json:"id,omitempty"`
	Category string `json:"category,omitempty"`
	Options  string `json:"options,omitempty"` // one that holds them all, or several, as [JoinNames] lists them
	Context  string `json:"context,omitempty"` // those to put before the question, or "auto" or "none"; see [Columns.Recorded]

	// At most one of these says how an answer names its option.
	Labels   string   `json:"labels,omitempty"` // holds a label for each option, and the answer is one of them
	AnswerIs GoldForm `json:"answer_is,omitempty" yaml:"answer-is"`
}

// Check refuses what no table could fit.
func (c Columns) Check() error {
	switch {
	case c.AnswerIs != "" && !slices.Contains(GoldForms, c.AnswerIs):
		return fmt.Errorf("answer-is must be one of %v, not %.40q", GoldForms, c.AnswerIs)
	case c.AnswerIs != "" && c.Labels != "":
		return errors.New("answer-is and a column of labels both say how an answer names its option; give one")
	}
	return nil
}

// Over returns the columns, with those of base for whatever they leave unsaid.
func (c Columns) Over(base Columns) Columns {
	c.Question, c.Answer = cmp.Or(c.Question, base.Question), cmp.Or(c.Answer, base.Answer)
	c.ID, c.Options = cmp.Or(c.ID, base.ID), cmp.Or(c.Options, base.Options)
	c.Context, c.Category = cmp.Or(c.Context, base.Context), cmp.Or(c.Category, base.Category)
	if c.Labels == "" && c.AnswerIs == "" {
		c.Labels, c.AnswerIs = base.Labels, base.AnswerIs
	}
	return c
}

// JoinNames lists several columns as a record of CSV does.
func JoinNames(names []string) string {
	var record strings.Builder
	_ = csv.NewWriter(&record).WriteAll([][]string{names}) // a Builder takes everything
	return strings.TrimSuffix(record.String(), "\n")
}

// splitNames returns the columns that a list names, or nil if it is the name of one, which may hold a comma.
func splitNames(list string, r records.Record) []string {
	if !strings.Contains(list, ",") || r.Has(list) {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(list))
	reader.TrimLeadingSpace, reader.LazyQuotes = true, true
	names, _ := reader.Read() // with lazy quotes, any text is a record
	return names
}

func sameColumn(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}
