// Package judging measures how well a judge tells right chains from wrong ones.
// A chain is right if its own final answer is. docs/reports.md gives the method.
package judging

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// A Question is one of a run's results, with the chains that its answer was picked from.
type Question struct {
	run.Result
	Chains []Chain
	CutOff int // further chains, which never ended and so are neither right nor wrong

	ratingCost search.Cost
	tooLong    []search.Chain // for the scorer, which therefore cut them off
}

// Plain returns the chains without their grades. They share their steps with the question's.
func (q Question) Plain() (chains []search.Chain) {
	for _, c := range q.Chains {
		chains = append(chains, c.Chain)
	}
	return chains
}

// A Chain is a finished one. Without an answer, it is wrong.
type Chain struct {
	search.Chain
	Right     bool
	soundness *float64 // if not nil, the chain was checked and not judged
}

// Scores returns the chain's P and C, which are what E comes to at the ends of the
// judge's weight, and its E. For one that was checked, C is its soundness and E its trust.
func (c Chain) Scores(judgeWeight float64) ByScore[float64] {
	if c.soundness != nil {
		return ByScore[float64]{c.ScoreWith(0), *c.soundness, c.Score}
	} else if c.Steps[0].C == nil { // it was rated as a whole
		return ByScore[float64]{c.ScoreWith(0), c.Score, c.Score}
	}
	return ByScore[float64]{c.ScoreWith(0), c.ScoreWith(1), c.ScoreWith(judgeWeight)}
}

// Read returns a run's first questions that have a gold, each with its first chains. A limit of 0 is none.
func Read(from *run.Run, mostQuestions, mostChains int) ([]Question, error) {
	results := slices.DeleteFunc(slices.Clone(from.Results), func(r run.Result) bool { return r.Gold == "" })
	slices.SortStableFunc(results, func(a, b run.Result) int { return cmp.Compare(a.Record, b.Record) })
	var questions []Question
	origins := map[string]bool{}
	for _, result := range results {
		if origins[result.Origin()] = true; mostQuestions > 0 && len(origins) > mostQuestions {
			break
		}
		trace, err := from.Trace(result)
		if err != nil {
			return nil, err
		}
		// A trace lists them by score, so its first would be its best.
		slices.SortFunc(trace.Chains, func(a, b search.Chain) int { return cmp.Compare(a.ID, b.ID) })
		if mostChains > 0 {
			trace.Chains = trace.Chains[:min(mostChains, len(trace.Chains))]
		}
		q := Question{Result: result}
		var chains []Chain
		for _, c := range trace.Chains {
			chains = append(chains, Chain{Chain: c, Right: from.IsGold(result, trace, c.Answer)})
		}
		q.keepFinished(chains)
		questions = append(questions, q)
	}
	return questions, nil
}

// Biases warn where an experiment's chains are no fair sample of the model's.
func Biases(e run.Experiment) []string {
	const fair = "; those of self-consistency with --full-vote are a fair sample"
	switch {
	case e.Method.Guided():
		return []string{"a judge chose these chains, which skews every figure" + fair}
	case e.Method.Uses("full_vote") && !e.FullVote:
		return []string{"the votes stopped early, so disputed questions have more chains" + fair}
	}
	return nil
}

func (q *Question) keepFinished(chains []Chain) {
	q.CutOff += len(chains)
	q.Chains = slices.DeleteFunc(chains, func(c Chain) bool { return !c.Finished || len(c.Steps) == 0 })
	q.CutOff -= len(q.Chains)
}

// Check sums up what a scorer that needs no judge makes of an experiment's chains.
func Check(ctx context.Context, scorer search.Scorer, of run.Experiment, questions []Question) (Summary, error) {
	_, trusts := scorer.(search.Trust)
	if trusts && of.Method.CrossLingual() {
		return Summary{}, badinput.Errorf("trust is for chains in their question's language, which those of %s need not be", of.Method)
	}
	reader, err := task.NewReader(of.Answer, of.Style)
	if err != nil {
		return Summary{}, err
	}
	solver := search.Solver{Scorer: scorer, Settings: search.DefaultSettings()}
	for i := range questions {
		q := &questions[i]
		problem := reader.WithoutPrompts(q.AsAsked())
		if _, err := q.assess(ctx, solver, problem, nil); err != nil {
			return Summary{}, fmt.Errorf("question %s: %w", q.ID, err)
		}
		for j := 0; trusts && j < len(q.Chains); j++ {
			if !slices.ContainsFunc(q.Chains[j].Steps, func(step search.Step) bool { return step.Certainty > 0 }) {
				return Summary{}, badinput.Errorf("the chains for question %s do not record their certainty, which trust needs; sample them again", q.ID)
			}
			q.Chains[j].soundness = new(problem.Soundness(q.Chains[j].Chain))
		}
	}
	for _, q := range questions {
		if slices.ContainsFunc(q.Chains, func(c Chain) bool { return c.Steps[0].C != nil }) {
			return Summarize(questions, &solver.Settings.JudgeWeight), nil
		}
	}
	return Summarize(questions, nil), nil // each chain was rated as a whole
}

// A Judge gives verdicts on questions' chains.
type Judge struct {
	Solver   search.Solver
	Prompter *task.Prompter
	Parallel int
	Journal  *Journal // may be nil
	Progress func()   // after each question, never concurrently
}

// Assess puts the judge's verdicts in place of any that the chains had, and returns what they cost.
func (j Judge) Assess(ctx context.Context, questions []Question) (total search.Cost, _ error) {
	var counting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(j.Parallel)
	for i := range questions {
		group.Go(func() error {
			cost, err := questions[i].assess(ctx, j.Solver, j.Prompter.Problem(questions[i].AsAsked()), j.Journal)
			if err != nil {
				return fmt.Errorf("question %s: %w", questions[i].ID, err)
			}
			counting.Lock()
			defer counting.Unlock()
			total.Add(cost)
			j.Progress()
			return nil
		})
	}
	err := group.Wait()
	return total, err
}

func (q *Question) assess(ctx context.Context, solver search.Solver, problem search.Problem, journal *Journal) (search.Cost, error) {
	chains := q.Plain()
	chains, cost, err := journal.recall(q, chains, func() ([]search.Chain, search.Cost, error) {
		return solver.Assess(ctx, problem, chains)
	})
	for i, c := range chains {
		if q.Chains[i].Chain = c; c.CutOff {
			q.tooLong = append(q.tooLong, c)
		}
	}
	q.keepFinished(q.Chains)
	q.ratingCost = cost
	return cost, err
}
