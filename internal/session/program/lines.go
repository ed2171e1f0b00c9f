package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/search"
)

type request struct {
	ID       int           `json:"id"`
	Question string        `json:"question"`
	Options  []string      `json:"options"`
	Steps    []string      `json:"steps"`
	Closing  string        `json:"closing"`
	From     int           `json:"from"`
	Finished bool          `json:"finished"`
	Answer   search.Answer `json:"answer"`
}

// A reply repeats its request's id. Otherwise one line too many would give every later chain the rating of another.
type reply struct {
	ID     int        `json:"id"`
	C      []*float64 `json:"c"` // pointers, so that null is not taken for 0
	Score  *float64   `json:"score"`
	Weight *float64   `json:"weight"`
}

func requestFor(c search.Candidate) request {
	r := request{
		Question: c.Problem.Question, Options: append([]string{}, c.Problem.Options...),
		Closing: c.Chain.Closing, From: c.From, Finished: c.Chain.Finished, Answer: c.Chain.Answer,
	}
	for _, step := range c.Chain.Steps {
		r.Steps = append(r.Steps, step.Text)
	}
	return r
}

func (r request) line() []byte {
	line, _ := json.Marshal(r) // it holds only text and whole numbers
	return append(line, '\n')
}

// read returns the rating in a line that replies to the request.
func (r request) read(line []byte) (rating search.Rating, _ error) {
	var got reply
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&got)
	if !json.Valid(line) {
		err = errors.New("it is not one JSON value; anything else belongs on standard error")
	} else if err == nil {
		err = got.check(r)
	}
	if err != nil {
		return rating, fmt.Errorf("wrote the line %.200q: %w", bytes.TrimSpace(line), err)
	}
	for _, c := range got.C {
		rating.C = append(rating.C, *c)
	}
	rating.Score, rating.Weight = got.Score, got.Weight
	return rating, nil
}

func (r reply) check(to request) error {
	noShare := func(n *float64) bool { return n == nil || *n < 0 || *n > 1 }
	switch steps := len(to.Steps) - to.From; {
	case r.ID != to.ID:
		return fmt.Errorf("its id must be %d, that of the line which it answers", to.ID)
	case len(r.C) != steps:
		return fmt.Errorf("c must have a number for each step from index %d on, which makes %d", to.From, steps)
	case slices.ContainsFunc(r.C, noShare) || r.Score != nil && noShare(r.Score):
		return errors.New("c and score must be from 0 to 1")
	case r.Weight != nil && (r.Score == nil || *r.Weight < 0 || *r.Weight > 1e9):
		return errors.New("weight must be from 0 to 1e9, and come with a score")
	}
	return nil
}
