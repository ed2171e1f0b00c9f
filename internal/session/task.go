package session

import (
	"cmp"
	"context"
	"slices"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// LoadTask returns a task as the options amend it.
func (o *Options) LoadTask(name string) (*task.Task, error) {
	t, err := task.Load(name)
	if err != nil {
		return nil, badinput.Blame("task", err)
	}
	if o.Given("shuffle-options") {
		t.Data.ShuffleOptions = o.ShuffleOptions
	}
	return t, o.Amend(&t.Answer)
}

// Amend overrides how answers are read and compared.
func (o *Options) Amend(kind *answer.Kind) error {
	if o.AnswerType != "" && !slices.Contains(answer.Types, o.AnswerType) {
		return badinput.Option("answer-type", "must be one of %v, not %q", answer.Types, o.AnswerType)
	}
	if !(o.Tolerance >= 0 && o.Tolerance < 1) { // or NaN
		return badinput.Option("tolerance", "is relative, and must be at least 0 and under 1, not %v", o.Tolerance)
	}
	kind.Type = cmp.Or(o.AnswerType, kind.Type)
	if o.Given("tolerance") {
		kind.Tolerance = answer.Tolerance{Relative: o.Tolerance}
	}
	return nil
}

// ReadTask returns a task, and its data with only the chosen questions.
func (o *Options) ReadTask(ctx context.Context, name string) (*task.Task, dataset.Dataset, error) {
	t, err := o.LoadTask(name)
	if err != nil {
		return nil, dataset.Dataset{}, err
	}
	data, err := t.Questions(ctx, o.Selection, o.Seed)
	return t, data, err
}
