package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
)

type readingKey struct {
	start int
	text  string
}

func (c Chain) readingKey() readingKey { return readingKey{c.Start, c.Text()} }

// read sets the readings of the finished chains. Equal chains are read once, since a program may take seconds.
func (a *attempt) read(ctx context.Context, chains []Chain) (err error) {
	var undecided []Chain
	for _, c := range chains {
		if _, known := a.readings[c.readingKey()]; known || !c.Finished {
			continue
		}
		if c.Reading, err = a.problem.Read(ctx, c); err != nil {
			return err
		}
		a.readings[c.readingKey()] = c.Reading
		if c.Answer == "" && c.Value != "" && a.problem.Choose != nil {
			undecided = append(undecided, c)
		}
	}
	if err := a.decide(ctx, undecided); err != nil {
		return err
	}
	for i, c := range chains {
		if c.Finished {
			chains[i].Reading = a.readings[c.readingKey()]
		}
	}
	return nil
}

// decide has the generator pick an answer for each chain's value, and adds it to
// the chain's reading. A prompt that is too long leaves none.
func (a *attempt) decide(ctx context.Context, chains []Chain) error {
	type question struct {
		chain   Chain
		choices []Choice
	}
	var questions []question
	var requests []engine.ScoreRequest
	for _, c := range chains {
		prompt, choices, err := a.problem.Choose(c, c.Value)
		if err != nil {
			return err
		}
		if len(choices) == 0 {
			continue
		}
		request := engine.ScoreRequest{Prompt: prompt} // in the generator's scope, it would evict what later samples share
		for _, choice := range choices {
			request.Labels = append(request.Labels, choice.Label)
		}
		questions, requests = append(questions, question{c, choices}), append(requests, request)
	}
	if len(requests) == 0 {
		return nil
	}
	results, err := a.Generator.Score(ctx, requests)
	if err != nil {
		return err
	}
	for i, result := range results {
		if c := questions[i].chain; result.Err == nil {
			c.Answer = likeliest(questions[i].choices, result.LogProbs)
			a.readings[c.readingKey()] = c.Reading
		} else if !tooLong(result.Err) {
			return result.Err
		}
	}
	return nil
}

// likeliest returns the answer whose labels hold the most probability.
func likeliest(choices []Choice, logProbs []float64) Answer {
	mass := map[Answer]float64{}
	for i, choice := range choices {
		mass[choice.Answer] += math.Exp(logProbs[i])
	}
	return slices.MaxFunc(choices, func(a, b Choice) int { return cmp.Compare(mass[a.Answer], mass[b.Answer]) }).Answer
}
