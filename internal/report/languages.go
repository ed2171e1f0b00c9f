package report

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

// languageTable shows a run's accuracy in each language, and their averages.
func languageTable(s run.Summary) string {
	if len(s.Languages) < 2 {
		return ""
	}
	out := new(strings.Builder)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	writeLine := func(name, correct string, e run.Estimate, adherence string) {
		accuracy := "-\t-"
		if e.Accuracy != nil {
			accuracy = fmt.Sprintf("%5.1f%%\t%.1f%% to %.1f%%", 100**e.Accuracy, 100*e.CI95[0], 100*e.CI95[1])
		}
		fmt.Fprintln(table, strings.TrimRight(strings.Join([]string{name, correct, accuracy, adherence}, "\t"), "\t"))
	}
	header := "\nLanguage\tCorrect\tAccuracy\t95% interval"
	if s.Adherence != (run.Adherence{}) {
		header += "\tIn the language asked for"
	}
	fmt.Fprintln(table, header)
	for _, l := range s.Languages {
		writeLine(l.Lang+" "+language.Name(l.Lang), fmt.Sprintf("%d of %d", l.Correct, l.Graded), l.Estimate, adherence(l.Adherence))
	}
	writeLine("Average", "", *s.Average, "")
	writeLine("Without English", "", *s.AverageWithoutEnglish, "")
	_ = table.Flush() // a builder cannot fail
	return out.String()
}

// adherence is "" if no chain was asked for in any language.
func adherence(a run.Adherence) string {
	known := a.AsAsked + a.Other
	switch {
	case known == 0 && a.Unknown == 0:
		return ""
	case known == 0:
		return fmt.Sprintf("%d unknown", a.Unknown)
	}
	text := fmt.Sprintf("%.0f%% (%d of %d)", 100*float64(a.AsAsked)/float64(known), a.AsAsked, known)
	if a.Unknown > 0 {
		text += fmt.Sprintf(", %d more unknown", a.Unknown)
	}
	return text
}

// voices shows the language of a result's chain or, where chains were asked for in several, of each with its answer.
func voices(result search.Result) string {
	chains := []search.Chain{result.Chain}
	for _, c := range result.Chains {
		if c.Start != result.Chain.Start {
			chains = result.Chains
		}
	}
	var out strings.Builder
	heading := "Language"
	for _, c := range chains {
		for _, voice := range c.Voices {
			fmt.Fprintf(&out, "%-10s%s", heading, voice.Detected)
			if heading = ""; voice.Asked != "" {
				fmt.Fprintf(&out, " (asked for %s)", voice.Asked)
			}
			if len(chains) > 1 {
				fmt.Fprintf(&out, ": %s", cmp.Or(Plain(string(c.Answer)), "no answer"))
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}
