// Package bench times the same searches through stepbeam, through stepbeam without its kernels
// or its cache, and through llama-server. docs/results.md describes the method.
package bench

import (
	"context"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/search"
)

// A Bench is one comparison. Its arms must have the same prompts and settings.
type Bench struct {
	WarmUp   search.Problem // not among the problems
	Problems []search.Problem
	Parallel int // stepbeam's questions in flight
	Weights  MultiplyAdds

	Stepbeam Opener
	Stock    Opener // on llama.cpp's kernels; may be nil
	NoReuse  Opener // may be nil
	Peers    []Peer // the likely best first, which lets screening drop the others early; may be empty

	Log func(format string, args ...any)
}

// Run screens the peer's settings if there are several, and then times the arms.
func (b Bench) Run(ctx context.Context) (r Result, err error) {
	ours := &contender{name: "stepbeam", open: b.Stepbeam, warmUps: 1, timings: &r.Stepbeam}
	all := []*contender{ours}
	if b.Stock != nil {
		r.Stock = &Timings{}
		all = append(all, &contender{name: stockName, open: b.Stock, warmUps: 1, timings: r.Stock})
	}
	if len(b.Peers) > 0 {
		var peer Peer
		if peer, r.Screened, err = b.screen(ctx); err != nil {
			return r, err
		}
		r.PeerFlags, r.PeerServers, r.PeerParallel, r.Server = &peer.Flags, peer.Servers, peer.Parallel, &Timings{}
		// Each question in flight has slots of its own, and each slot computes the examples.
		all = append(all, &contender{name: "llama-server", open: peer.Open, warmUps: max(1, peer.Parallel), timings: r.Server})
	}
	for _, problems := range split(b.Problems, b.Parallel) {
		for _, c := range all {
			if err := b.turn(ctx, c, problems); err != nil {
				return r, err
			}
		}
		slices.Reverse(all) // a machine that slows down steadily then favours none
	}
	if b.NoReuse != nil { // it keeps nothing, so it needs no warm-up
		r.NoReuse = &Timings{}
		if err := b.turn(ctx, &contender{name: noReuseName, open: b.NoReuse, timings: r.NoReuse}, b.Problems[:1]); err != nil {
			return r, err
		}
	}
	r.Kernels, r.Work = ours.kernels, ours.work
	r.derive(b.Weights, ours.peak)
	return r, nil
}

// A contender is an arm, and what its turns have shown.
type contender struct {
	name    string
	open    Opener
	warmUps int // copies of the warm-up question

	timings *Timings
	work    Work
	kernels string
	peak    float64 // the highest seen, since a busy machine only ever lowers it; 0 without our kernels
}

// split divides problems evenly into rounds. Batches thin out at the end of each,
// so unless there is only one, a round has at least twice the questions in flight.
func split(problems []search.Problem, parallel int) [][]search.Problem {
	rounds := make([][]search.Problem, max(1, len(problems)/max(5, 2*parallel)))
	for i := range rounds {
		rounds[i] = problems[i*len(problems)/len(rounds) : (i+1)*len(problems)/len(rounds)]
	}
	return rounds
}

// turn loads an arm, warms it up, times it and closes it. Each arm is sized as if
// it had the memory to itself, so no two may be loaded together.
func (b Bench) turn(ctx context.Context, c *contender, problems []search.Problem) error {
	arm, err := c.open(ctx)
	if err != nil {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	defer arm.Close()
	var recorder recorder
	recorder.watch(arm.Solver.Generator, arm.Solver.Judge)
	if _, err := arm.sketch(ctx, unlimited, primingSteps, c.warmUps, b.WarmUp); err != nil {
		return fmt.Errorf("%s, warming up: %w", c.name, err)
	}
	recorder.take()

	c.measurePeak(arm)
	timing, err := arm.solve(ctx, problems...)
	if err != nil {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	c.measurePeak(arm)
	b.logTiming(c.name, timing)
	c.kernels = arm.Kernels
	c.work.add(recorder.take())
	c.timings.add(timing)
	c.timings.derive(arm.Parallel, c.work)
	return nil
}

func (c *contender) measurePeak(arm Arm) {
	if arm.Peak != nil {
		c.peak = max(c.peak, arm.Peak())
	}
}

func (b Bench) logTiming(name string, t Timing) {
	b.Log("%s: %.1f s for %d of the paper's tokens (%.3f s per 1,000); %d generated, %d computed",
		name, t.Seconds, t.PaperTokens, t.pace(), t.GeneratedTokens, t.ComputedTokens)
}
