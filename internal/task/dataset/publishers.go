package dataset

import (
	"fmt"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// A layout is the way that one publisher writes its file.
type layout struct {
	parse   func(*file) ([]Question, error)
	expects string
	tabular bool // whether Columns applies
}

// publishers holds each layout under the name of its task.
var publishers = map[string]layout{
	"gsm8k":      {parse: readGSM8K, expects: `GSM8K's test.jsonl: records of "question" and "answer"`, tabular: true},
	"aqua":       {parse: readRecords[aquaRecord], expects: `AQuA's test.json: JSON Lines of "question", "options" and "correct"`},
	"svamp":      {parse: readRecords[svampRecord], expects: `SVAMP.json: a JSON array of "Body", "Question" and "Answer"`},
	"asdiv":      {parse: readASDiv, expects: `ASDiv.xml: <Problem> elements with <Body>, <Question> and <Answer>`},
	"tabmwp":     {parse: readTabMWP, expects: `TabMWP's problems_test1k.json: a JSON object from ids to "table", "question" and "answer"`},
	"date":       {parse: readExamples[dateExample], expects: "date_understanding" + inBIGBench},
	"objects":    {parse: readExamples[objectsExample], expects: "object_counting" + inBIGBench},
	"sports":     {parse: readExamples[sportsExample], expects: "sports_understanding" + inBIGBench},
	"strategyqa": {parse: readStrategyQA, expects: `BIG-bench's strategyqa/task.json, or StrategyQA's dev.json: a JSON array of "question" and "answer"`},
	"csqa":       {parse: readRecords[csqaRecord], expects: `CommonsenseQA's dev_rand_split.jsonl: JSON Lines of "answerKey" and a "question" with "stem" and "choices"`},
}

const (
	inBIGBench = ` in BIG-bench or BIG-Bench-Hard: a JSON object with "examples"`
	tryCustom  = "for questions in a layout of your own, use the task custom"
)

// A file is what a layout parses, and collects what that has to tell.
type file struct {
	name       string
	data       []byte
	columns    Columns
	lang       string // of records that state none; "" if it is unknown
	asked      bool   // whether the user named languages
	translated bool   // whether it holds English versions of other questions
	open       func(path string) ([]byte, error)

	notes                []string // for the user
	published            bool     // whether it has a multilingual benchmark's layout, and not a table's
	goldIsAnOptionColumn bool
	foundContext         bool
	leftOut              string            // what the questions without text are, if the layout leaves some out
	faults               map[string]string // known ones, by language
}

func (f *file) errorf(q Question, format string, args ...any) error {
	return Dataset{Path: f.name}.Errorf(q, format, args...)
}

func (l layout) read(f *file) ([]Question, error) {
	if !l.tabular && f.columns.NameAny() {
		return nil, badinput.Errorf("%s: this task reads its publisher's layout, which has no columns to name; %s", f.name, tryCustom)
	}
	return f.parseAs(l.parse, l.expects)
}

// parseAs adds what a layout expects to its error, since the usual cause is a file of another kind.
func (f *file) parseAs(parse func(*file) ([]Question, error), expects string) ([]Question, error) {
	questions, err := parse(f)
	if err != nil {
		return nil, fmt.Errorf("%w\nthis task expects a file like %s\n%s", err, expects, tryCustom)
	}
	return questions, nil
}

// A record is what a publisher writes for one question.
type record interface {
	// question leaves Number and Line to its caller, and never returns an empty gold.
	question() (Question, error)
}

// need takes the names and values of fields in turn, and reports the first that is blank.
func need(namesAndValues ...string) error {
	for i := 0; i < len(namesAndValues); i += 2 {
		if strings.TrimSpace(namesAndValues[i+1]) == "" {
			return fmt.Errorf("%q is missing or empty", namesAndValues[i])
		}
	}
	return nil
}
