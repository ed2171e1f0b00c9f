package engine_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend/tenancy"
)

func TestATenantKeepsItsOwnPreambleAndNoOther(t *testing.T) {
	f := fake(t, options{Next: endless})
	first, second := strings.Repeat("1", 30), strings.Repeat("2", 20)
	preambleRows := func(ctx context.Context, preamble string) int {
		results, err := f.Score(ctx, []engine.ScoreRequest{{Prompt: withPreamble(preamble, "?"), Labels: []string{"a"}}})
		if err != nil {
			t.Fatal(err)
		}
		return results[0].Usage.PreambleComputed
	}

	one := tenancy.Begin(t.Context())
	if rows := preambleRows(one, first) + preambleRows(one, second) + preambleRows(one, first); rows != 50 {
		t.Errorf("one tenant computed %d rows for two preambles, want 50", rows)
	}
	if rows := preambleRows(tenancy.Begin(t.Context()), second); rows != 0 {
		t.Errorf("the next tenant computed %d rows of a cached preamble", rows)
	}
	if cells := f.Held().Cells; cells != len(second) {
		t.Errorf("the cache holds %d cells, want only the %d of the tenant's preamble", cells, len(second))
	}
}
