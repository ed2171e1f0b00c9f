package judging

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

func TestCheckScoresChainsWithNoJudge(t *testing.T) {
	of := run.Experiment{Answer: answer.Kind{Type: answer.Numbers}, Style: search.CoT}
	written := func(right bool, text string, p, certainty float64) Chain {
		c := chain(right, p, 0.5)
		c.Steps[0].Text, c.Steps[0].Certainty = text, certainty
		return c
	}
	questions := []Question{question("a", written(true, "2 * 3 = 6\n", 0.5, 1), written(false, "2 * 3 = 7\n", 0.9, 1), written(false, "2 + 3 = 5\n", 0.9, 0.1))}
	s, err := Check(t.Context(), search.Trust{}, of, questions)
	if err != nil {
		t.Fatal(err)
	}
	if *s.AUC.P != 0 || *s.AUC.C != 0.75 || *s.AUC.E != 1 || s.LabelMass != nil || s.SuggestedWeight != nil {
		t.Errorf("got %+v", s)
	}
	if _, err := Check(t.Context(), search.Trust{}, of, []Question{question("b", written(true, "6\n", 1, 0))}); err == nil || !strings.Contains(err.Error(), "certainty") {
		t.Errorf("got %v", err)
	}
}
