package task

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

func TestAnAnswerSuitsTheNumbersOfItsQuestion(t *testing.T) {
	for _, c := range []struct {
		number, question string
		want             bool
	}{
		{"12", "3 boxes of 4.", true}, {"0", "3 less 3", true}, {"11.9999999999", "3 of 4", true},
		{"1.5", "Half of 3. 4 more.", false}, {"1.5", "1,200 pens", false}, {"-2", "pages 3-5", false},
		{"1.5", "It costs $0.75.", true}, {"1.5", "Es kostet 0,75 Euro.", true}, {"-2", "It is -5 degrees.", true},
		{"-2.5", "It is -5 degrees.", false},
	} {
		if got := suits(c.number, c.question); got != c.want {
			t.Errorf("%s for %q: got %v", c.number, c.question, got)
		}
	}
}

func TestTheCalculatorIsOnlyForEnglishProseAboutNoDates(t *testing.T) {
	for _, c := range []struct {
		kind  answer.Type
		style search.Style
		lang  string
		want  bool
	}{
		{answer.Numbers, search.CoT, "", true}, {answer.Letters, search.CoT, "en", true},
		{answer.Numbers, search.PAL, "", false}, {answer.Numbers, search.CoT, "de", false}, {answer.Dates, search.CoT, "", false},
	} {
		reader, err := NewReader(answer.Kind{Type: c.kind}, c.style)
		if err != nil {
			t.Fatal(err)
		}
		if p := reader.WithoutPrompts(dataset.Question{Lang: c.lang}); (p.Correct != nil) != c.want || (p.Plausible != nil) != (c.kind == answer.Numbers) {
			t.Errorf("%+v got other checks", c)
		}
	}
}
