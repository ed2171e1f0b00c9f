package answer

import (
	"regexp"
	"strconv"
	"strings"
)

// A clockTime is a time of day. Without am or pm, its hour is as written.
type clockTime struct {
	hour, minute, second int
	zone, weekday        string
	// An hour from 1 to 11 could be in eitherHalf of the day, unless it is written as 09 or namesHalf.
	namesHalf, eitherHalf bool
	// A time inWords, such as "half past 2", cannot be a ratio.
	inWords bool
}

var (
	clock = regexp.MustCompile(`^(?:at )?(?:(half|(?:a )?quarter|\d\d?(?: minutes)?) (past|to) )?(\d\d?)(?:[:.]([0-5]\d)(?::([0-5]\d))?)?( o'clock)?(?: ?([ap])\.? ?m\.?)?` +
		`(?: (utc|gmt|[ecmp][sd]?t|ces?t|[bij]st))?(?:,? on (\pL+day))?$`)
	clockWords = strings.NewReplacer("12 noon", "12 pm", "12:00 noon", "12 pm", "12 midnight", "12 am", "12:00 midnight", "12 am", "noon", "12 pm", "midday", "12 pm", "midnight", "12 am", "24:00", "0:00",
		" in the morning", " am", " in the afternoon", " pm", " in the evening", " pm", " hours", "")
	// Later hours of the night are in the morning.
	atNight     = regexp.MustCompile(`^((?:at )?(?:[6-9]|1[01])(?:[:.]\d\d)?(?: o'clock)?) at night`)
	partsOfHour = map[string]int{"half": 30, "quarter": 15, "a quarter": 15}
)

func isTime(text string) bool {
	if _, isNumber := shortDecimal(text); isNumber {
		return false
	}
	_, ok := readClock(textKey(text))
	return ok
}

// readClock takes a [textKey].
func readClock(key string) (t clockTime, ok bool) {
	key = atNight.ReplaceAllString(underHundred.ReplaceAllStringFunc(key, withoutNumberWords), "$1 pm")
	m := clock.FindStringSubmatch(clockWords.Replace(key))
	if m == nil {
		return t, false
	}
	part, direction, hour, half := m[1], m[2], m[3], m[7]
	minutes, err := strconv.Atoi(strings.TrimSuffix(part, " minutes"))
	if err != nil {
		minutes = partsOfHour[part]
	}
	// "5 to 9" is sooner a range, and 2.30 a number.
	isRange := direction == "to" && isDigits(part)
	if isRange || m[6]+half+direction == "" && !strings.Contains(key, ":") {
		return t, false
	}
	t.hour, _ = strconv.Atoi(hour)
	t.minute, _ = strconv.Atoi(m[4])
	t.second, _ = strconv.Atoi(m[5])
	t.zone, t.namesHalf, t.eitherHalf = m[8], half != "", half == "" && hour[0] != '0' && (t.hour < 12 || t.hour == 12 && direction != "")
	t.weekday, t.inWords = m[9], m[6]+direction != ""
	if t.namesHalf && t.hour == 12 {
		t.hour = 0
	}
	if half == "p" && t.hour < 12 {
		t.hour += 12
	}
	if t.hour >= 24 {
		return t, false
	} else if direction == "to" {
		minutes = day - minutes
	}
	sinceMidnight := (60*t.hour + t.minute + minutes) % day
	t.hour, t.minute = sinceMidnight/60, sinceMidnight%60
	return t, true
}

const day = 24 * 60 // minutes

// sameTime takes a time to have the zone, the weekday and the half of the day that the other names. So the ratio 3:20 is not 15:20.
func sameTime(keyA, keyB string) bool {
	a, ok := readClock(keyA)
	if !ok {
		return false
	}
	b, ok := readClock(keyB)
	borrowsHalf := a.eitherHalf && (a.inWords || b.namesHalf) || b.eitherHalf && (b.inWords || a.namesHalf)
	agree := func(x, y string) bool { return x == y || x == "" || y == "" }
	return ok && agree(a.zone, b.zone) && agree(a.weekday, b.weekday) && a.minute == b.minute && a.second == b.second && (a.hour == b.hour || borrowsHalf && a.hour%12 == b.hour%12)
}
