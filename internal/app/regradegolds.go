package app

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// regold gives the run's results, in memory, the golds of --data, and brings the others to the new type of answer.
func (o RunOptions) regold(ctx context.Context, from *run.Run, now *run.Experiment) error {
	if o.Data == "" && o.Columns != (dataset.Columns{}) {
		return badinput.Errorf("the flags for columns need --data")
	}
	corrections, err := o.readCorrections(ctx, from, now)
	if err != nil {
		return err
	}
	was := from.Experiment().Answer.Type
	var asWritten map[string]gold
	if was != now.Answer.Type {
		asWritten = rereadGolds(ctx, from, now.Answer)
	}
	questions, changed := map[string]bool{}, map[string]bool{} // a question's repeats count once
	for i, result := range from.Results {
		old, unreadable := asWritten[result.ID], error(nil)
		if asWritten == nil {
			old, unreadable = storedGold(result, was, now.Answer)
		}
		correction, corrected := corrections[result.ID]
		if unreadable != nil && !corrected {
			return unreadable
		}
		if corrected && correction != old && correction != (gold{result.Gold, result.Type, result.Unit}) {
			changed[result.ID] = true
		}
		right := cmp.Or(correction, old)
		questions[result.ID], from.Results[i].Gold, from.Results[i].Type, from.Results[i].Unit = true, right.text, right.own, right.unit
		now.Answer.SomeMath = now.Answer.SomeMath || right.own == answer.Math
	}
	if o.Data != "" {
		log.Printf("%s answers %d of the run's %d questions, and changes %d golds", o.Data, len(corrections), len(questions), len(changed))
	}
	return ctx.Err()
}

// A gold has its own type only among mixed answers, and its unit apart only among numbers.
type gold struct {
	text string
	own  answer.Type
	unit string
}

// readCorrections returns the golds of --data by the ids of the run's questions, and records how they were read.
func (o RunOptions) readCorrections(ctx context.Context, from *run.Run, now *run.Experiment) (map[string]gold, error) {
	if o.Data == "" {
		return nil, nil
	}
	t := taskOf(from, now.Answer)
	graded := slices.ContainsFunc(from.Results, func(r run.Result) bool { return r.Gold != "" })
	if !graded && o.AnswerType == "" && now.Answer.Type == answer.Texts {
		t.Answer.Type = "" // it was text only for want of golds to infer from
	}
	golds, hash, err := readGolds(ctx, o.Selection, t, from)
	if err != nil {
		return nil, err
	} else if len(golds) == 0 {
		return nil, badinput.Errorf("%s has an answer to none of the run's questions, which are matched by their text and options", o.Data)
	}
	t.Data.Columns.Context = now.Columns.Context // the questions stay as they were asked
	now.Answer, now.DataSHA256, now.Layout, now.Columns = t.Answer, hash, t.Data.Layout, t.Data.Columns
	return golds, nil
}

// taskOf returns a task that reads files as a run did.
func taskOf(r *run.Run, kind answer.Kind) *task.Task {
	e := r.Experiment()
	t := &task.Task{Name: e.Task, Answer: kind}
	t.Data.Spec = dataset.Spec{Layout: e.Layout, Columns: e.Columns.Replayed()}
	return t
}

// readGolds returns a file's golds by the ids of the run's questions, and its SHA-256.
func readGolds(ctx context.Context, file task.Selection, t *task.Task, from *run.Run) (golds map[string]gold, hash string, _ error) {
	e := from.Experiment()
	if !strings.Contains(e.Lang, ",") { // a file may then leave its language unstated
		file.Lang = e.Lang
	}
	data, err := t.ReadFiles(ctx, file)
	if err != nil {
		return nil, "", err
	}
	if e.ShuffleOptions {
		asked := make([]dataset.Question, len(from.Results))
		for i, result := range from.Results {
			asked[i] = result.AsAsked()
		}
		data.Questions = t.OrderedAs(asked, data.Questions)
	}
	given, err := from.Corrections(data)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", data.Path, err)
	}
	golds = map[string]gold{}
	for id, q := range given {
		golds[id] = gold{q.Gold, q.Type, q.Unit}
	}
	return golds, data.SHA256, nil
}

// rereadGolds reads the run's own data as another type, since a stored gold has the old type's form: 0.5 for 1/2.
// It returns nil if that data is gone, has changed, or is not of the type.
func rereadGolds(ctx context.Context, from *run.Run, kind answer.Kind) map[string]gold {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(from.Inputs()))) {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() && !info.IsDir() {
			continue
		}
		if golds, hash, err := readGolds(ctx, task.Selection{Data: path}, taskOf(from, kind), from); err == nil && hash == from.Experiment().DataSHA256 {
			return golds
		}
	}
	return nil
}

// storedGold returns a result's own in the form of a kind.
func storedGold(r run.Result, was answer.Type, now answer.Kind) (gold, error) {
	switch {
	case now.Type == was || r.Gold == "":
		return gold{r.Gold, r.Type, r.Unit}, nil
	case now.Type != answer.Mixed:
		text, err := retyped(r, answer.Kind{Type: was}.Of(r.Type).Type, now)
		return gold{text: text}, err
	case was != answer.Texts && len(r.Options) == 0:
		return gold{text: r.AsAsked().GoldWithUnit(), own: was}, nil
	}
	q, ok := task.Retyped(r.AsAsked())
	if !ok {
		return gold{}, badinput.Errorf("the gold of question %s, %.40q, is ambiguous by itself; name the questions' file with --data", r.ID, r.Gold)
	}
	return gold{text: q.Gold, own: q.Type}, nil
}

// retyped returns a stored gold in the form of another type. Reading one twice as the same type could change it.
func retyped(r run.Result, was answer.Type, now answer.Kind) (string, error) {
	if was == now.Type {
		return r.Gold, nil
	}
	for i, option := range r.Options {
		switch {
		case was == answer.Letters && r.Gold == answer.Letter(i):
			return option, nil
		case was == answer.Letters || r.Gold != option:
		case now.Type == answer.Letters:
			return answer.Letter(i), nil
		default:
			return option, nil
		}
	}
	if now.Type == answer.Texts && was != answer.Math && was != answer.Letters {
		return "", badinput.Errorf("the gold of question %s is stored as the %s %.40q, which may not be its text; name the questions' file with --data", r.ID, was, r.Gold)
	}
	rule := now.Rule(r.Options)
	if was == answer.Texts { // it is still in its language
		rule = now.RuleIn(r.Options, r.Lang)
	}
	gold, ok := rule.FromGold(r.Gold)
	if !ok {
		return "", badinput.Errorf("the gold of question %s, %.40q, is not of the type %s", r.ID, r.Gold, now.Type)
	}
	return gold, nil
}
