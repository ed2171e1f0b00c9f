package bench

import (
	"context"
	"errors"
	"fmt"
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

func (p Peer) String() string { return fmt.Sprintf("%d × llama-server %s", p.Servers, p.Flags) }

// A Trial is how a setting did on the screening question.
type Trial struct {
	Peer
	Timing  *Timing `json:"timing"`
	Dropped string  `json:"dropped,omitempty"` // why it has no timing
}

var errTooSlow = errors.New("it took over twice the best time")

// screen returns the setting with the best pace on the warm-up question.
func (b Bench) screen(ctx context.Context) (best Peer, trials []Trial, err error) {
	if len(b.Peers) == 1 {
		return b.Peers[0], nil, nil
	}
	var leader *Timing
	var failures []string
	for _, peer := range b.Peers {
		patience := 24 * time.Hour
		if leader != nil {
			patience = time.Duration(2 * leader.Seconds * float64(time.Second))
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
		if leader == nil || timing.Pace() < leader.Pace() {
			best, leader = peer, &timing
		}
	}
	if leader == nil {
		return best, nil, fmt.Errorf("the peer ran under no setting: %s", strings.Join(failures, "; "))
	}
	return best, trials, nil
}

// try times one question. Two steps of another come first, so that a setting is
// not blamed for the copy of the examples that each of its slots computes once.
func (b Bench) try(ctx context.Context, peer Peer, patience time.Duration) (Timing, error) {
	arm, err := peer.Open(ctx)
	if err != nil {
		return Timing{}, err
	}
	defer arm.Close()
	primer := arm
	primer.Solver.Settings.MaxSteps = min(2, arm.Solver.Settings.MaxSteps)
	// Priming is not timed, so it gets longer.
	if _, err := primer.solveWithin(ctx, 2*patience, b.Problems[0]); err != nil && !errors.Is(err, errTooSlow) {
		return Timing{}, err
	}
	return arm.solveWithin(ctx, patience, b.WarmUp)
}

func (a Arm) solveWithin(ctx context.Context, patience time.Duration, problem search.Problem) (Timing, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errTooSlow)
	defer cancel()
	timing, err := a.solve(ctx, problem)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return timing, err
}
