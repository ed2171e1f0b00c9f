package task

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// describe says how a user's own file was read.
func (t *Task) describe(data dataset.Dataset) string {
	types, categories := map[answer.Type]int{}, map[string]bool{}
	var several []string
	for _, q := range data.Questions {
		if q.Gold != "" {
			types[cmp.Or(q.Type, t.Answer.Type)]++
		}
		if q.Category != "" {
			categories[q.Category] = true
		}
		if t.Answer.Type == answer.Mixed && strings.Contains(q.Gold, answer.Either) {
			several = append(several, q.Gold)
		}
	}
	text := fmt.Sprintf("read %d questions from %s", len(data.Questions), data.Path)
	if len(categories) > 0 {
		text += fmt.Sprintf(", in %d categories", len(categories))
	}
	var counts []string
	for _, kind := range slices.SortedFunc(maps.Keys(types), func(a, b answer.Type) int { return cmp.Or(types[b]-types[a], cmp.Compare(a, b)) }) {
		counts = append(counts, fmt.Sprintf("%d %s", types[kind], kind))
	}
	if counts != nil {
		text += "; their answers: " + strings.Join(counts, ", ")
	}
	if several != nil {
		text += fmt.Sprintf("; %d allow alternatives, such as %.60q", len(several), several[0])
	}
	return text
}
