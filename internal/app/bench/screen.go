package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stepbeam/stepbeam/search"
)

// A Peer is llama-server under one setting.
type Peer struct {
	Flags    string `json:"flags"`
	Servers  int    `json:"servers"`  // 2 where the judge has its own
	Parallel int    `json:"parallel"` // questions in flight
	Open     Opener `json:"-"`
}

func (p Peer) String() string {
	return fmt.Sprintf("%d × llama-server %s, with %d in flight", p.Servers, p.Flags, p.Parallel)
}

// A Trial is how a setting did on the screening question.
type Trial struct {
	Peer
	Timing  *Timing `json:"timing"`
	Dropped string  `json:"dropped,omitempty"` // why it has no timing
}

const (
	// Each slot computes the examples once, for which no arm should be blamed. A search
	// spreads over its slots only at the second step, when it has several beams.
	primingSteps = 2
	// A chain that happens to loop should not decide between settings.
	screeningSteps = 8

	unlimited = 7 * 24 * time.Hour
)

var errTooSlow = errors.New("it took over twice the best time")

// screen returns the setting with the best pace on the warm-up question.
func (b Bench) screen(ctx context.Context) (best Peer, trials []Trial, err error) {
	if len(b.Peers) == 1 {
		return b.Peers[0], nil, nil
	}
	var leader *Timing
	var failures []string
	for _, peer := range b.Peers {
		patience := unlimited
		if leader != nil {
			patience = time.Duration(2 * leader.Seconds / float64(leader.Questions) * float64(time.Second))
		}
		timing, err := b.try(ctx, peer, patience)
		if ctx.Err() != nil {
			return best, nil, ctx.Err()
		} else if err != nil {
			b.Log("%v: dropped: %v", peer, err)
			trials, failures = append(trials, Trial{Peer: peer, Dropped: err.Error()}), append(failures, err.Error())
			continue
		}
		b.logTiming(peer.String(), timing)
		trials = append(trials, Trial{Peer: peer, Timing: &timing})
		if leader == nil || timing.pace() < leader.pace() {
			best, leader = peer, &timing
		}
	}
	if leader == nil {
		return best, nil, fmt.Errorf("the peer ran under no setting: %s", strings.Join(failures, "; "))
	}
	return best, trials, nil
}

// try times the warm-up question, once for each that the setting has in flight.
// patience is for one.
func (b Bench) try(ctx context.Context, peer Peer, patience time.Duration) (Timing, error) {
	arm, err := peer.Open(ctx)
	if err != nil {
		return Timing{}, err
	}
	defer arm.Close()
	copies := max(1, arm.Parallel)
	patience *= time.Duration(copies)
	// Priming is not timed, so it gets longer, and need not finish.
	if _, err := arm.sketch(ctx, 2*patience, primingSteps, copies, b.Problems[0]); err != nil && !errors.Is(err, errTooSlow) {
		return Timing{}, err
	}
	return arm.sketch(ctx, patience, screeningSteps, copies, b.WarmUp)
}

// sketch solves the first steps of some copies of a problem, each with other draws.
func (a Arm) sketch(ctx context.Context, patience time.Duration, steps, copies int, problem search.Problem) (Timing, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errTooSlow)
	defer cancel()
	a.Solver.Settings.MaxSteps = min(steps, a.Solver.Settings.MaxSteps)
	problems := slices.Repeat([]search.Problem{problem}, copies)
	for i := range problems {
		problems[i].ID += strings.Repeat("'", i)
	}
	timing, err := a.solve(ctx, problems...)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return timing, err
}
