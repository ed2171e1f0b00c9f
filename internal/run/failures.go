package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/sandbox"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

const mostFailuresNamed = 20

// blamesSetup reports whether a question's error would meet the other questions too. A model
// that is down does not always say so, and is therefore asked for one token.
func (e Evaluation) blamesSetup(ctx context.Context, err error) bool {
	if ctx.Err() != nil || errors.Is(err, engine.ErrClosed) || errors.Is(err, sandbox.ErrMissingPackages) || errors.Is(err, search.ErrScorerFailed) {
		return true
	}
	prompt := engine.Text("1")
	drawn, err := e.Solver.Generator.Sample(ctx, []engine.SampleRequest{{Prompt: prompt, Seeds: []uint64{0}, MaxTokens: 1}})
	if down := err != nil || drawn[0].Err != nil; down || !e.Solver.AsksForVerdicts() {
		return down
	}
	scored, err := cmp.Or(e.Solver.Judge, e.Solver.Generator).Score(ctx, []engine.ScoreRequest{{Prompt: prompt, Labels: []string{"A"}}})
	return err != nil || scored[0].Err != nil
}

// failures are the questions that ended in an error, and so have no result.
type failures struct {
	names []string
	first error
}

// add warns at once, since the run's end may be hours away.
func (f *failures) add(q dataset.Question, err error) {
	log.Printf("warning: going on without %v", err)
	name := q.ID
	if q.Repeat > 0 {
		name += fmt.Sprintf(" (repeat %d)", q.Repeat)
	}
	f.names, f.first = append(f.names, name), cmp.Or(f.first, err)
}

func (f *failures) err() error {
	if len(f.names) < 2 {
		return f.first
	}
	named := strings.Join(f.names[:min(len(f.names), mostFailuresNamed)], ", ")
	if more := len(f.names) - mostFailuresNamed; more > 0 {
		named += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Errorf("questions %s failed and have no result; the first was %w", named, f.first)
}
