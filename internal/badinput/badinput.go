// Package badinput marks the errors that the user's input caused, as opposed
// to failures of the machine or the program. The command exits with 2 for them.
package badinput

import (
	"errors"
	"fmt"
)

type marked struct{ error }

func (m marked) Unwrap() error { return m.error }

// Errorf is [fmt.Errorf] for an error that the user's input caused.
func Errorf(format string, args ...any) error {
	return marked{fmt.Errorf(format, args...)}
}

// Is reports whether err is, or wraps, an error made by [Errorf].
func Is(err error) bool {
	return errors.As(err, new(marked))
}

type blamed struct {
	error
	option string
}

func (b blamed) Unwrap() error { return b.error }

// Blame returns err, with a note of the option whose value caused it, by its flag's name.
// It leaves as they are nil, and an error that has such a note.
func Blame(option string, err error) error {
	if err == nil || Blamed(err) != "" {
		return err
	}
	return blamed{err, option}
}

// Blamed returns the first option that [Blame] noted in err, or "".
func Blamed(err error) string {
	b, _ := errors.AsType[blamed](err)
	return b.option
}

// Option is [Errorf] for a message that starts with an option's flag, and blames it.
func Option(name, format string, args ...any) error {
	return Blame(name, Errorf("--"+name+" "+format, args...))
}
