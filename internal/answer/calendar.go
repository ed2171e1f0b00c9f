package answer

import (
	"regexp"
	"slices"
	"strconv"
	"time"
)

// buddhistEra is how far Thai years are ahead.
const buddhistEra = 543

var (
	yearFirst     = regexp.MustCompile(`(\d{4}) ?[年년.] ?(\d\d?) ?[月월.] ?(\d\d?)(?: ?[日일号]|\b)`)
	inVietnamese  = regexp.MustCompile(`(?i)(\d\d?) tháng (\d\d?),? (?:năm )?(\d{4})`)
	dayFirst      = regexp.MustCompile(`\b(\d\d?)([./-]) ?(\d\d?)[./-] ?(\d{4})\b`)
	dayThenMonth  = regexp.MustCompile(`\b(\d\d?)(?:\.|er|º|°|-?го|η)? ?(?:de )?<(\d+)>,? ?(?:del? |พ\.ศ\. ?|ค\.ศ\. ?)?(\d{4})`)
	monthThenDay  = regexp.MustCompile(`<(\d+)> (\d\d?),? (\d{4})`)
	monthFirstFor = []string{"en", "ja", "ko", "zh"}
)

// isoDates rewrites the dates of a statement in the language of l as year-month-day.
func (d *dialect) isoDates(s string, l locale) string {
	iso := func(year, month, day string) string {
		if y, _ := strconv.Atoi(year); l.code == "th" && y > 1900+buddhistEra {
			year = strconv.Itoa(y - buddhistEra)
		}
		return " " + year + "-" + month + "-" + day + " "
	}
	s = replaceGroups(yearFirst, s, func(m []string) string { return iso(m[1], m[2], m[3]) })
	s = replaceGroups(dayFirst, s, func(m []string) string {
		first, _ := strconv.Atoi(m[1])
		second, _ := strconv.Atoi(m[3])
		// Whatever the language, no month is over 12.
		if m[2] != "." && (slices.Contains(monthFirstFor, l.code) && first <= 12 || second > 12) {
			return m[0]
		}
		return iso(m[4], m[3], m[1])
	})
	if !d.foreign {
		return s
	}
	s = replaceGroups(inVietnamese, s, func(m []string) string { return iso(m[3], m[2], m[1]) })
	named := d.months.replace(s, func(_ string, month time.Month) string { return "<" + strconv.Itoa(int(month)) + ">" })
	dated := replaceGroups(dayThenMonth, named, func(m []string) string { return iso(m[3], m[2], m[1]) })
	if dated = replaceGroups(monthThenDay, dated, func(m []string) string { return iso(m[3], m[1], m[2]) }); dated != named {
		return dated
	}
	return s
}
