package tasks

import (
	"context"
	"fmt"

	"github.com/stepbeam/stepbeam/internal/task"
)

// A Selection says which of a task's questions to take, as the flags of the same names do. The zero value takes all.
type Selection struct {
	Data          string // a file or a folder; "" for the task's own, which is fetched if it is missing
	Lang          string
	Limit, Subset int
	Seed          uint64 // of Subset, and of the options' order where the task shuffles them
}

// Questions reads the task's questions, with their golds. Remarks on the data go to the standard logger.
func (t *Task) Questions(ctx context.Context, s Selection) (questions []Question, _ error) {
	reading := *t.task
	data, err := reading.Questions(ctx, task.Selection{Data: s.Data, Lang: s.Lang, Limit: s.Limit, Subset: s.Subset}, s.Seed)
	if err != nil {
		return nil, err
	} else if kind := reading.Answer.Type; kind != "" && kind != t.prompter.Kind.Type {
		return nil, fmt.Errorf("the answers in %s are of the type %s, which the task must state: open a task file that does", data.Path, kind)
	}
	for _, q := range data.Questions {
		questions = append(questions, Question{ID: q.ID, Text: q.Text, Lang: q.Lang, Options: q.Options, Gold: q.Gold})
	}
	return questions, nil
}
