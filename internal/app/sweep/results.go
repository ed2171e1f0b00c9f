package sweep

import (
	"fmt"
	"math"

	"github.com/stepbeam/stepbeam/internal/run"
)

// farFromBudget is the miss beyond which a comparison is no longer one at equal cost.
const farFromBudget = 0.2

// Results are those of a finished sweep.
type Results struct {
	Cells []Result `json:"cells"`

	otherRuns []string // those in the folder that are not experiments of this sweep
}

// A Result is a finished experiment.
type Result struct {
	Label string `json:"label"`
	Dir   string `json:"dir"`
	run.Summary
	Budget *Budget `json:"budget,omitempty"`
}

// A Budget is the tokens that an experiment was to spend on a question, and those that it did.
type Budget struct {
	Unit   string  `json:"unit"`
	Target float64 `json:"target"`
	Spent  float64 `json:"spent"`
}

func (b *Budget) miss() float64 { return (b.Spent - b.Target) / max(1, b.Target) }

// Text is a table of the experiments.
func (r Results) Text() string {
	rows := [][]string{{"Cell", "Correct", "Accuracy (95%)", "Paper", "Computed", "Seconds", "Budget"}}
	for _, c := range r.Cells {
		accuracy, budget := "not graded", ""
		if c.Questions == 0 {
			accuracy = "no questions"
		} else if c.Accuracy != nil {
			accuracy = fmt.Sprintf("%.1f%% (%.0f to %.0f)", 100**c.Accuracy, 100*c.CI95[0], 100*c.CI95[1])
		}
		if b := c.Budget; b != nil {
			budget = fmt.Sprintf("%.0f %s (%+d%%)", b.Target, b.Unit, int(math.Round(100*b.miss())))
		}
		spent := costOf(c.Summary)
		rows = append(rows, []string{
			c.Label, fmt.Sprintf("%d/%d", c.Correct, c.Graded), accuracy,
			fmt.Sprintf("%.0f", spent.paper), fmt.Sprintf("%.0f", spent.computed), fmt.Sprintf("%.1f", spent.seconds), budget,
		})
	}
	text := table(rows) + "\nThe paper's tokens, computed tokens and seconds are a question's, without loading and the examples.\n" +
		"Computed tokens are the rows that it would need alone.\n"
	if len(r.Cells) > 0 && !r.Cells[0].Shard.IsZero() {
		text += fmt.Sprintf("This is only shard %s of each cell; stepbeam merge joins them.\n", r.Cells[0].Shard)
	}
	return text
}

// Warnings are those of each run, and of what could mislead in comparing them.
func (r Results) Warnings() (warnings []string) {
	warned := map[string]bool{} // two budgets may come to one run
	for _, c := range r.Cells {
		for _, warning := range c.Warnings {
			if !warned[c.Dir] {
				warnings = append(warnings, c.Label+": "+warning)
			}
		}
		warned[c.Dir] = true
		if b := c.Budget; b != nil && math.Abs(b.miss()) > farFromBudget {
			warnings = append(warnings, fmt.Sprintf("%s: it spent %.0f tokens a question for a budget of %.0f, so compare it by what it spent", c.Label, b.Spent, b.Target))
		}
	}
	if len(r.otherRuns) > 0 {
		warnings = append(warnings, fmt.Sprintf("the folder also holds %s of other settings, which a report on it would include, such as %s",
			count(len(r.otherRuns), "run"), r.otherRuns[0]))
	}
	return warnings
}
