package dataset

import (
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// typeColumns may say what sort of answer each question has. Many files use the last for a subject.
var typeColumns = []string{"answer type", "answer_type", "type"}

// typeNames are what people write for each, besides its own name.
var typeNames = func() map[string]answer.Type {
	names := map[string]answer.Type{}
	for kind, others := range map[answer.Type]string{
		answer.Numbers: "numeric integer int float decimal money currency", answer.Letters: "choice multiple-choice mcq",
		answer.YesNo: "boolean bool true-false", answer.Texts: "string word words", answer.Math: "maths latex expression",
	} {
		for name := range strings.FieldsSeq(others) {
			names[name] = kind
		}
	}
	for _, kind := range answer.Types {
		names[string(kind)] = kind
	}
	return names
}()

var hyphenate = strings.NewReplacer(" ", "-", "/", "-", "_", "-")

// rowTypes reads a column of types.
type rowTypes struct {
	column         string
	known, unknown int
	firstUnknown   error
}

func (c *rowTypes) read(r records.Record, taken func(string) bool) answer.Type {
	for _, name := range typeColumns {
		if !r.Has(name) || taken(name) {
			continue
		}
		text, _ := r.Text(name) // a list or an object is something else of that name
		kind, known := typeNames[hyphenate.Replace(strings.ToLower(tidy(text)))]
		if c.column = name; known {
			c.known++
		} else if tidy(text) != "" {
			if c.unknown++; c.firstUnknown == nil {
				c.firstUnknown = r.Errorf("the %s %.40q is not one of %v; correct it, empty the cell, or rename the column", name, tidy(text), answer.Types)
			}
		}
		return kind
	}
	return ""
}

// settle takes the column for something else unless it mostly holds types, in which case the rest are slips.
func (c *rowTypes) settle(f *file, questions []Question) error {
	if c.unknown == 0 {
		return nil
	} else if c.known > 2*c.unknown {
		return c.firstUnknown
	}
	for i := range questions {
		questions[i].Type = ""
	}
	f.notes = append(f.notes, fmt.Sprintf("the column %q was not read, since it holds other things than types of answer; --category-column %[1]q groups the questions by it", c.column))
	return nil
}

// unifyCategories gives those that differ only by case or spacing their first spelling.
func unifyCategories(questions []Question) {
	first := map[string]string{}
	for i, q := range questions {
		spelling := strings.Join(strings.Fields(q.Category), " ")
		key := strings.ToLower(spelling)
		if _, seen := first[key]; !seen {
			first[key] = spelling
		}
		questions[i].Category = first[key]
	}
}
