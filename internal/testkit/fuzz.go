package testkit

import (
	"regexp"
	"runtime/metrics"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// LimitAllocation fails a test that allocates more than so many bytes from now until its end.
// It counts the whole process, so the test must not run in parallel with others.
func LimitAllocation(t *testing.T, limit int) {
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	before := allocated()
	t.Cleanup(func() {
		if used := allocated() - before; used > uint64(limit) {
			t.Errorf("allocated %d bytes, over the limit of %d", used, limit)
		}
	})
}

// Refused reports whether there is an error, and fails the test if that does not blame the input.
func Refused(t *testing.T, err error) bool {
	t.Helper()
	if err != nil && !badinput.Is(err) {
		t.Fatalf("the error is not marked as bad input: %v", err)
	}
	return err != nil
}

var (
	jsonValue = regexp.MustCompile(`("[^"]*"|[\w.+-]+)[,\]}]`)
	oddValues = []string{
		"0", "1", "2", "3", "-1", "0.5", "1e308", "-1e308", "5e-324", "1000000", "2147483648", "9223372036854775807", "-9223372036854775808",
		"true", "false", "null", "[]", "{}", `""`, `"\u0000"`, `"\u001b[2J"`, `"../x"`,
	}
)

// WithOddValue returns JSON in which one plain value, counted from 1, is an odd one. The fuzzer's own changes
// to bytes seldom leave JSON sound, and so seldom get past the syntax. With no such value, nothing changes.
func WithOddValue(json []byte, place int, odd uint8) []byte {
	if place < 1 {
		return json
	}
	values := jsonValue.FindAllSubmatchIndex(json, place)
	if len(values) < place {
		return json
	}
	at := values[place-1]
	return slices.Concat(json[:at[2]], []byte(oddValues[int(odd)%len(oddValues)]), json[at[3]:])
}
