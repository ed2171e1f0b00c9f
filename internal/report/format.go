package report

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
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

// Plain spells out the characters that would drive a terminal or reorder its
// text. Everything that a user or a model wrote goes through it.
func Plain(text string) string {
	return escape(text, func(r rune) string { return strings.Trim(fmt.Sprintf("%+q", r), "'") })
}

// WriteJSON writes a value as one line that is as safe for a terminal as [Plain] text.
// JSON by itself escapes only the control characters below the space.
func WriteJSON(w io.Writer, value any) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, escape(line.String(), func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }))
	return err
}

func escape(text string, spell func(rune) string) string {
	var plain strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			plain.WriteString(spell(r))
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
