package task

import (
	"fmt"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// placeholders are the questions whose golds, such as N/A, stand for none, as the file has them.
type placeholders []dataset.Question

// dropPlaceholders empties such golds, before they can sway the inference of a type.
func (t *Task) dropPlaceholders(questions []dataset.Question) (dropped placeholders) {
	for i, q := range questions {
		if has, sure := q.HasPlaceholder(); sure || has && t.Answer.Type != answer.Texts {
			dropped, questions[i].Gold = append(dropped, q), ""
		}
	}
	return dropped
}

// check refuses one that could be an answer of the type that the other golds have.
func (p placeholders) check(kind answer.Type, data dataset.Dataset) (notes []string, _ error) {
	for _, q := range p {
		if _, sure := q.HasPlaceholder(); !sure && kind == answer.Texts {
			return nil, data.Errorf(q, "%q may be the answer, or mean that there is none; give --answer-type text if it is the answer, or else empty the cell", q.Gold)
		}
	}
	if len(p) > 0 {
		notes = append(notes, fmt.Sprintf("%q is read as no answer, first in question %s", p[0].Gold, p[0].ID))
	}
	return notes, nil
}
