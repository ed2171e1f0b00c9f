package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/report/compare"
)

// Comparison shows each group's runs and their paired differences.
func Comparison(r *compare.Report) string {
	var out strings.Builder
	for _, group := range r.Groups {
		fmt.Fprintf(&out, "%s\n\n%s\n", group.Title, aligned(RunTable(group, r.Cost)))
		if languages := LanguageTable(group, false); languages != nil {
			fmt.Fprintf(&out, "%s\n", aligned(languages))
		}
		if categories := CategoryTable(group); categories != nil {
			fmt.Fprintf(&out, "%s\n", aligned(categories))
		}
		for _, a := range group.Arms {
			if len(a.Curves) > 0 {
				fmt.Fprintf(&out, "Picking from k samples of %s\n\n%s\n", a.Name, aligned(curveTable(a.Curves, r.Cost)))
			}
		}
		for _, c := range r.Comparisons {
			if c.Ours.Group == group.Title {
				fmt.Fprintf(&out, "%s\n", wrapped(Sentence(r, c, r.Cost)))
			}
		}
	}
	return out.String() + wrapped(CostNote(r.Cost)+" "+ManyComparisonsNote(r))
}

// RunTable has a header, and then a line for each of a group's arms.
func RunTable(group compare.Group, axis compare.Axis) [][]string {
	table := [][]string{{"#", "Run", "Correct", "Accuracy", "95% interval", "Paper's tokens", "Computed", "Seconds", ""}}
	frontier := slices.Concat(group.Frontiers(axis)...)
	for _, a := range group.Arms {
		line := append([]string{strconv.Itoa(a.Number), a.Name}, accuracyFields(a.Counts)...)
		for _, axis := range compare.Axes {
			line = append(line, Quantity(a.Cost.On(axis)))
		}
		table = append(table, append(line, remarks(a, slices.Contains(frontier, a))))
	}
	return table
}

func remarks(a *compare.Arm, onFrontier bool) string {
	var all []string
	if onFrontier {
		all = append(all, "frontier")
	}
	if !a.Finished {
		all = append(all, fmt.Sprintf("unfinished: %d of %d", a.Questions, a.Planned))
	}
	if a.OldCosts > 0 {
		all = append(all, "cost of the old kind")
	}
	if len(a.Seeds) > 1 {
		all = append(all, fmt.Sprintf("%d seeds", len(a.Seeds)))
	}
	if a.Independent < a.Questions {
		all = append(all, counted(a.Independent, "independent question"))
	}
	if a.Graded < a.Questions {
		all = append(all, fmt.Sprintf("%d not graded", a.Questions-a.Graded))
	}
	return strings.Join(all, ", ")
}

// curveTable has a header, and then each curve at 2, 4, 8 and so on, and at its end.
func curveTable(curves []compare.Curve, axis compare.Axis) [][]string {
	table := [][]string{{"k", "Scorer", "Vote", "Best of k", "Weighted", "Pass@k", "Cost in " + axis.Unit()}}
	for _, c := range curves {
		for _, p := range c.Points {
			cost := "-"
			if p.Cost != nil {
				cost = Quantity(*p.Cost)
			}
			if p.K&(p.K-1) == 0 && p.K > 1 || p.K == len(c.Points) {
				table = append(table, []string{strconv.Itoa(p.K), c.Scorer, Percent(p.Vote), Percent(p.Best), Percent(p.Weighted), Percent(p.Pass), cost})
			}
		}
	}
	return table
}

// LanguageTable has a header, and then each arm's accuracy in each language. It is nil unless there are several.
func LanguageTable(group compare.Group, withIntervals bool) [][]string {
	var languages []string
	for _, a := range group.Arms {
		for _, l := range a.Languages {
			languages = append(languages, l.Lang)
		}
	}
	slices.Sort(languages)
	if languages = slices.Compact(languages); len(languages) < 2 {
		return nil
	}
	table := [][]string{append([]string{"#", "Run"}, languages...)}
	for _, a := range group.Arms {
		fields := slices.Repeat([]string{"-"}, len(languages))
		for _, l := range a.Languages {
			if i := slices.Index(languages, l.Lang); l.Accuracy != nil && withIntervals {
				fields[i] = Percent(*l.Accuracy) + "\n" + Interval(*l.CI95)
			} else if l.Accuracy != nil {
				fields[i] = Percent(*l.Accuracy)
			}
		}
		table = append(table, append([]string{strconv.Itoa(a.Number), a.Name}, fields...))
	}
	return table
}
