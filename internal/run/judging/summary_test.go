package judging

import (
	"math"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

func chain(right bool, p, c float64) Chain {
	return Chain{Chain: search.Chain{Steps: []search.Step{{P: p, C: &c, B: new(0.9 - c)}}, Reading: search.Reading{Answer: "1"}, Finished: true}, Right: right}
}

func question(id string, chains ...Chain) Question {
	return Question{Result: run.Result{ID: id}, Chains: chains}
}

func TestASummaryWorkedOutByHand(t *testing.T) {
	mute := chain(false, 0.5, 0.1)
	mute.Answer = ""
	s := Summarize([]Question{
		question("a", chain(true, 0.5, 0.9), chain(false, 0.9, 0.3)),
		question("b", chain(true, 0.7, 0.5), mute),
		question("b", chain(false, 0.3, 0.7)), // a repeat
		{Result: run.Result{ID: "c"}, CutOff: 2},
	}, new(0.5))
	for name, c := range map[string][2]float64{
		"questions": {float64(s.Questions), 2}, "chains": {float64(s.Chains), 5}, "right": {float64(s.Right), 2},
		"no answer": {float64(s.NoAnswer), 1}, "cut off": {float64(s.CutOff), 2}, "mixed": {float64(s.MixedQuestions), 2},
		"AUC of P": {*s.AUC.P, 2.0 / 4}, "AUC of C": {*s.AUC.C, 3.0 / 4}, "AUC of E": {*s.AUC.E, 1}, "gain": {*s.Gain, 2.0 / 4},
		"P within": {*s.WithinAUC.P, 0.5}, "C within": {*s.WithinAUC.C, 0.5},
		"mass on A": {s.LabelMass.A, 0.5}, "mass on B": {s.LabelMass.B, 0.4},
		// Each C has a bin to itself.
		"calibration of C": {s.Calibration.C.Error, (0.1 + 0.3 + 0.5 + 0.7) / 4},
		// Both right chains pass the first wrong one from a weight of 0.35.
		"suggested weight": {*s.SuggestedWeight, 0.4},
	} {
		if math.Abs(c[0]-c[1]) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestChainsOfOneKindHaveNoAUC(t *testing.T) {
	s := Summarize([]Question{question("a", chain(false, 1, 0), chain(false, 0, 1))}, new(0.5))
	if s.AUC.E != nil || s.Gain != nil || s.SuggestedWeight != nil || s.Calibration.P.Bins[4].Chains != 1 || s.Calibration.E.Bins[0].Chains != 2 {
		t.Errorf("got %+v", s)
	}
}
