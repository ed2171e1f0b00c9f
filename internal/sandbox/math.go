package sandbox

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
)

//go:embed python/equivalence.py
var equivalenceSource string

// CheckMath reports why answers in LaTeX cannot be compared, and what to do about it.
func (s *Sandbox) CheckMath() error {
	lacks := func(name string) bool { return !s.python.has(name) }
	var major, minor int
	if _, err := fmt.Sscanf(s.python.Version, "%d.%d", &major, &minor); err == nil && major == 3 && minor < 10 {
		return fmt.Errorf("the answer type math needs Python 3.10 or later, not %s; set STEPBEAM_PYTHON to one, and with it%s", s.python.Version, installAdvice(s.python.packages)[1:])
	} else if slices.ContainsFunc([]string{"math_verify", "latex2sympy2_extended", "antlr4", "sympy", "mpmath"}, lacks) {
		return fmt.Errorf("the answer type math needs Math-Verify%s", installAdvice(s.python.packages))
	}
	return nil
}

// StartMath has Math-Verify imported in the background, which takes seconds.
func (s *Sandbox) StartMath() error {
	if err := s.CheckMath(); err != nil {
		return err
	}
	_, err := s.serverWith(mathVerify)
	return err
}

// Accepts reports whether an answer in LaTeX is right, were the other its gold.
// That is not symmetric. The errors are those of [Sandbox.Run].
func (s *Sandbox) Accepts(ctx context.Context, gold, given string) (bool, error) {
	verdict, err := s.callMath(ctx, "accepts", gold, given)
	return verdict == "True", err
}

// WorkOut evaluates an answer in LaTeX, to see whether it keeps within the limits.
func (s *Sandbox) WorkOut(ctx context.Context, answer string) error {
	_, err := s.callMath(ctx, "work_out", answer)
	return err
}

// callMath calls a function of equivalence.py. The arguments are never part of any source.
func (s *Sandbox) callMath(ctx context.Context, function string, arguments ...string) (string, error) {
	return s.run(ctx, mathVerify, request{Program{Source: "import equivalence", Result: "equivalence." + function + "(*arguments)"}, arguments})
}
