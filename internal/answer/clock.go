package answer

import (
	"regexp"
	"strconv"
	"strings"
)

// A clockTime is a time of day. Without am or pm, its hour is as written.
type clockTime struct {
	hour, minute, second int
	halfIsKnown          bool
}

var (
	clock      = regexp.MustCompile(`^(?:at )?(\d\d?)(?:[:.]([0-5]\d)(?::([0-5]\d))?)?( o'clock)?(?: ?([ap])\.? ?m)?$`)
	clockWords = strings.NewReplacer("12 noon", "12 pm", "12 midnight", "12 am", "noon", "12 pm", "midday", "12 pm", "midnight", "12 am",
		" in the morning", " am", " in the afternoon", " pm", " in the evening", " pm")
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
	if t.halfIsKnown = m[5] != ""; t.halfIsKnown && t.hour == 12 {
		t.hour = 0
	}
	if m[5] == "p" && t.hour < 12 {
		t.hour += 12
	}
	return t, t.hour < 24
}

// sameTime takes an hour from 1 to 12 with no am or pm to be in the other time's half of the day.
func sameTime(keyA, keyB string) bool {
	a, ok := readClock(keyA)
	if !ok {
		return false
	}
	b, ok := readClock(keyB)
	if a.halfIsKnown {
		a, b = b, a
	}
	eitherHalf := b.halfIsKnown && !a.halfIsKnown && 1 <= a.hour && a.hour <= 12
	return ok && a.minute == b.minute && a.second == b.second && (a.hour == b.hour || eitherHalf && a.hour%12 == b.hour%12)
}
