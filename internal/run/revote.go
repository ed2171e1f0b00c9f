package run

import (
	"context"
	"math"
	"strings"

	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// A revote holds other votes among the samples of one question's full vote.
type revote struct {
	full    Result
	problem search.Problem
	reader  *task.Reader
	graded  map[outcome]Result // grading may need the sandbox, and most votes end alike
	kinds   map[int]int        // by a sample's ID, the ID of the first with its tokens

	// What the full vote spent beyond its samples' tokens: on ending them, on drawing an
	// empty one again, and on asking for an answer. Equal samples of one wave share their rows.
	moreDrawsPerSample, moreRowsPerKind float64
}

type outcome struct {
	chain  int
	answer search.Answer
	status search.Status
}

func newRevote(ctx context.Context, full Result, pool []search.Chain, settings search.Settings, reader *task.Reader) (*revote, error) {
	v := &revote{full: full, problem: reader.WithoutPrompts(full.AsAsked()), reader: reader, graded: map[outcome]Result{}, kinds: map[int]int{}}
	v.problem.Voices = nil // the samples have theirs
	v.rememberComparisons()
	firstWith := map[string]int{}
	for _, c := range pool {
		tokens := strings.Join(c.Draws.Tokens, "\x00")
		if _, seen := firstWith[tokens]; !seen {
			firstWith[tokens] = c.ID
		}
		v.kinds[c.ID] = firstWith[tokens]
	}
	whole, err := search.ReplayVote(ctx, v.problem, settings, pool)
	if err != nil || len(pool) == 0 {
		return v, err
	}
	v.moreDrawsPerSample = float64(full.Cost.GeneratedTokens-whole.Cost.GeneratedTokens) / float64(len(pool))
	if !full.hasOldCost() {
		v.moreRowsPerKind = float64(full.Cost.ChargedTokens-whole.Cost.ChargedTokens) / float64(len(firstWith))
	}
	return v, nil
}

// rememberComparisons spares most of a curve's time, since its votes compare the same few answers.
func (v *revote) rememberComparisons() {
	compare, known := v.problem.Equal, map[[2]search.Answer]bool{}
	v.problem.Equal = func(ctx context.Context, a, b search.Answer) (bool, error) {
		if equal, ok := known[[2]search.Answer{a, b}]; ok {
			return equal, nil
		}
		equal, err := compare(ctx, a, b)
		if err == nil {
			known[[2]search.Answer{a, b}] = equal
		}
		return equal, err
	}
}

// hold returns the result of a vote that draws the samples in this order.
func (v *revote) hold(ctx context.Context, settings search.Settings, samples []search.Chain) (Result, error) {
	solved, waves, err := search.ReplayWaves(ctx, v.problem, settings, samples)
	if err != nil {
		return Result{}, err
	}
	end := outcome{solved.Chain.ID, solved.Answer, solved.Status}
	r, known := v.graded[end]
	if !known {
		if r = v.full; r.Status != search.TooLong {
			err = r.grade(ctx, solved, v.reader)
		}
		v.graded[end] = r
	}
	r.Adherence, r.Cost = adherenceOf(solved.Chains), v.costOf(solved.Cost, waves)
	r.Health, r.Trace, r.RunSeconds, r.RunLoadSeconds = Health{}, "", 0, 0
	return r, err
}

func (v *revote) costOf(ofTokens search.Cost, waves [][]search.Chain) search.Cost {
	samples, kinds := 0, 0
	for _, wave := range waves {
		seen := map[int]bool{}
		for _, c := range wave {
			seen[v.kinds[c.ID]] = true
		}
		samples, kinds = samples+len(wave), kinds+len(seen)
	}
	return search.Cost{
		GeneratedTokens: ofTokens.GeneratedTokens + int(math.Round(v.moreDrawsPerSample*float64(samples))),
		ChargedTokens:   ofTokens.ChargedTokens + int(math.Round(v.moreRowsPerKind*float64(kinds))),
	}
}
