package dataset

import (
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
)

// The gold of these layouts is a letter, and options may repeat, so each option keeps its place.

type aquaRecord struct {
	Question, Correct string
	Options           []string
}

func (r aquaRecord) question() (Question, error) {
	if err := need("question", r.Question, "correct", r.Correct); err != nil {
		return Question{}, err
	}
	q := Question{Text: r.Question}
	for i, option := range r.Options {
		label := answer.Letter(i) + ")"
		text, ok := strings.CutPrefix(option, label)
		if !ok {
			return Question{}, fmt.Errorf("option %d must start with %q, but is %.40q", i+1, label, option)
		}
		q.Options = append(q.Options, strings.TrimSpace(strings.TrimPrefix(text, label))) // some have the label twice
	}
	return withLetter(q, r.Correct)
}

type csqaRecord struct {
	ID, AnswerKey string
	Question      struct {
		Stem    string
		Choices []struct{ Label, Text string }
	}
}

func (r csqaRecord) question() (Question, error) {
	if err := need("stem", r.Question.Stem, "answerKey", r.AnswerKey); err != nil {
		return Question{}, err
	}
	q := Question{ID: r.ID, Text: r.Question.Stem}
	for i, choice := range r.Question.Choices {
		if choice.Label != answer.Letter(i) {
			return Question{}, fmt.Errorf("choice %d must have the label %q, not %.40q", i+1, answer.Letter(i), choice.Label)
		}
		q.Options = append(q.Options, choice.Text)
	}
	return withLetter(q, r.AnswerKey)
}

func withLetter(q Question, gold string) (Question, error) {
	q.Gold = strings.ToUpper(strings.TrimSpace(gold))
	for i := range q.Options {
		if answer.Letter(i) == q.Gold {
			return q, nil
		}
	}
	return Question{}, fmt.Errorf("the answer %.40q is not the letter of one of the %d options", gold, len(q.Options))
}
