// Package tasks turns a question into a [search.Problem], with the prompts and
// the answer rule of a built-in task or a task file. The prompts are plain text,
// in no chat template.
package tasks

import (
	"context"
	"errors"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

// Options configures a task. The zero value gives the defaults.
type Options struct {
	Style search.Style // "" for the task's usual one
	// Verdict is the question that the judge is asked about each step, in its
	// examples too: "long" (four lines, and the default) or "short" (one line).
	Verdict string

	// Method is the one that will solve the problems. It matters for a [search.Method.CrossLingual]
	// one, and for [search.Direct], which is then put as their baseline.
	Method search.Method
	// Experts lists such a method's languages, as in "de,zh", "native,en" or "4:least"; "" gives the usual ones.
	Experts string
	Shots   int // the number of examples in such a method's prompts

	// UnsafeNoSandbox runs model-written programs with all the user's rights.
	// Without it, Open fails where they cannot be confined.
	UnsafeNoSandbox bool
}

// A Question is what a task asks.
type Question struct {
	ID   string // seeds the search's random streams; it may be empty
	Text string
	Lang string // such as "de"; "" is English
	// Options are the answers to choose from, without labels; at most 26, and often none.
	Options []string
	Gold    string // the right answer, which [Task.Questions] gives and nothing here reads
}

// A Task builds problems. It is safe for concurrent use.
type Task struct {
	task     *task.Task
	prompter *task.Prompter
}

// Open returns a built-in task, such as "gsm8k", or the task file at a path. For a style
// that writes programs, or answers of the type math, it starts the sandbox, which needs Python 3; ctx bounds only that start.
func Open(ctx context.Context, name string, options Options) (*Task, error) {
	t, err := task.Load(name)
	if err != nil {
		return nil, err
	}
	plan, err := t.Plan(options.Method, true, options.Experts, options.Shots)
	if err != nil {
		return nil, err
	}
	prompter, err := t.Prompter(plan, options.Style, task.Verdict(options.Verdict))
	if err != nil {
		return nil, err
	}
	if err := prompter.Start(ctx, options.UnsafeNoSandbox); err != nil {
		return nil, err
	}
	return &Task{t, prompter}, nil
}

// Problem builds the problem for a question. The problem can be solved until the task is closed.
func (t *Task) Problem(q Question) (_ search.Problem, err error) {
	if strings.TrimSpace(q.Text) == "" {
		return search.Problem{}, errors.New("the question is empty")
	}
	if len(q.Options) > answer.MaxLetters {
		return search.Problem{}, errors.New("the question has more options than there are letters")
	}
	question := dataset.Question{ID: q.ID, Text: q.Text, Options: q.Options}
	if q.Lang != "" {
		if question.Lang, err = language.Parse(q.Lang); err != nil {
			return search.Problem{}, err
		}
	}
	if err := t.prompter.CheckLanguages([]dataset.Question{question}); err != nil {
		return search.Problem{}, err
	}
	return t.prompter.Problem(question), nil
}

// Close ends the sandbox.
func (t *Task) Close() error { return t.prompter.Close() }
