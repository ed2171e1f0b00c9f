package run

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

// Corrections returns the questions of corrected data that give the run's their golds, by their ids in the run.
// It goes by their wording, since a corrected file may drop or renumber questions.
func (r *Run) Corrections(corrected dataset.Dataset) (map[string]dataset.Question, error) {
	asked := r.distinctQuestions()
	hasLang := func(q dataset.Question) bool { return q.Lang != "" }
	byLang := slices.ContainsFunc(asked, hasLang) && slices.ContainsFunc(corrected.Questions, hasLang)
	wording := func(q dataset.Question) string {
		parts := []string{spaced(q.Text)}
		for _, option := range q.Options {
			parts = append(parts, spaced(option))
		}
		if byLang {
			parts = append(parts, q.Lang)
		}
		return fmt.Sprintf("%q", parts)
	}
	var inOrder []*twins
	groups := map[string]*twins{}
	for _, q := range asked {
		key := wording(q)
		if groups[key] == nil {
			groups[key] = new(twins)
			inOrder = append(inOrder, groups[key])
		}
		groups[key].asked = append(groups[key].asked, q)
	}
	for _, q := range corrected.Questions {
		if group := groups[wording(q)]; group != nil {
			group.given = append(group.given, q)
		}
	}

	golds, idsHold := map[string]dataset.Question{}, idsAgree(asked, corrected)
	for _, group := range inOrder {
		switch {
		case !slices.ContainsFunc(group.given, func(q dataset.Question) bool { return q.Gold != "" }):
		case idsHold && group.matchByID(golds):
		case !corrected.HasOwnIDs && group.matchInOrder(golds):
		case group.matchAlike(golds):
		default:
			return nil, badinput.Errorf("question %s occurs several times, in the run or here, with different answers; add a column id with the ids that the run has", group.asked[0].ID)
		}
	}
	return golds, nil
}

// distinctQuestions returns each question once, however often it was repeated, in the order of the data.
func (r *Run) distinctQuestions() (questions []dataset.Question) {
	seen := map[string]bool{}
	for _, result := range slices.SortedFunc(slices.Values(r.Results), InDataOrder) {
		if !seen[result.ID] {
			seen[result.ID], questions = true, append(questions, result.AsAsked())
		}
	}
	return questions
}

func spaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// idsAgree reports whether an id means the same question in the run and in the data.
// Ids that only count the file's records do so if it has every question in its old place.
func idsAgree(asked []dataset.Question, corrected dataset.Dataset) bool {
	texts := make(map[string]string, len(corrected.Questions))
	for _, q := range corrected.Questions {
		texts[q.ID] = q.Text
	}
	return !slices.ContainsFunc(asked, func(q dataset.Question) bool {
		text, ok := texts[q.ID]
		return ok && spaced(text) != spaced(q.Text) || !ok && !corrected.HasOwnIDs
	})
}

// twins are the questions with one wording: those that the run asked, and those that the data gives.
// Each way to match them reports whether it could, and only then adds to golds.
type twins struct{ asked, given []dataset.Question }

func (t *twins) matchByID(golds map[string]dataset.Question) (matched bool) {
	for _, q := range t.asked {
		if i := slices.IndexFunc(t.given, func(given dataset.Question) bool { return given.ID == q.ID }); i >= 0 {
			if matched = true; t.given[i].Gold != "" {
				golds[q.ID] = t.given[i]
			}
		}
	}
	return matched
}

// matchInOrder declines where a gold has moved to another twin, since the file may have been sorted.
func (t *twins) matchInOrder(golds map[string]dataset.Question) bool {
	if len(t.asked) != len(t.given) {
		return false
	}
	for i, q := range t.given {
		moved := slices.IndexFunc(t.asked, func(asked dataset.Question) bool { return asked.Gold == q.Gold })
		if q.Gold != t.asked[i].Gold && moved >= 0 && t.given[moved].Gold != q.Gold && !sameGold(t.asked) {
			return false
		}
	}
	for i, q := range t.given {
		if q.Gold != "" {
			golds[t.asked[i].ID] = q
		}
	}
	return true
}

// matchAlike is for where it makes no difference which is which.
func (t *twins) matchAlike(golds map[string]dataset.Question) bool {
	if !sameGold(t.given) || !sameGold(t.asked) && len(t.given) < len(t.asked) {
		return false
	}
	for _, q := range t.asked {
		golds[q.ID] = t.given[0]
	}
	return true
}

func sameGold(questions []dataset.Question) bool {
	return !slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Gold != questions[0].Gold })
}
