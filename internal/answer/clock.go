package answer

import (
	"regexp"
	"strconv"
	"strings"
)

// A clockTime is a time of day. Without am or pm, its hour is as written.
type clockTime struct {
	hour, minute, second int
	// An hour from 1 to 11 could be in eitherHalf of the day, unless it is written as 09 or namesHalf.
	namesHalf, eitherHalf bool
}

var (
	clock      = regexp.MustCompile(`^(?:at )?(\d\d?)(?:[:.]([0-5]\d)(?::([0-5]\d))?)?( o'clock)?(?: ?([ap])\.? ?m)?$`)
	clockWords = strings.NewReplacer(" noon", " pm", " midnight", " am", "at noon", "12 pm", "at midnight", "12 am", "noon", "12 pm", "midday", "12 pm", "midnight", "12 am",
		" in the morning", " am", " in the afternoon", " pm", " in the evening", " pm", " hours", "")
)

// readClock takes a [textKey].
func readClock(key string) (t clockTime, ok bool) {
	m := clock.FindStringSubmatch(clockWords.Replace(key))
	if m == nil || m[4]+m[5] == "" && !strings.Contains(key, ":") {
		return t, false
	}
	t.hour, _ = strconv.Atoi(m[1])
	t.minute, _ = strconv.Atoi(m[2])
	t.second, _ = strconv.Atoi(m[3])
	t.namesHalf, t.eitherHalf = m[5] != "", m[5] == "" && m[1][0] != '0' && t.hour < 12
	if t.namesHalf && t.hour == 12 {
		t.hour = 0
	}
	if m[5] == "p" && t.hour < 12 {
		t.hour += 12
	}
	return t, t.hour < 24
}

// sameTime takes a time to be in the half of the day that the other names. So the ratio 3:20 is not 15:20.
func sameTime(keyA, keyB string) bool {
	a, ok := readClock(keyA)
	if !ok {
		return false
	}
	b, ok := readClock(keyB)
	borrowsHalf := a.eitherHalf && b.namesHalf || b.eitherHalf && a.namesHalf
	return ok && a.minute == b.minute && a.second == b.second && (a.hour == b.hour || borrowsHalf && a.hour%12 == b.hour%12)
}
