package task

import (
	"context"
	"errors"

	"github.com/stepbeam/stepbeam/internal/answer/symbolic"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

var errNotStarted = errors.New("answers of the type math are compared in the sandbox, which was not started")

// Compare tells whether an answer matches a question's gold. No answer is wrong.
func (r *Reader) Compare(ctx context.Context, q dataset.Question, given search.Answer) (symbolic.Verdict, error) {
	switch {
	case given == "" || q.Gold == "":
		return symbolic.Verdict{}, nil
	case !r.Kind.Symbolic(q.Options):
		return symbolic.Verdict{Equal: r.Kind.Rule(q.Options).Equal(string(given), q.Gold)}, nil
	case r.comparer == nil:
		return symbolic.Verdict{}, errNotStarted
	}
	return r.comparer.Grade(ctx, q.Gold, string(given))
}

// agree tells whether two expressions vote together.
func (r *Reader) agree(ctx context.Context, a, b search.Answer) (bool, error) {
	if r.comparer == nil {
		return false, errNotStarted
	}
	return r.comparer.Agree(ctx, string(a), string(b))
}
