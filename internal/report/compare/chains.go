package compare

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// Chains are the distributions of P, C and E over the finished chains that an arm's
// answers were picked from. C is nil if none was judged, and so is E, except for frugal.
type Chains struct {
	P *Distributions `json:"p"`
	C *Distributions `json:"c"`
	E *Distributions `json:"e"`
}

// ReadTraces sets each arm's Chains, holding one trace of an arm at a time. If visit is not nil
// it gets each trace, in the order of an arm's attempts; calls for different arms may overlap.
// A trace that cannot be read is left out with a warning, since the results stand without it.
func (r *Report) ReadTraces(ctx context.Context, visit func(*Arm, Attempt, run.Trace) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, a := range r.Arms {
		group.Go(func() error { return a.readTraces(ctx, visit) })
	}
	return group.Wait()
}

func (a *Arm) readTraces(ctx context.Context, visit func(*Arm, Attempt, run.Trace) error) error {
	var chains chainMeasurements
	var unread int
	var lastFault error
	for _, attempt := range a.Attempts {
		if err := ctx.Err(); err != nil {
			return err
		} else if attempt.Trace == "" || attempt.Run.Path() == "" {
			continue
		}
		trace, err := attempt.Run.Trace(*attempt.Result)
		if err != nil {
			unread, lastFault = unread+1, err
			continue
		}
		for _, c := range trace.Chains {
			if c.Finished && len(c.Steps) > 0 && attempt.Gold != "" {
				chains.add(c, a.Method, attempt.Run.IsGold(*attempt.Result, trace, c.Answer))
			}
		}
		if visit != nil {
			if err := visit(a, attempt, trace); err != nil {
				return err
			}
		}
	}
	if p := chains.p.distributions(); p != nil {
		a.Chains = &Chains{p, chains.c.distributions(), chains.e.distributions()}
	}
	if unread > 0 {
		a.Warnings = append(a.Warnings, fmt.Sprintf("%d of %d traces are left out; for one, %v", unread, len(a.Attempts), lastFault))
	}
	return nil
}

type chainMeasurements struct{ p, c, e measurements }

// add takes a chain's P and C as geometric means over its steps, as its E is.
func (m *chainMeasurements) add(chain search.Chain, method search.Method, right bool) {
	m.p.add(chain.ScoreWith(0), right)
	if slices.ContainsFunc(chain.Steps, func(step search.Step) bool { return step.C != nil }) {
		m.c.add(chain.ScoreWith(1), right)
		m.e.add(chain.Score, right)
	} else if method.Traits().Scorer != nil && !method.Guided() {
		m.e.add(chain.Score, right)
	}
}
