package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
)

// A Scorer says how likely steps are to be right. It is safe for concurrent use.
type Scorer interface {
	// Rate returns a rating for each candidate, in order. Its error ends the search.
	Rate(context.Context, []Candidate) ([]Rating, error)
}

// ErrScorerFailed marks a scorer's error that is no fault of the question, so an evaluation stops at it.
var ErrScorerFailed = errors.New("the scorer failed")

// A Candidate is a chain to be rated: by its last step in a search, and whole, with its answer, in a vote.
type Candidate struct {
	Problem *Problem
	Chain   Chain // a scorer must not change it
	From    int   // Chain.Steps[From:] are to be rated

	// Judge is the solver's. Calls to it count in the problem's cost. They should
	// name Scope, which keeps their rows for the candidates that extend this one.
	Judge engine.Model
	Scope *engine.Scope
}

// A Rating answers a [Candidate].
type Rating struct {
	// C has a number from 0 to 1 for each step that was asked about. It may have fewer
	// with an Err, or for a chain that is cut off. B may be nil. See [Step].
	C, B []float64
	// Score, if not nil, is a whole chain's, from 0 to 1, in place of its E.
	Score *float64
	// Weight, if not nil, is such a chain's vote in [WeightedVote] and [BestOfN], in place of its
	// score. It is not negative, and about ½ for a chain that is as likely right as wrong.
	Weight *float64
	Usage  engine.Usage // of any model other than [Candidate.Judge]
	Err    error        // an [*engine.TooLongError] cuts the chain off, and any other ends the search
}

// ScorerInEffect returns the one that rates the solver's chains, or nil if its method takes none.
func (s Solver) ScorerInEffect() Scorer {
	usual := s.Settings.Method.Traits().Scorer
	if usual == nil || s.Scorer == nil {
		return usual
	}
	return s.Scorer
}

// AsksForVerdicts reports whether the solver's chains are rated by [Verdict].
func (s Solver) AsksForVerdicts() bool {
	_, asks := s.ScorerInEffect().(Verdict)
	return asks
}

// judge sets C for the candidates' new steps, and with it their scores. The
// beams are those that they extend or compete with.
func (a *attempt) judge(ctx context.Context, candidates, beams []Chain, at place) error {
	if a.Settings.LazyJudge {
		return a.judgeLazily(ctx, candidates, beams, at)
	}
	return a.rateLastSteps(ctx, candidates, at, func(Chain) *engine.Scope { return &a.judgeScope })
}

// rateLastSteps rates, in one call, the candidates that await a verdict and to which scopeOf gives a scope.
func (a *attempt) rateLastSteps(ctx context.Context, candidates []Chain, at place, scopeOf func(Chain) *engine.Scope) error {
	var asked []Candidate
	var rated []*Chain
	for i, c := range candidates {
		if scope := scopeOf(c); scope != nil && c.awaitsVerdict() {
			asked, rated = append(asked, Candidate{Chain: c, From: len(c.Steps) - 1, Scope: scope}), append(rated, &candidates[i])
		}
	}
	ratings, err := a.rate(ctx, asked)
	for i, r := range ratings {
		rated[i].take(r, asked[i].From, a.Settings.JudgeWeight)
	}
	if len(ratings) > 0 && at == (place{search: 0, step: 1}) && len(poolOf(candidates, nil)) == 0 {
		return ratings[0].Err // where nothing fits from the very start, it is the question that is too long
	}
	return err
}

// rateWhole gives whole chains their scores.
func (a *attempt) rateWhole(ctx context.Context, chains []Chain) error {
	asked := make([]Candidate, len(chains))
	for i, c := range chains {
		c.Parent = 0 // so that equal starts are equal candidates
		asked[i] = Candidate{Chain: c, Scope: &a.judgeScope}
	}
	ratings, err := a.rate(ctx, asked)
	for i, r := range ratings {
		if r.Score != nil && r.Err == nil {
			chains[i].Score, chains[i].Weight = *r.Score, r.Weight
		} else {
			chains[i].take(r, 0, a.Settings.JudgeWeight)
		}
	}
	return err
}

// rate asks the scorer, pays for its work, and checks what it returns.
func (a *attempt) rate(ctx context.Context, candidates []Candidate) ([]Rating, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	if _, reads := a.Scorer.(StateScorer); reads {
		chains := make([]Chain, len(candidates))
		for i, c := range candidates {
			chains[i] = c.Chain // which shares its steps
		}
		if err := a.readStates(ctx, chains); err != nil {
			return nil, err
		}
	}
	for i := range candidates {
		candidates[i].Problem, candidates[i].Judge = &a.problem, a.Judge
		a.question.Adopt(candidates[i].Scope)
	}
	ratings, err := a.Scorer.Rate(ctx, candidates)
	if err != nil {
		return nil, err
	} else if len(ratings) != len(candidates) {
		return nil, fmt.Errorf("the scorer gave %d ratings for %d candidates", len(ratings), len(candidates))
	}
	for i, r := range ratings {
		a.cost.addUsage(r.Usage)
		a.cost.JudgeTokens += r.Usage.Prompt - r.Usage.Preamble
		a.cost.ChargedTokens += r.Usage.Computed - r.Usage.PreambleComputed
		err = cmp.Or(err, r.check(candidates[i]))
	}
	if err != nil {
		return nil, err
	}
	return ratings, nil
}

func (r Rating) check(of Candidate) error {
	steps, numbers := len(of.Chain.Steps)-of.From, slices.Concat(r.C, r.B)
	if r.Score != nil {
		numbers = append(numbers, *r.Score)
	}
	switch mayLack := r.Err != nil || of.Chain.CutOff; {
	case r.Err != nil && !tooLong(r.Err):
		return r.Err
	case len(r.C) > steps || len(r.C) < steps && !mayLack || r.B != nil && len(r.B) != len(r.C):
		return fmt.Errorf("the scorer gave %d C and %d B for %d steps", len(r.C), len(r.B), steps)
	case slices.ContainsFunc(numbers, func(n float64) bool { return within(n, 0, 1) != "" }):
		return fmt.Errorf("the scorer's numbers must be from 0 to 1, not %v", numbers)
	case r.Weight != nil && within(*r.Weight, 0, 1e9) != "":
		return fmt.Errorf("the scorer's weight must be from 0 to 1e9, not %v", *r.Weight)
	}
	return nil
}

// take records a rating of the chain's steps, from one of them on.
func (c *Chain) take(r Rating, from int, judgeWeight float64) {
	for t := range r.C {
		if c.Steps[from+t].C = new(r.C[t]); r.B != nil {
			c.Steps[from+t].B = new(r.B[t])
		}
	}
	if r.Err != nil {
		c.Finished, c.CutOff, c.Reading = false, true, Reading{}
	}
	c.Score = c.ScoreWith(judgeWeight)
}
