package search

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// A rollout that ends a chain before its first step is drawn at most this often.
const maxTries = 4

// A reach is how far a rollout goes.
type reach int

const (
	oneStep reach = iota
	wholeChain
	firstFault // the whole chain, or up to a step that is miscalculated
)

// A place is where in a Solve something is drawn.
type place struct{ search, step int }

// seed derives a random stream from the seed, the problem, and a place in its search.
func (a *attempt) seed(at place, what ...any) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %d %d %v", a.Settings.Seed, a.problem.ID, at.search, at.step, what))
	return binary.LittleEndian.Uint64(sum[:])
}

// A draw names one rollout: the index of its parent, and its number among that parent's.
type draw struct{ parent, rollout int }

// extend samples n continuations of each parent.
func (a *attempt) extend(ctx context.Context, parents []Chain, n int, at place, far reach) ([]Chain, error) {
	draws := make([]draw, len(parents)*n)
	for i := range draws {
		draws[i] = draw{parent: i / n, rollout: i % n}
	}
	return a.sample(ctx, parents, draws, at, far)
}

// sample returns a child for each draw, in order, except those that stay empty.
// What a draw gives does not depend on which others are made with it.
func (a *attempt) sample(ctx context.Context, parents []Chain, draws []draw, at place, far reach) ([]Chain, error) {
	children := make([]Chain, len(draws))
	for try := range maxTries {
		wanted := make([][]int, len(parents)) // indices of draws, by parent
		for i, d := range draws {
			if children[i].empty() {
				wanted[d.parent] = append(wanted[d.parent], i)
			}
		}
		wanted = slices.DeleteFunc(wanted, func(indices []int) bool { return indices == nil })
		if len(wanted) == 0 {
			break
		}
		requests := make([]engine.SampleRequest, len(wanted))
		for r, indices := range wanted {
			requests[r] = a.request(parents[draws[indices[0]].parent], far)
			for _, i := range indices {
				requests[r].Seeds = append(requests[r].Seeds, a.seed(at, draws[i].parent, draws[i].rollout, try))
			}
		}
		results, err := a.Generator.Sample(ctx, requests)
		if err != nil {
			return nil, err
		}
		for r, result := range results {
			parent := parents[draws[wanted[r][0]].parent]
			rollouts, err := a.rolloutsOf(result, parent, len(wanted[r]))
			if err != nil {
				return nil, err
			}
			for j, rollout := range rollouts {
				children[wanted[r][j]] = a.child(parent, rollout, far)
				children[wanted[r][j]].Draws = a.drawsOf(rollout, result.Usage)
			}
		}
		if a.Settings.Temperature == 0 { // another try would draw the same
			break
		}
	}
	children = slices.DeleteFunc(children, Chain.empty)
	for i := range children {
		children[i].ID = a.nextID()
	}
	return children, a.askForAnswers(ctx, children)
}

// rolloutsOf returns a result's n rollouts. Where the parent leaves no room they are
// cut off. If it is a starting prompt, the question is too long, unless others fit and no context could help this one.
func (a *attempt) rolloutsOf(result engine.SampleResult, parent Chain, n int) ([]engine.Rollout, error) {
	long, isLong := errors.AsType[*engine.TooLongError](result.Err)
	if !isLong {
		return result.Rollouts, result.Err
	}
	if len(parent.Steps) == 0 && parent.Prelude == "" {
		if a.longStarts[parent.Start] = true; !long.Trained || len(a.longStarts) == len(a.problem.Prompts) {
			return nil, result.Err
		}
	}
	return slices.Repeat([]engine.Rollout{{End: engine.CutOff}}, n), nil
}

func tooLong(err error) bool {
	_, is := errors.AsType[*engine.TooLongError](err)
	return is
}

// room returns the most tokens in a rollout that extends a chain.
func (s Settings) room(parent Chain, far reach) int {
	if far == oneStep {
		return min(s.MaxTokens-parent.tokens, s.MaxStepTokens)
	}
	return s.MaxTokens - parent.tokens
}

func (a *attempt) request(parent Chain, far reach) engine.SampleRequest {
	request := engine.SampleRequest{
		Prompt:    a.promptOf(parent).Append(a.problem.textOf(parent)),
		Scope:     &a.generatorScope,
		Sampling:  a.Settings.sampling(),
		MaxTokens: a.Settings.room(parent, far),
		Stop:      a.problem.stopRule(parent, far),
		States:    a.NeedsStates(),
	}
	if parent.greedy {
		request.Sampling.Temperature = 0
	}
	if a.method.nominalTokens {
		return inNominalTokens(request)
	}
	return request
}

// spend returns the tokens that a rollout adds to its parent's, and how it ended, given its room.
func (a *attempt) spend(rollout engine.Rollout, room int) (tokens int, end engine.End) {
	if a.method.nominalTokens {
		if tokens = nominalTokens(rollout.Text); tokens > room {
			return tokens, engine.CutOff
		}
		return tokens, rollout.End
	}
	for _, piece := range rollout.Pieces {
		if piece.Offset >= 0 { // a healed token replaces one that the parent counted
			tokens++
		}
	}
	return tokens, rollout.End
}

// child returns a parent extended by a rollout's steps.
func (a *attempt) child(parent Chain, rollout engine.Rollout, far reach) Chain {
	c := Chain{
		Parent: parent.ID, Start: parent.Start, Count: 1, Prelude: parent.Prelude,
		Steps: append([]Step{}, parent.Steps...), inherited: len(parent.Steps), greedy: parent.greedy,
	}
	c.tokens, rollout.End = a.spend(rollout, a.Settings.room(parent, far))
	c.tokens += parent.tokens

	text, last := rollout.Text, noUnit
	if rollout.End != engine.CutOff && !strings.HasSuffix(text, "\n") {
		text += "\n" // the end of text ends a line too
	}
	for p, from := a.problem.after(a.problem.textOf(parent)), 0; from < len(text) && !last.endsChain(); {
		var length int
		length, last = p.firstUnit(text[from:])
		if last == unfinishedUnit {
			length = len(text) - from
		}
		switch to := from + length; last {
		case closingUnit:
			c.Closing = text[from:to]
		case stepUnit, finalUnit, unfinishedUnit:
			pieces := piecesIn(rollout.Pieces, from, to)
			c.Steps = append(c.Steps, Step{
				Text: text[from:to], P: probability(pieces, a.Settings.RawProbability), Certainty: certainty(pieces),
				State: stateOf(text[from:to], from, rollout.LineEnds),
			})
		default:
			length = len(text) - from
		}
		p, from = p.after(text[from:from+length]), from+length
	}
	if c.inherited == 0 && len(c.Steps) > 0 {
		c.Steps[0].Text = a.problem.Opening + c.Steps[0].Text
	}

	goesOn := rollout.End == engine.Stopped && last == stepUnit && (far == oneStep || far == firstFault && a.problem.miscalculates(c.Steps[len(c.Steps)-1].Text))
	// A thought's lines run long, so the limit on a step only ends that step.
	pauses := far == oneStep && rollout.End == engine.CutOff && rollout.Text != "" && a.problem.hasThought(c)
	goesOn = goesOn || pauses
	c.CutOff = rollout.End == engine.CutOff && !pauses || goesOn && c.tokens >= a.Settings.MaxTokens
	if c.Interrupted = a.problem.interruptionOf(c, rollout.End); c.Interrupted != "" {
		c.CutOff = true
	}
	c.Finished = !goesOn && !c.CutOff
	c.Score = c.ScoreWith(a.Settings.JudgeWeight)
	return c
}
