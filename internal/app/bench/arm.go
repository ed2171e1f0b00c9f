package bench

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/search"
)

// An Arm is one way to run the searches.
type Arm struct {
	Solver   search.Solver
	Parallel int // questions in flight
	Close    func()

	Kernels string         // empty for a server
	Peak    func() float64 // measures the kernels' limit, in multiply-adds a second; nil unless they are ours
}

// An Opener loads an arm's models.
type Opener func(context.Context) (Arm, error)

// A Timing is what an arm took for some questions.
type Timing struct {
	Questions       int     `json:"questions"`
	Seconds         float64 `json:"seconds"` // wall time
	PaperTokens     int     `json:"paper_tokens"`
	GeneratedTokens int     `json:"generated_tokens"`
	ComputedTokens  int     `json:"computed_tokens"`
	PreambleTokens  int     `json:"preamble_tokens"` // computed rows of examples, which the warm-up should leave few of
}

// pace is the seconds for 1,000 of the paper's tokens. Arms grow different
// trees, so their plain times do not compare.
func (t Timing) pace() float64 { return 1000 * t.Seconds / float64(max(1, t.PaperTokens)) }

// generatedPace is the seconds for 1,000 generated tokens.
func (t Timing) generatedPace() float64 { return 1000 * t.Seconds / float64(max(1, t.GeneratedTokens)) }

// Timings are an arm's, in total and by round.
type Timings struct {
	Timing
	Parallel     int      `json:"parallel"`
	MsPerRow     float64  `json:"ms_per_row"`     // of wall time
	RowsPerBatch *float64 `json:"rows_per_batch"` // null for a server, whose batches are unseen
	Rounds       []Timing `json:"rounds"`
}

func (t *Timings) add(round Timing) {
	t.Rounds = append(t.Rounds, round)
	t.Questions += round.Questions
	t.Seconds += round.Seconds
	t.PaperTokens += round.PaperTokens
	t.GeneratedTokens += round.GeneratedTokens
	t.ComputedTokens += round.ComputedTokens
	t.PreambleTokens += round.PreambleTokens
}

func (t *Timings) derive(parallel int, work Work) {
	t.Parallel, t.MsPerRow = parallel, 1000*t.Seconds/float64(max(1, t.ComputedTokens))
	if work.Batches > 0 {
		t.RowsPerBatch = new(float64(work.Rows) / float64(work.Batches))
	}
}

// solve times some problems.
func (a Arm) solve(ctx context.Context, problems ...search.Problem) (Timing, error) {
	var cost search.Cost
	var adding sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, a.Parallel))
	start := time.Now()
	for _, problem := range problems {
		group.Go(func() error {
			result, err := a.Solver.Solve(ctx, problem)
			adding.Lock()
			defer adding.Unlock()
			cost.Add(result.Cost)
			return err
		})
	}
	err := group.Wait()
	return Timing{
		Questions: len(problems), Seconds: time.Since(start).Seconds(),
		PaperTokens: cost.GeneratedTokens + cost.JudgeTokens, GeneratedTokens: cost.GeneratedTokens,
		ComputedTokens: cost.ComputedTokens, PreambleTokens: cost.PreambleTokens,
	}, err
}
