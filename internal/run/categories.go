package run

import (
	"cmp"
	"maps"
	"slices"
)

// uncategorized stands for the category of a question that has none, where others do.
const uncategorized = "(none)"

// A CategorySummary is the part of a run whose questions are in one category.
type CategorySummary struct {
	Category string `json:"category"`
	Counts
}

func byCategory(results []Result) (table []CategorySummary) {
	if !slices.ContainsFunc(results, func(r Result) bool { return r.Category != "" }) {
		return nil
	}
	parts := map[string][]Result{}
	for _, r := range results {
		category := cmp.Or(r.Category, uncategorized)
		parts[category] = append(parts[category], r)
	}
	for _, category := range slices.Sorted(maps.Keys(parts)) {
		table = append(table, CategorySummary{category, count(parts[category])})
	}
	return table
}
