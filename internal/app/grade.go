package app

import (
	"cmp"
	"context"
	"fmt"
	"log"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
)

// Grade grades a file of outputs that were made elsewhere, or standard input for "-".
func Grade(ctx context.Context, taskName, file string, o session.Options) (Output, error) {
	t, err := o.LoadTask(taskName)
	if err != nil {
		return nil, err
	} else if err := o.Columns.Check(); err != nil {
		return nil, badinput.Errorf("--%w", err)
	}
	t.Data.Columns = o.Columns // the task's own describe its file of questions
	lang, err := oneLanguage(o.Lang)
	if err != nil {
		return nil, err
	}
	list, err := readRecords(ctx, file, "output")
	if err != nil {
		return nil, err
	}
	outputs, err := t.Outputs(list, lang)
	if err != nil {
		return nil, err
	}
	for _, note := range outputs.Notes {
		log.Print(note)
	}
	reader, err := task.NewReader(t.Answer, o.Style)
	if err != nil {
		return nil, err
	} else if err := reader.Start(ctx, o.Unconfined); err != nil {
		return nil, err
	}
	defer reader.Close()
	grades, err := reader.Grade(ctx, outputs)
	if err != nil {
		return nil, err
	}

	var out Output
	correct := 0
	for _, grade := range grades {
		verdict, answer := "wrong", cmp.Or(string(grade.Answer), "no answer")
		if grade.Correct {
			verdict, correct = "correct", correct+1
		}
		out = append(out, line(grade, grade.ID, verdict, *cmp.Or(grade.Error, &answer)))
	}
	return append(out, Item{Text: fmt.Sprintf("%d of %d correct, read as %s", correct, len(grades), reader.Style), Note: true}), nil
}
