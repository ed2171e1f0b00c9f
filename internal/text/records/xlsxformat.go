package records

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// excelize streams cells either as they are shown, with 0.125 rounded to 0.13, or as they are
// stored, where a date, a percentage and TRUE are bare numbers. So the workbook's number formats
// are replaced by ones that lose nothing. Two of them end in a mark for [wholeValue] to act on,
// a character that XML cannot hold.
const (
	dateMark    = "\uFFFE"
	percentMark = "\uFFFF"

	dateFormat    = `yyyy-mm-dd hh:mm:ss"` + dateMark + `"`
	percentFormat = `0.00000000000000E+00"` + percentMark + `"`
	noFormat      = -1 // unlike General, it keeps all 15 digits
)

// formatText matches the parts of a format that say nothing of the kind of value:
// literals, padding, colours, conditions and locales, but not elapsed time such as [h].
var formatText = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^hms][^\]]*\]|\[magenta\]|general`)

// builtInFormat stands in for the formats that ECMA-376 (part 1, 18.8.30) gives by number alone.
func builtInFormat(id int) string {
	switch {
	case id == 9 || id == 10:
		return "%"
	case 18 <= id && id <= 21 || 45 <= id && id <= 47:
		return "h"
	case 14 <= id && id <= 22 || 27 <= id && id <= 31 || id == 36 || 50 <= id && id <= 58:
		return "y"
	}
	return ""
}

func showWholeValues(book *excelize.File) {
	styles := book.Styles
	if styles.CellXfs == nil {
		return
	}
	cellStyles := styles.CellXfs.Xf // not those added here
	add := func(code string) *int {
		if id, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code}); err == nil {
			return styles.CellXfs.Xf[id].NumFmtID
		}
		return new(noFormat)
	}
	date, percent := add(dateFormat), add(percentFormat)
	custom := map[int]string{}
	if styles.NumFmts != nil {
		for _, format := range styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = formatText.ReplaceAllString(strings.ToLower(format.FormatCode), "")
		}
	}
	for i, style := range cellStyles {
		if style.NumFmtID == nil {
			continue
		}
		code, ok := custom[*style.NumFmtID]
		if !ok {
			code = builtInFormat(*style.NumFmtID)
		}
		switch id := &styles.CellXfs.Xf[i].NumFmtID; {
		case strings.ContainsAny(code, "yd") || strings.Contains(code, "mmm"):
			*id = date
		case strings.ContainsAny(code, "hs"): // a time of day or a duration stays as it is shown
		case strings.Contains(code, "%"):
			*id = percent
		default:
			*id = new(noFormat)
		}
	}
}

// wholeValue finishes a cell that has a mark: 2024-03-09, 2024-03-09 14:30:00 or 12.5%.
func wholeValue(cell string) string {
	if date, ok := strings.CutSuffix(cell, dateMark); ok {
		return strings.TrimSuffix(date, " 00:00:00")
	}
	if digits, ok := strings.CutSuffix(cell, percentMark); ok {
		if share, err := strconv.ParseFloat(digits, 64); err == nil {
			return strconv.FormatFloat(100*share, 'g', 15, 64) + "%"
		}
	}
	return cell
}
