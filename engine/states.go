package engine

import (
	"context"
	"errors"
)

// A State is what a model had in mind at one row: a middle layer's output, and then the last layer's.
type State []float32

// A LineEnd is where a rollout drew a token with a line break in it, or the end of the text.
type LineEnd struct {
	Offset int   // of that token in the rollout's text, as a [Piece] has it
	State  State // of the row that it was drawn from, so it cost none
}

// A StateReader is a [Model] that can give the states of texts that it did not just write. Find it by type assertion.
type StateReader interface {
	States(ctx context.Context, requests []StateRequest) ([]StateResult, error)
}

// A StateRequest asks for the state from which a prompt's last token would have been drawn.
// For a prompt that ends a line, that is the [LineEnd] of a rollout with the same tokens.
type StateRequest struct {
	Prompt Prompt
	Scope  *Scope
}

// A StateResult answers a [StateRequest].
type StateResult struct {
	State State
	Usage Usage
	Paths []Path
	Err   error
}

// ErrNoStates is the error of a request for states to a model that has none to give.
var ErrNoStates = errors.New("the model gives no hidden states: it is a server's, or was opened without the option States")

// States implements [StateReader].
func (e *Engine) States(ctx context.Context, requests []StateRequest) ([]StateResult, error) {
	results := make([]StateResult, len(requests))
	paths, err := e.run(ctx, len(requests), func(r *reader, i int) (jobs []*job) {
		jobs, results[i].Err = r.stateReaders(requests[i], &results[i])
		return jobs
	})
	if err != nil {
		return nil, err
	}
	for i := range paths {
		results[i].Paths = paths[i]
	}
	return results, nil
}

func (r *reader) stateReaders(request StateRequest, result *StateResult) ([]*job, error) {
	if r.State == nil {
		return nil, ErrNoStates
	}
	tokens, preamble, err := r.read(request.Prompt, 0)
	if err != nil {
		return nil, err
	} else if len(tokens) < 2 {
		return nil, errors.New("a prompt of one token has no row before its last")
	}
	tokens = tokens[:len(tokens)-1]
	result.Usage = Usage{Prompt: len(tokens), Preamble: min(preamble, len(tokens))}
	return []*job{r.newJob(tokens, request.Scope, &result.Usage, func(p *prediction) (token, bool) {
		result.State = r.State(p.row)
		return 0, false
	})}, nil
}
