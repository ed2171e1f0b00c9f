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
	rows    *rowTree
	whole   search.Cost // of the full vote, as replayed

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
	v := &revote{full: full, problem: reader.WithoutPrompts(full.AsAsked()), reader: reader, graded: map[outcome]Result{}, kinds: map[int]int{}, rows: rowTreeOf(pool)}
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
	v.whole = v.withExtras(whole.Cost, [][]search.Chain{pool})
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

// addTo gives derived runs their results for the question. A full vote takes the pool as it was drawn, and any other in each order.
func (v *revote) addTo(ctx context.Context, runs []*Run, pool []search.Chain, orders [][]int, ratingAll search.Cost) error {
	pool, samples := lightened(pool), make([]search.Chain, len(pool))
	for _, r := range runs {
		orders := orders
		if r.manifest.FullVote {
			orders = [][]int{places(len(pool))}
		}
		for i, order := range orders {
			for to, from := range order {
				samples[to] = pool[from]
			}
			voted, err := v.hold(ctx, r.manifest.Settings, samples, ratingAll)
			if err != nil {
				return err
			}
			voted.Repeat = max(0, v.full.Repeat-1)*len(orders) + i + 1
			r.Results = append(r.Results, voted)
		}
	}
	return nil
}

// hold returns the result of a vote that draws the [lightened] samples in this order, and pays its share of rating them all.
func (v *revote) hold(ctx context.Context, settings search.Settings, samples []search.Chain, ratingAll search.Cost) (Result, error) {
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
	for _, wave := range waves {
		solved.Cost.Add(v.rows.costOf(wave))
	}
	r.Score, r.Adherence, r.Cost = solved.Chain.Score, adherenceOf(solved.Chains), v.withExtras(solved.Cost, waves)
	share := func(tokens int) int { return (tokens*len(solved.Chains) + len(samples)/2) / max(1, len(samples)) }
	r.Cost.Add(search.Cost{JudgeTokens: share(ratingAll.JudgeTokens), ChargedTokens: share(ratingAll.ChargedTokens)})
	r.Health, r.Trace, r.RunSeconds, r.RunLoadSeconds = Health{}, "", 0, 0
	return r, err
}

// withExtras adds what some waves would spend beyond their samples' tokens.
func (v *revote) withExtras(ofTokens search.Cost, waves [][]search.Chain) search.Cost {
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

// expectedCosts returns the mean cost of a full vote among k of the pool, for k from 0.
// It saves each row of the whole vote that none of the k would need.
func (v *revote) expectedCosts(pool []search.Chain) []PickSums {
	alike := map[int]int{}
	for _, c := range pool {
		alike[v.kinds[c.ID]]++
	}
	rows := make([]float64, len(pool)+1) // by how many samples share them
	for _, m := range v.rows.sharers {
		rows[m]++
	}
	for _, m := range alike {
		rows[m] += v.moreRowsPerKind
	}
	costs := make([]PickSums, len(pool)+1)
	for k := 1; k <= len(pool); k++ {
		costs[k] = PickSums{PaperTokens: float64(v.whole.GeneratedTokens*k) / float64(len(pool)), ChargedTokens: float64(v.whole.ChargedTokens)}
		for m, shared := range rows {
			if shared != 0 {
				costs[k].ChargedTokens -= shared * chanceOfNone(len(pool), m, k)
			}
		}
	}
	return costs
}
