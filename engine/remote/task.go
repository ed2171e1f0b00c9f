package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/install/silence"
)

// A task is one request of a call, while it is being answered.
type task struct {
	ctx      context.Context
	failCall context.CancelCauseFunc
	// queued is called once the task waits for a slot, or is over. A call's tasks
	// start only when all are queued, so that the best order can be chosen.
	queued   func()
	gathered <-chan struct{}

	mutex sync.Mutex
	usage engine.Usage
	alone int // the rows that it would take to evaluate each rollout or label by itself
}

// run answers all the requests at once. Its error is the one that fails them all.
func run[Request, Result any](ctx context.Context, m *Model, requests []Request, answer func(*task, Request, *Result) error) ([]Result, error) {
	if m.open.Err() != nil {
		return nil, engine.ErrClosed
	}
	callCtx, failCall := context.WithCancelCause(ctx)
	defer failCall(nil)
	defer context.AfterFunc(m.open, func() { failCall(engine.ErrClosed) })()

	var tasks, queueing sync.WaitGroup
	gathered := make(chan struct{})
	results := make([]Result, len(requests))
	queueing.Add(len(requests))
	for i, request := range requests {
		t := &task{ctx: callCtx, failCall: failCall, queued: sync.OnceFunc(queueing.Done), gathered: gathered}
		tasks.Go(func() {
			defer t.queued()
			_ = t.guard(func() error { return answer(t, request, &results[i]) }) // answer keeps its own error
		})
	}
	queueing.Wait()
	close(gathered)
	tasks.Wait()

	if err := cmp.Or(ctx.Err(), context.Cause(callCtx)); err != nil {
		return nil, err
	}
	return results, nil
}

// guard does a goroutine's work. A panic fails the whole call, since no caller
// could recover it. So does silence, which each queued request would wait out in turn.
func (t *task) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic while using the server: %v", cause)
			t.failCall(err)
		} else if errors.Is(err, silence.ErrSilent) {
			t.failCall(err)
		}
	}()
	return work()
}

// countPrompt records a prompt of which the server found the first cached tokens, and computed the next.
func (t *task) countPrompt(cached, computed int, took time.Duration) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.usage.Computed += computed
	if inPreamble := min(computed, t.usage.Preamble-cached); inPreamble > 0 {
		t.usage.PreambleComputed += inPreamble
		t.usage.PreambleTime += took * time.Duration(inPreamble) / time.Duration(computed)
	}
}

// countDraws records the draws that followed a prompt. The first needed no row of its own.
func (t *task) countDraws(draws int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.usage.Computed += max(0, draws-1)
}

// collect counts finished rollouts, which began after so many tokens, and returns them.
func (t *task) collect(rollouts []*rollout, promptTokens int) []engine.Rollout {
	collected := make([]engine.Rollout, len(rollouts))
	for i, r := range rollouts {
		collected[i] = r.Result()
		t.usage.Generated += r.Draws
		t.alone += promptTokens + r.Draws - 1
	}
	return collected
}

func (t *task) total() engine.Usage {
	usage := t.usage
	usage.Reused = max(0, t.alone-usage.Computed)
	return usage
}

// A rollout is a draft with its own random stream.
type rollout struct {
	engine.Draft
	random *rand.Rand
}

// newRollouts returns a rollout for each seed, and the distinct ones among
// them. Seeds that must give the same text share one.
func newRollouts(request engine.SampleRequest, healing string, drawLimit int) (bySeed, distinct []*rollout) {
	made := map[uint64]*rollout{}
	for _, seed := range request.Seeds {
		if request.Sampling.Temperature == 0 {
			seed = 0
		}
		if made[seed] == nil {
			made[seed] = &rollout{engine.Draft{Stop: request.Stop, Healing: healing, DrawLimit: drawLimit}, rand.New(rand.NewPCG(seed, ^seed))}
			distinct = append(distinct, made[seed])
		}
		bySeed = append(bySeed, made[seed])
	}
	return bySeed, distinct
}

// nextSeed fits every server's integer, and is never the -1 that asks for a random seed.
func (r *rollout) nextSeed() int32 { return r.random.Int32() }

// add takes a piece that the server needed so many draws for, and ends the rollout if it is time.
func (r *rollout) add(piece engine.Piece, draws int) {
	if piece.Text != "" {
		r.Write(piece)
	}
	r.Count(draws)
}

// agrees reports whether a token can come next where healing must be repeated first.
func agrees(token, healing string) bool {
	return token != "" && (strings.HasPrefix(token, healing) || strings.HasPrefix(healing, token))
}
