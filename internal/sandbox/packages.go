package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrMissingPackages says that a program may be right, and cannot run until the pinned packages are installed.
var ErrMissingPackages = errors.New("pinned Python packages are missing")

// signs has the words by which source shows that it uses a package.
var signs = map[string][]string{"sympy": {"sympy", "solve_it"}, "dateutil": {"dateutil"}}

func mentions(source, name string) bool {
	return slices.ContainsFunc(signs[name], func(sign string) bool { return strings.Contains(source, sign) })
}

// CheckPackagesFor returns [ErrMissingPackages], with the fix, if programs like some examples could not run.
func (i Info) CheckPackagesFor(examples string) error {
	if slices.ContainsFunc(i.Missing, func(name string) bool { return mentions(examples, name) }) {
		return i.missingPackages()
	}
	return nil
}

func (i Info) missingPackages() error {
	return fmt.Errorf("%w, so programs cannot use %s%s", ErrMissingPackages, strings.Join(i.Missing, " or "), installAdvice(i.Packages))
}
