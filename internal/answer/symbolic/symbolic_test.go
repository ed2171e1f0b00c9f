package symbolic

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stepbeam/stepbeam/internal/sandbox"
)

type counting struct {
	Library
	calls atomic.Int64
}

func (c *counting) Accepts(ctx context.Context, gold, given string) (bool, error) {
	c.calls.Add(1)
	return c.Library.Accepts(ctx, gold, given)
}

func (c *counting) WorkOut(ctx context.Context, answer string) error {
	c.calls.Add(1)
	return c.Library.WorkOut(ctx, answer)
}

// lenient accepts everything, unless it fails.
type lenient struct{ err error }

func (l *lenient) Accepts(context.Context, string, string) (bool, error) { return l.err == nil, l.err }
func (l *lenient) WorkOut(context.Context, string) error                 { return l.err }

func TestPlainCasesNeedNoLibrary(t *testing.T) {
	for pair, want := range map[[2]string]bool{{`\dfrac{1}{2} + x`, `\frac{1}{2}+x`}: true, {"12", "12"}: true, {"12", "-12"}: false} {
		if got, err := New(nil).Agree(t.Context(), pair[0], pair[1]); got != want || err != nil {
			t.Errorf("%q: got %v, %v", pair, got, err)
		}
	}
}

func TestNothingIsAskedTwice(t *testing.T) {
	library := &counting{Library: &lenient{}}
	c := New(library)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if equal, err := c.Agree(t.Context(), "x", "y"); !equal || err != nil {
				t.Errorf("got %v, %v", equal, err)
			}
		})
	}
	if group.Wait(); library.calls.Load() != 4 { // each alone, and the pair both ways
		t.Errorf("the library was asked %d times", library.calls.Load())
	}
}

func TestAFaultIsAnErrorAndIsNotKept(t *testing.T) {
	for _, fault := range []error{errors.New("no server"), &sandbox.Error{Kind: sandbox.KindDenied}, &sandbox.Error{Kind: sandbox.KindException}} {
		library := &lenient{fault}
		c := New(library)
		if _, err := c.Grade(t.Context(), "x", "y"); !errors.Is(err, fault) {
			t.Errorf("got %v, want %v", err, fault)
		}
		library.err = nil
		if v, err := c.Grade(t.Context(), "x", "y"); !v.Equal || err != nil {
			t.Errorf("after %v: got %+v, %v", fault, v, err)
		}
	}
}
