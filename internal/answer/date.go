package answer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

type dateRule struct{ *dialect }

const (
	monthName = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?` +
		`|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	dayOfMonth = `(\d\d?)(?:st|nd|rd|th)?`
	timeOfDay  = `(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[-+]\d\d:\d\d)?)?`
)

var (
	// date captures a date in figures, or else its month and day in either order and its year.
	date = regexp.MustCompile(`(?i)\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?` +
		`(?:(\d\d?/\d\d?/\d{4}|\d{4}[-/]\d\d?[-/]\d\d?)` +
		`|(?:` + monthName + ` ` + dayOfMonth + `|` + dayOfMonth + ` (?:of )?` + monthName + `),? (\d{4}))` + timeOfDay + `\b`)

	// otherDay comes before a date that is not the one meant.
	otherDay = regexp.MustCompile(`(?i)(?:\bnot|n['’]t|\bafter|\bbefore|\bbetween|\d(?:st|nd|rd|th)? or|\b(?:earlier|later) than)(?: on)? $`)
	// dateRange is all that stands between two dates of a list or a range.
	dateRange = regexp.MustCompile(`(?i)^\s*(?:,|and|to|through|[-–/])\s*$`)

	// The first layout is the most common, and all accept leading zeros.
	dateLayouts = []string{"1/2/2006", "2006-1-2", time.DateTime, "2006/1/2", "Jan 2 2006"}
)

func (r dateRule) FromProse(text string) (string, bool) {
	isDate := func(s string) bool { return soleDate(r.isoDates(s, r.first)) != "" }
	dateForm := form{
		dialect:   r.dialect,
		cut:       whole,
		concluded: whole,
		alone:     isDate,
		stressed:  func(span, _ string) bool { return isDate(span) },
	}
	for statement, l := range dateForm.statements(plainScript(r.ownText(text))) {
		s := strings.Join(strings.Fields(r.englishConnectives(r.isoDates(tidy(statement), l))), " ")
		before, answer, after := cutDate(s)
		if claim := upTo(remark, upTo(sentenceEnd, after)); strings.Contains(claim, "=") {
			before, answer, after = cutDate(after[strings.LastIndexByte(claim, '=')+1:])
		}
		if answer == "" || sentenceEnd.MatchString(before) || otherDay.MatchString(before) {
			continue
		}
		between, second, _ := cutDate(after)
		if second != answer && (hedge.MatchString(after) && hasDigit(after) || second != "" && (alternative.MatchString(between) || dateRange.MatchString(between))) {
			break
		}
		return answer, true
	}
	return "", false
}

func (dateRule) FromValue(text string) (string, bool) {
	answer := soleDate(text)
	return answer, answer != ""
}

var dashedDate = regexp.MustCompile(`^(\d\d?)-(\pL{3,9})-(\d{4})$`)

// dottedDate has its day first in every language.
var dottedDate = regexp.MustCompile(`^\s*(\d\d?)\. ?(\d\d?)\. ?(\d{4})\s*$`)

func (r dateRule) FromGold(text string) (string, bool) {
	return r.FromValue(dottedDate.ReplaceAllString(dashedDate.ReplaceAllString(text, "$1 $2 $3"), "$3-$2-$1"))
}

func (dateRule) Equal(a, b string) bool {
	x := soleDate(a)
	return x != "" && x == soleDate(b)
}

// soleDate returns the date that s is, or "".
func soleDate(s string) string {
	if !strings.ContainsFunc(s, unicode.IsDigit) {
		return ""
	}
	if answer := parseDate(s); answer != "" {
		return answer
	}
	if before, answer, after := cutDate(unwrap(tidy(plainScript(s)))); before == "" && after == "" {
		return answer
	}
	return ""
}

// cutDate slices s around its first date. answer is "" if there is none, or if
// the calendar has no such day.
func cutDate(s string) (before, answer, after string) {
	at := date.FindStringSubmatchIndex(s)
	if at == nil {
		return s, "", ""
	}
	expand := func(template string) string { return string(date.ExpandString(nil, template, s, at)) }
	written := expand("$1")
	if written == "" {
		written = expand("$2$5")[:len("Jan")] + expand(" $3$4 $6")
	}
	return s[:at[0]], parseDate(written), s[at[1]:]
}

func parseDate(s string) string {
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, s); err == nil && t.Year() > 0 {
			return t.Format("01/02/2006")
		}
	}
	return ""
}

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
