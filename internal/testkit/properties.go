package testkit

import (
	"flag"
	"strconv"
	"testing"
)

// SeedProperties makes the test's calls of rapid.Check try the same cases in
// every run. Flags such as -rapid.seed and -rapid.checks still override it.
func SeedProperties(tb testing.TB, checks int) {
	tb.Helper()
	values := map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"}
	flag.Visit(func(given *flag.Flag) { delete(values, given.Name) })
	for name, value := range values {
		// Unlike flag.Set, this does not count as given when the next test asks.
		if err := flag.Lookup(name).Value.Set(value); err != nil {
			tb.Fatal(err)
		}
	}
}
