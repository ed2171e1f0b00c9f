package symbolic

import (
	"strconv"
	"strings"
	"testing"
)

func TestAMemoOfLongAnswersStaysSmall(t *testing.T) {
	var m memo
	long := strings.Repeat("x", mostKeyBytes/4)
	for i := range 20 {
		if m.entry(key{long, strconv.Itoa(i)}); len(m.entries) > 4 {
			t.Fatalf("it holds %d answers of %d bytes", len(m.entries), len(long))
		}
	}
}
