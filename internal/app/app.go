// Package app has a function for each command: options in, and what to show out.
// Progress and warnings go to the standard logger.
package app

import (
	"fmt"
	"log"
	"strings"

	"github.com/stepbeam/stepbeam/internal/task"
)

// Output is what a command shows. A function may return some along with an error.
type Output []Item

// An Item is a line of JSON, or else a text.
type Item struct {
	Value any
	Text  string
	Exact bool // unless it goes to a terminal, the text is written byte for byte
	Note  bool // the text is a line for standard error, which follows the items before it
}

func show(value any, text string) Output { return Output{{Value: value, Text: text}} }

func showPrompts(prompts task.Prompts) Output {
	sections := []string{"=== generator ===", prompts.Generator}
	for i, further := range prompts.Further {
		sections = append(sections, fmt.Sprintf("=== generator, prompt %d ===", i+2), further)
	}
	if prompts.Judge != "" {
		sections = append(sections, "=== judge ===", prompts.Judge)
	}
	if prompts.Labels != "" {
		sections = append(sections, "=== judge's labels ===", prompts.Labels)
	}
	return Output{{Value: prompts, Text: strings.Join(sections, "\n") + "\n", Exact: true}}
}

// line is an item whose text is a line of fields.
func line(value any, fields ...string) Item {
	for i, field := range fields {
		fields[i] = strings.Join(strings.Fields(field), " ")
	}
	return Item{Value: value, Text: strings.Join(fields, "\t") + "\n"}
}

func warn(warnings []string) {
	for _, warning := range warnings {
		log.Printf("warning: %s", warning)
	}
}
