package task

import (
	"cmp"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// A Verdict names a wording of the question that the judge is asked about each step.
type Verdict string

// The wordings.
const (
	LongVerdict  Verdict = "long"  // four lines, as in the paper
	ShortVerdict Verdict = "short" // one line, so fewer rows for each candidate
)

// Each ends at the bracket, so that the next token is the verdict.
var verdictQuestions = map[Verdict][]string{
	LongVerdict:  {"Is the step above correct?", "(A) correct", "(B) incorrect", "Verdict: ("},
	ShortVerdict: {"Step (A) correct or (B) incorrect? ("},
}

func (v Verdict) lines() ([]string, error) {
	lines, ok := verdictQuestions[cmp.Or(v, LongVerdict)]
	if !ok {
		return nil, badinput.Option("verdict", "must be one of [long short], not %q", v)
	}
	return lines, nil
}
