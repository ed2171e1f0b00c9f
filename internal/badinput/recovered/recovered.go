// Package recovered turns a panic into an error, so that one piece of work fails and not the process.
package recovered

import (
	"errors"
	"fmt"
	"runtime/debug"
)

type panicked struct {
	value any
	stack []byte
}

func (p *panicked) Error() string { return fmt.Sprintf("a bug caused a panic: %v", p.value) }

// Call returns work's error, or its panic as one.
func Call(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &panicked{value, debug.Stack()}
		}
	}()
	return work()
}

// WithStack adds to an error the stack of the panic behind it, if there is one. That is for logs, not for clients.
func WithStack(err error) error {
	if p, ok := errors.AsType[*panicked](err); ok {
		return fmt.Errorf("%w\n%s", err, p.stack)
	}
	return err
}
