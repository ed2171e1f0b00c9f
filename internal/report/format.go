package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// Percent shows a share.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// Interval shows the bounds of a share, in points.
func Interval(bounds [2]float64) string {
	return fmt.Sprintf("%.1f to %.1f", 100*bounds[0], 100*bounds[1])
}

// Quantity shows a cost to three significant digits or as a whole number, and an unknown one as a dash.
func Quantity(value float64) string {
	if value <= 0 {
		return "-"
	}
	return strconv.FormatFloat(value, 'f', max(0, 2-int(math.Floor(math.Log10(value)))), 64)
}

// aligned sets a table flush right, but for the column of names and any without a heading.
// Unlike a tabwriter, it measures wide characters as a terminal does.
func aligned(table [][]string) string {
	const names = 1
	widths := make([]int, len(table[0]))
	for _, line := range table {
		for i, field := range line {
			widths[i] = max(widths[i], uniseg.StringWidth(Plain(field)))
		}
	}
	var out strings.Builder
	for _, line := range table {
		var fields []string
		for i, field := range line {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(Plain(field)))
			if i == names || table[0][i] == "" {
				fields = append(fields, field+padding)
			} else {
				fields = append(fields, padding+field)
			}
		}
		out.WriteString(strings.TrimRight(strings.Join(fields, "  "), " ") + "\n")
	}
	return out.String()
}

// wrapped breaks a paragraph into lines that are easy to read.
func wrapped(text string) string {
	const width = 110
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		if column > 0 && column+1+uniseg.StringWidth(word) > width {
			out.WriteString("\n")
			column = 0
		} else if column > 0 {
			word = " " + word
		}
		out.WriteString(word)
		column += uniseg.StringWidth(word)
	}
	return out.String() + "\n"
}
