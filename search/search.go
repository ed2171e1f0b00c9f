// Package search solves a problem by growing chains of reasoning steps: with
// self-evaluation guided beam search (Xie et al. 2023), with its baselines, or
// with methods that reason across languages.
//
// It deals in text and probabilities only. Package search/tasks turns a question
// into a [Problem], and any [engine.Model] supplies the steps and the verdicts.
package search

import (
	"context"
	"errors"
	"time"

	"github.com/stepbeam/stepbeam/engine"
)

// A Solver holds what stays the same between problems. Solve may run concurrently.
//
// Observe, Scorer and a [Problem]'s functions may call a model. A call is part of the question if it is made
// on Solve's goroutine, to [Candidate.Judge], or in [Candidate.Scope]. Any other call to a deterministic model
// that the question has used waits for Solve to end, and so does another Solve on any deterministic model.
type Solver struct {
	Generator engine.Model
	Judge     engine.Model // for the scorer to ask; if nil, the generator judges
	Scorer    Scorer       // if nil, the method's [Traits.Scorer]; a method without one ignores it
	Settings  Settings
	// KeepStates gives every step its [Step.State], whatever the scorer.
	KeepStates bool
	// Earlier may record a Solve of the problem with fewer [Settings.Samples], if the method [Traits.Grows]. Only
	// the further ones are then drawn, and the result's cost is what must be added to the earlier one's.
	Earlier Recording
	// Observe, if not nil, is told of every candidate, pruned ones too. Solve calls it and
	// waits. It may keep a round, but not change its steps, which the result shares.
	Observe func(Round)
}

// A Round is one step of a search, or the whole chains that are sampled at once:
// a wave of a baseline's, or the completions for a search's vote.
type Round struct {
	Search int `json:"search"` // from 0
	Step   int `json:"step"`   // from 1; 0 for whole chains
	// Candidates list only the steps that they add to their parents.
	Candidates []Chain `json:"candidates"`
	Kept       []int   `json:"kept"` // the IDs of the beams that go on, finished ones too
}

// A Result is a problem's answer and what led to it.
type Result struct {
	Answer Answer `json:"answer"`
	Status Status `json:"status"`
	// Chain is the best chain that gives the answer. With no answer, it is the best of all.
	Chain Chain `json:"-"`
	// Chains are those that the answer was picked from: the finished ones first, each kind by score.
	Chains []Chain `json:"chains"`
	Cost   Cost    `json:"cost"`
}

// A Status says whether a problem got an answer, or why not.
type Status string

// The statuses. Only the first comes with an answer.
const (
	Answered     Status = "answered"
	NoAnswer     Status = "no answer"     // the best finished chain states none
	CutOff       Status = "cut off"       // every chain ran into a limit
	ProgramError Status = "program error" // the best finished chain failed to run
	TooLong      Status = "too long"      // the prompt leaves no room for a first step
)

// Solve runs the solver's method on a problem. If the error is an
// [*engine.TooLongError], the result still has its status and cost.
func (s Solver) Solve(ctx context.Context, problem Problem) (Result, error) {
	if s.Generator == nil {
		return Result{}, errors.New("the solver has no Generator")
	}
	a, err := s.attempt(problem)
	if err == nil {
		err = a.problem.checkFor(s)
	}
	if err != nil {
		return Result{}, err
	}
	defer a.beginQuestion()()

	start := time.Now()
	result, err := a.method.solve(a, ctx)
	if tooLong(err) {
		result = Result{Status: TooLong, Chains: []Chain{}}
	}
	result.Cost = a.cost
	result.Cost.Seconds = time.Since(start).Seconds()
	return result, err
}

// An attempt is the state of one Solve.
type attempt struct {
	Solver    // with the settings and the scorer in effect
	problem   Problem
	method    method
	cost      Cost
	lastID    int
	lastRated int // the chains up to this ID come from [Solver.Earlier]
	calls     int // of the generator for corrected chains, each of which has its own random streams

	question                   *engine.Question
	generatorScope, judgeScope engine.Scope
	lazyScopes                 scopesByText // in place of judgeScope, with LazyJudge
	readings                   map[readingKey]Reading
	longStarts                 map[int]bool // the prompts that leave no room
}

func (s Solver) attempt(problem Problem) (*attempt, error) {
	if s.Settings.Method.Traits().AnswerOnly && problem.Direct == nil {
		return nil, errors.New("the problem has no form for the method " + string(s.Settings.Method))
	}
	problem = problem.For(s.Settings.Method)
	if problem.Read == nil || problem.Equal == nil {
		return nil, errors.New("the problem needs Read and Equal")
	}
	if err := s.Settings.Check(); err != nil {
		return nil, err
	}
	return s.newAttempt(problem), nil
}

func (s Solver) newAttempt(problem Problem) *attempt {
	if s.Judge == nil {
		s.Judge = s.Generator
	}
	s.Settings, s.Scorer = s.Settings.InEffect(problem.BuiltFor), s.ScorerInEffect()
	problem.paragraphs = s.Settings.Step == Paragraph
	a := &attempt{
		Solver: s, problem: problem, method: s.Settings.Method.entry(),
		lazyScopes: scopesByText{}, readings: map[readingKey]Reading{}, longStarts: map[int]bool{},
	}
	a.Generator, a.Judge = &chargedModel{model: s.Generator, attempt: a}, &chargedModel{model: s.Judge, attempt: a, judges: true}
	return a
}

func (a *attempt) nextID() int {
	a.lastID++
	return a.lastID
}

// roots returns an empty chain for each starting prompt.
func (a *attempt) roots() []Chain {
	roots := make([]Chain, len(a.problem.Prompts))
	for i := range roots {
		roots[i].Start = i
	}
	return roots
}

func (a *attempt) observe(at place, candidates, kept []Chain) {
	if a.Observe == nil {
		return
	}
	round := Round{Search: at.search, Step: at.step, Candidates: []Chain{}, Kept: []int{}}
	for _, c := range candidates {
		c.Steps = c.Steps[c.inherited:]
		round.Candidates = append(round.Candidates, c)
	}
	for _, c := range kept {
		round.Kept = append(round.Kept, c.ID)
	}
	a.Observe(round)
}
