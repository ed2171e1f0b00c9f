package session

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func checkedWith(t *testing.T, pairs ...string) (Options, error) {
	o := Defaults()
	for i := 0; i < len(pairs); i += 2 {
		testkit.NoError(t, o.Set(pairs[i], pairs[i+1]))
	}
	err := o.Check()
	return o, err
}

func TestAnOwnScorerThatLacksSomethingIsRefused(t *testing.T) {
	for want, pairs := range map[string][]string{
		"rlhflow needs --judge-model":       {"scorer", "rlhflow"},
		"math-shepherd needs --judge-model": {"scorer", "math-shepherd"},
		"needs --scorer-program":            {"scorer", "program"},
		"not an executable file":            {"scorer-program", t.TempDir()},
		"--scorer-timeout must be from 1":   {"scorer-program", "x", "scorer-timeout", "0"},
		"give only one":                     {"verdict", "short", "verdict-question", "Right?"},
	} {
		_, err := checkedWith(t, pairs...)
		testkit.Equal(t, badinput.Is(err), true)
		testkit.Contains(t, fmt.Sprint(err), want)
	}
}

func TestAProgramIsKnownByItsContents(t *testing.T) {
	path, hashes := filepath.Join(t.TempDir(), "scorer"), map[string]bool{}
	for _, text := range []string{"one", "two", "one"} {
		testkit.NoError(t, os.WriteFile(path, []byte(text), 0o700))
		o, err := checkedWith(t, "scorer-program", path)
		testkit.NoError(t, err)
		testkit.Equal(t, o.UsesJudge(), false)
		hashes[o.scorerInEffect().SHA256] = true
	}
	testkit.Equal(t, len(hashes), 2)
}

func TestTheJudgesWeightIsIdleWhereChainsAreRatedWhole(t *testing.T) {
	var warnings strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&warnings)
	noted.Clear()
	gsm8k, err := task.Load("gsm8k")
	testkit.NoError(t, err)
	for _, method := range []string{"particles", "weighted-vote"} {
		o, err := checkedWith(t, "method", method, "scorer", "trust", "judge-weight", "0.9", "print-prompts", "true")
		testkit.NoError(t, err)
		_, err = o.SetUp(t.Context(), gsm8k, nil)
		testkit.NoError(t, err)
		testkit.Equal(t, strings.Contains(warnings.String(), "--judge-weight has no effect with the scorer trust"), method == "weighted-vote")
	}
}
