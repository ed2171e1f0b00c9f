package testkit

import (
	"cmp"
	"reflect"
	"strings"
	"testing"
)

// This file holds the assertions that the tests share.

// NoError stops the test at the first error that is not nil.
func NoError(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := cmp.Or(errs...); err != nil {
		tb.Fatal(err)
	}
}

// Equal fails the test, which goes on, unless two values are deeply equal.
func Equal[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Errorf("got  %#v\nwant %#v", got, want)
	}
}

// Contains fails the test, which goes on, unless a text holds a part.
func Contains(tb testing.TB, text, part string) {
	tb.Helper()
	if !strings.Contains(text, part) {
		tb.Errorf("no %q in:\n%s", part, text)
	}
}
