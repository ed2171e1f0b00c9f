package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
)

// categoryLines show a run's accuracy in each category.
func categoryLines(categories []run.CategorySummary) string {
	if len(categories) == 0 {
		return ""
	}
	table := [][]string{{"", "Category", "Correct", "Accuracy", "95% interval"}}
	for _, c := range categories {
		table = append(table, append([]string{"", c.Category}, accuracyFields(c.Counts)...))
	}
	return "\n" + aligned(table)
}

func accuracyFields(c run.Counts) []string {
	if c.Accuracy == nil {
		return []string{"-", "-", "-"}
	}
	return []string{fmt.Sprintf("%d of %d", c.Correct, c.Graded), Percent(*c.Accuracy), Interval(*c.CI95)}
}

// categoriesOf returns, for each category in which some arm was graded, the counts of each arm.
func categoriesOf(arms []*compare.Arm) (names []string, counts map[string][]run.Counts) {
	counts = map[string][]run.Counts{}
	for i, a := range arms {
		for _, c := range a.Categories {
			if c.Accuracy == nil {
				continue
			} else if counts[c.Category] == nil {
				counts[c.Category] = make([]run.Counts, len(arms))
			}
			counts[c.Category][i] = c.Counts
		}
	}
	return slices.Sorted(maps.Keys(counts)), counts
}

// CategoryTable has a header of the arms, and then a line for each category. It is nil if there is none.
func CategoryTable(group compare.Group) [][]string {
	names, counts := categoriesOf(group.Arms)
	if len(names) == 0 {
		return nil
	}
	table := [][]string{{"", "Category"}}
	for _, a := range group.Arms {
		if table[0] = append(table[0], a.Name); strings.Contains(a.Name, " ") { // its settings would make the column too wide
			table[0][len(table[0])-1] = "Run " + strconv.Itoa(a.Number)
		}
	}
	for _, name := range names {
		line := []string{"", name}
		for _, c := range counts[name] {
			if c.Accuracy == nil {
				line = append(line, "-")
			} else {
				line = append(line, fmt.Sprintf("%s of %d", Percent(*c.Accuracy), c.Graded))
			}
		}
		table = append(table, line)
	}
	return table
}
