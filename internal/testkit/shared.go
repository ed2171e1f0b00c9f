// Package testkit finds the reference files that tests compare against. Those
// that belong to other publishers live outside the repository.
package testkit

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Shared returns the path of a file in the folder "shared" beside the checkout, or in
// $STEPBEAM_SHARED, and skips the test where that file is absent.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	path := filepath.Join(cmp.Or(os.Getenv("STEPBEAM_SHARED"), filepath.Join(filepath.Dir(thisFile), "..", "..", "..", "shared")), name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs the reference file ../shared/%s, which is not part of the repository", name)
	}
	return path
}
