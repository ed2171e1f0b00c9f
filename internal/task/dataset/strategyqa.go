package dataset

import (
	"bytes"
	"errors"

	"github.com/stepbeam/stepbeam/internal/text/records"
)

// readStrategyQA reads the authors' edition, which is an array, or BIG-bench's.
func readStrategyQA(f *file) ([]Question, error) {
	text, err := records.Decode(f.name, f.data)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		return readRecords[strategyRecord](f)
	}
	return readExamples[strategyExample](f)
}

type strategyRecord struct {
	QID, Question string
	Answer        *bool
}

func (r strategyRecord) question() (Question, error) {
	if r.Answer == nil {
		return Question{}, errors.New(`"answer" must be true or false`)
	}
	q := Question{ID: r.QID, Text: r.Question, Gold: "no"}
	if *r.Answer {
		q.Gold = "yes"
	}
	return q, need("question", r.Question)
}

// A strategyExample's "target" is passed over: it goes on to explain the answer.
type strategyExample struct {
	Input  string
	Scores scores `json:"target_scores"`
}

func (e strategyExample) question() (Question, error) {
	gold, err := e.Scores.yesOrNo("Yes", "No")
	return Question{Text: e.Input, Gold: gold}, err
}
