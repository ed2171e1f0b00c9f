package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// readExamples reads the "examples" of a task of BIG-bench or BIG-Bench-Hard.
func readExamples[R record](f *file) ([]Question, error) {
	decoder, err := f.object()
	if err != nil {
		return nil, err
	}
	for decoder.More() && key(decoder) != "examples" {
		_ = decoder.Decode(new(json.RawMessage)) // skips the value
	}
	if first, _ := decoder.Token(); first != json.Delim('[') {
		return nil, badinput.Errorf(`%s has no list of "examples"`, f.name)
	}
	var questions []Question
	for decoder.More() {
		q, err := next[R](f, decoder, len(questions)+1)
		if err != nil {
			return nil, err
		}
		questions = append(questions, q)
	}
	return questions, nil
}

// scores are how BIG-bench marks a task's choices. BIG-Bench-Hard has a "target" in their place.
type scores map[string]float64

func (s scores) correct() (string, error) {
	var found []string
	for choice, score := range s {
		if score == 1 {
			found = append(found, choice)
		}
	}
	if len(found) != 1 {
		return "", fmt.Errorf(`"target_scores" must give 1 to one choice, but gives it to %d`, len(found))
	}
	return found[0], nil
}

// yesOrNo translates the correct choice from the task's own two words.
func (s scores) yesOrNo(yes, no string) (string, error) {
	switch choice, err := s.correct(); {
	case err != nil:
		return "", err
	case choice == yes:
		return "yes", nil
	case choice == no:
		return "no", nil
	default:
		return "", fmt.Errorf("the answer must be %q or %q, not %.40q", yes, no, choice)
	}
}

type dateExample struct {
	Input, Target string
	Scores        scores `json:"target_scores"`
}

var monthDayYear = regexp.MustCompile(`^\d\d/\d\d/\d{4}$`)

// question shows no options. In BIG-bench's order they would give the answer away.
func (e dateExample) question() (q Question, err error) {
	text, options, _ := strings.Cut(e.Input, "\nOptions:")
	q.Text = text
	if e.Scores != nil {
		q.Gold, err = e.Scores.correct()
	} else if _, option, ok := strings.Cut(options, "\n"+e.Target+" "); ok {
		q.Gold, _, _ = strings.Cut(option, "\n")
	} else {
		err = errors.New(`there are no "target_scores", nor a "target" that is the label of an option in "input"`)
	}
	if err == nil && !monthDayYear.MatchString(q.Gold) {
		err = fmt.Errorf("the answer must be a date as MM/DD/YYYY, not %.40q", q.Gold)
	}
	return q, err
}

type objectsExample struct {
	Input  string
	Target any // one spelling of the count, or a list of them
}

var wholeNumber = regexp.MustCompile(`^\d+$`)

func (e objectsExample) question() (Question, error) {
	spellings, ok := e.Target.([]any)
	if !ok {
		spellings = []any{e.Target}
	}
	for _, spelling := range spellings {
		if count := fmt.Sprint(spelling); wholeNumber.MatchString(count) {
			return Question{Text: e.Input, Gold: count}, nil
		}
	}
	return Question{}, errors.New(`"target" must hold a count in digits`)
}

type sportsExample struct {
	Input, Target string
	Scores        scores `json:"target_scores"`
}

var wrappedStatement = regexp.MustCompile(`(?s)^Is the following sentence plausible\? "(.+)\."$`)

// question asks in the same words for both editions, so that one prompt serves them.
func (e sportsExample) question() (q Question, err error) {
	statement := e.Input
	if e.Scores != nil {
		q.Gold, err = e.Scores.yesOrNo("plausible", "implausible")
	} else if parts := wrappedStatement.FindStringSubmatch(e.Input); parts != nil {
		statement = parts[1]
		q.Gold, err = scores{e.Target: 1}.yesOrNo("yes", "no")
	} else {
		err = errors.New(`there are no "target_scores", and "input" does not ask whether a sentence is plausible`)
	}
	q.Text = `Is this sentence plausible? "` + statement + `."`
	return q, cmp.Or(need("input", statement), err)
}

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
