package app

import (
	"context"

	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
)

// Tasks lists the built-in tasks.
func Tasks() (out Output, _ error) {
	for _, name := range task.Names() {
		t, err := task.Load(name)
		if err != nil {
			return nil, err
		}
		out = append(out, line(map[string]string{"name": t.Name, "style": string(t.Style), "about": t.About}, t.Name, string(t.Style), t.About))
	}
	return out, nil
}

// Questions lists a task's, as they were read.
func Questions(ctx context.Context, taskName string, o session.Options) (out Output, _ error) {
	_, data, err := o.ReadTask(ctx, taskName)
	if err != nil {
		return nil, err
	}
	for _, q := range data.Questions {
		out = append(out, line(q, append([]string{q.ID, q.Gold, q.Text}, q.Options...)...))
	}
	return out, nil
}

// TaskFile shows a task's file.
func TaskFile(name string) (Output, error) {
	t, err := task.Load(name)
	if err != nil {
		return nil, err
	}
	return show(nil, t.Text()), nil
}
