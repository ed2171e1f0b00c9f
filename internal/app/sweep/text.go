package sweep

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"time"
)

// table aligns rows under the first. It leaves out a column that is empty below it.
func table(rows [][]string) string {
	used := map[int]bool{}
	for _, row := range rows[1:] {
		for i, text := range row {
			used[i] = used[i] || text != ""
		}
	}
	var aligned, trimmed strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, text := range row {
			if used[i] {
				fmt.Fprint(w, strings.Join(strings.Fields(text), " "), "\t")
			}
		}
		fmt.Fprintln(w)
	}
	_ = w.Flush() // a Builder does not fail
	for line := range strings.Lines(aligned.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// duration has about two significant digits.
func duration(seconds float64) string {
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{24 * time.Hour, "days"}, {time.Hour, "h"}, {time.Minute, "min"}} {
		if n := seconds / unit.length.Seconds(); n >= 10 {
			return fmt.Sprintf("%.0f %s", n, unit.name)
		} else if n >= 2 {
			return fmt.Sprintf("%.1f %s", n, unit.name)
		}
	}
	return fmt.Sprintf("%.0f s", math.Ceil(seconds))
}
