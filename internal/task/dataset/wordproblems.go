package dataset

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

type asdivProblem struct {
	ID                     string `xml:",attr"`
	Body, Question, Answer string
}

// oneNumber matches a decimal or a fraction, which may be written -(1/3), and then perhaps a unit in parentheses.
var oneNumber = regexp.MustCompile(`^\s*(?:(-?\d+(?:,\d{3})*(?:\.\d+)?|-?\d+/\d+)|(-)\((\d+/\d+)\))\s*(?:\([^()]*\))?\s*$`)

// readASDiv keeps the problems whose answer is one number.
func readASDiv(f *file) ([]Question, error) {
	text, err := records.Decode(f.name, f.data)
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }

	var questions []Question
	for total := 0; ; {
		problem, line, err := nextProblem(decoder)
		switch {
		case errors.Is(err, io.EOF) && total == 0:
			return nil, badinput.Errorf("%s has no <Problem> element", f.name)
		case errors.Is(err, io.EOF):
			if leftOut := total - len(questions); leftOut > 0 {
				f.notes = append(f.notes, fmt.Sprintf("left out %d of %d problems, whose answer is not one number (several values, a time, a ratio or words)", leftOut, total))
			}
			return questions, nil
		case err != nil:
			return nil, badinput.Errorf("%s: %w", f.name, err)
		}
		total++
		q := Question{ID: problem.ID, Text: wordProblem(problem.Body, problem.Question), Number: total, Line: line}
		if err := need("Body", problem.Body, "Question", problem.Question, "Answer", problem.Answer); err != nil {
			return nil, f.errorf(q, "%w", err)
		}
		if parts := oneNumber.FindStringSubmatch(problem.Answer); parts != nil {
			q.Gold = strings.Join(parts[1:], "")
			questions = append(questions, q)
		}
	}
}

// nextProblem returns io.EOF at the end of a whole document.
func nextProblem(decoder *xml.Decoder) (problem asdivProblem, line int, err error) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return problem, 0, err
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "Problem" {
			line, _ = decoder.InputPos()
			err := decoder.DecodeElement(&problem, &start)
			return problem, line, err
		}
	}
}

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
