// Package symbolic decides whether two answers in LaTeX are equivalent. It asks
// Math-Verify, in the sandbox, as seldom as it can. docs/answers.md gives the rules.
package symbolic

import (
	"context"
	"errors"
	"fmt"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/sandbox"
)

// A Library is what [sandbox.Sandbox] knows of maths.
type Library interface {
	Accepts(ctx context.Context, gold, given string) (bool, error)
	WorkOut(ctx context.Context, answer string) error
}

// A Verdict is the outcome of one comparison.
type Verdict struct {
	Equal   bool
	Stopped string // the limit that it ran into, if it did; it is then not Equal
}

// A Comparer remembers its verdicts. It is safe for concurrent use.
type Comparer struct {
	library Library
	alone   memo
	pairs   memo
}

// New returns a comparer that asks a library.
func New(library Library) *Comparer { return &Comparer{library: library} }

var spelling = answer.Kind{Type: answer.Math}.Rule(nil)

// Grade compares an answer with a gold. An error is ctx's or the sandbox's, never an answer's.
func (c *Comparer) Grade(ctx context.Context, gold, given string) (Verdict, error) {
	if spelling.Equal(gold, given) {
		return Verdict{Equal: true}, nil
	} else if answer.IsInteger(gold) && answer.IsInteger(given) {
		return Verdict{}, nil
	}
	// Each is first tried alone, so that a power tower costs the time limit once, whatever it meets.
	for _, text := range []string{gold, given} {
		if answer.IsInteger(text) {
			continue
		}
		v, err := c.alone.get(ctx, key{text}, func() (Verdict, error) { return verdict(false, c.library.WorkOut(ctx, text)) })
		if err != nil || v.Stopped != "" {
			return v, err
		}
	}
	return c.pairs.get(ctx, key{gold, given}, func() (Verdict, error) { return verdict(c.library.Accepts(ctx, gold, given)) })
}

// Agree reports whether each of two answers would be right were the other its gold.
// So it is symmetric, as a vote needs.
func (c *Comparer) Agree(ctx context.Context, a, b string) (bool, error) {
	v, err := c.Grade(ctx, min(a, b), max(a, b))
	if v.Equal {
		v, err = c.Grade(ctx, max(a, b), min(a, b))
	}
	return v.Equal, err
}

// verdict tells what an answer can cause from what only a faulty installation can.
func verdict(equal bool, err error) (Verdict, error) {
	if failure, ok := errors.AsType[*sandbox.Error](err); ok {
		switch failure.Kind {
		case sandbox.KindTimeout, sandbox.KindMemory, sandbox.KindCrash:
			return Verdict{Stopped: "comparison stopped: " + failure.Error()}, nil
		}
	}
	if err != nil {
		return Verdict{}, fmt.Errorf("comparing answers with Math-Verify: %w", err)
	}
	return Verdict{Equal: equal}, nil
}
