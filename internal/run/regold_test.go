package run

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

func TestCorrectionsFindTheirQuestions(t *testing.T) {
	const twins = "1,a,1 2,twin,6 3,twin,8"
	type golds = map[string]string
	for name, c := range map[string]struct {
		asked, given string // each question as id,text,gold and perhaps a language
		ownIDs       bool
		want         golds // nil for a refusal
	}{
		"renumbered":            {twins, "1,twin,6 2,twin,9", false, golds{"2": "6", "3": "9"}},
		"in place":              {twins, "1,a, 2,twin,8 3,twin,6", false, golds{"2": "8", "3": "6"}},
		"one by its id":         {twins, "3,twin,9", true, golds{"3": "9"}},
		"one left blank":        {twins, "1,twin, 2,twin,9", false, golds{"3": "9"}},
		"one without an id":     {twins, "1,twin,9", false, nil},
		"perhaps sorted":        {twins, "1,twin,9 2,twin,6", false, nil},
		"ids that moved":        {twins, "1,twin,6 2,twin,9", true, nil},
		"alike":                 {"1,a,1 2,twin,6 3,twin,6", "1,twin,9", false, golds{"2": "9", "3": "9"}},
		"a run of part":         {"1,a,1 2,twin,6", "1,a,1 2,twin,7 3,twin,8", false, golds{"1": "1", "2": "7"}},
		"a part, renumbered":    {"1,a,1 2,twin,6", "1,twin,7 2,twin,8", false, nil},
		"repeats":               {"1,a,1 1,a,1", "1,b,5 2,a,2", false, golds{"1": "2"}},
		"in two languages":      {"de-1,2+2,4,de fr-1,2+2,4,fr", "fr-1,2+2,5,fr", false, golds{"fr-1": "5"}},
		"in no stated language": {"de-1,2+2,4,de", "1,2+2,5", false, golds{"de-1": "5"}},
	} {
		var r Run
		for i, q := range questionsIn(c.asked) {
			r.Results = append(r.Results, Result{ID: q.ID, Question: q.Text + " ", Gold: q.Gold, Lang: q.Lang, Trace: fmt.Sprint(i)})
		}
		got, err := r.Corrections(dataset.Dataset{Questions: questionsIn(c.given), HasOwnIDs: c.ownIDs})
		if !maps.EqualFunc(got, c.want, func(q dataset.Question, gold string) bool { return q.Gold == gold }) || badinput.Is(err) != (c.want == nil) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func questionsIn(text string) (questions []dataset.Question) {
	for question := range strings.FieldsSeq(text) {
		cells := strings.Split(question+",", ",")
		questions = append(questions, dataset.Question{ID: cells[0], Text: cells[1], Gold: cells[2], Lang: cells[3]})
	}
	return questions
}
