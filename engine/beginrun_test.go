package engine_test

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
)

func TestARunKeepsItsOwnPreambleAndNoOther(t *testing.T) {
	f := fake(t, options{Next: endless})
	first, second := strings.Repeat("1", 30), strings.Repeat("2", 20)
	preambleRows := func(preamble string) int {
		results, err := f.Score(t.Context(), []engine.ScoreRequest{{Prompt: withPreamble(preamble, "?"), Labels: []string{"a"}}})
		if err != nil {
			t.Fatal(err)
		}
		return results[0].Usage.PreambleComputed
	}

	f.BeginRun()
	if rows := preambleRows(first) + preambleRows(second) + preambleRows(first); rows != 50 {
		t.Errorf("one run computed %d rows for two preambles, want 50", rows)
	}
	f.BeginRun()
	if rows := preambleRows(second); rows != 0 {
		t.Errorf("the next run computed %d rows of a cached preamble", rows)
	}
	if cells := f.Held().Cells; cells != len(second) {
		t.Errorf("the cache holds %d cells, want only the %d of the run's preamble", cells, len(second))
	}
}
