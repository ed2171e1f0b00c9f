package dataset

import (
	"encoding/json"
	"strings"
)

type svampRecord struct {
	ID, Body, Question string
	Answer             json.Number
}

func (r svampRecord) question() (Question, error) {
	return Question{ID: r.ID, Text: wordProblem(r.Body, r.Question), Gold: r.Answer.String()},
		need("Body", r.Body, "Question", r.Question, "Answer", r.Answer.String())
}

// wordProblem adds no punctuation: a body may stop in the middle of the question's sentence.
func wordProblem(body, question string) string {
	return strings.TrimSpace(body) + " " + strings.TrimSpace(question)
}
