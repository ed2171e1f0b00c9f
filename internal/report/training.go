package report

import (
	"fmt"

	"github.com/stepbeam/stepbeam/internal/run/judging"
)

// enoughMixed is about how many questions with both kinds of chain pin an AUC down to ±0.1.
const enoughMixed = 40

// Training describes a verifier that has just been fitted.
func Training(t judging.Training) string {
	figure := func(auc *float64, interval *[2]float64) string {
		return fmt.Sprintf("%.2f (%.2f to %.2f)", *auc, interval[0], interval[1])
	}
	gain := fmt.Sprintf("%+.2f (%+.2f to %+.2f)", *t.WithinGain, t.WithinGainCI95[0], t.WithinGainCI95[1])
	var verdict string
	switch {
	case t.WithinGainCI95[0] > 0:
		verdict = "It ranks a question's chains better than P does, by " + gain + ". To see whether that wins votes, run report --curve on the same runs."
	case t.MixedQuestions < enoughMixed:
		verdict = "There were too few questions to tell whether it is better than P: the difference is " + gain + ". Train on a few hundred."
	default:
		verdict = "It is no better than P, as far as these questions show: the difference is " + gain + "."
	}
	return fmt.Sprintf("Verifier  %s, for %s; votes are weighted with β = %v\n", t.File, t.Model, t.Sharpness) +
		fmt.Sprintf("Trained   on %d questions, of which %d have both right and wrong chains\n", t.Questions, t.MixedQuestions) +
		fmt.Sprintf("AUC       %s within questions that were held out; P has %s\n\n", figure(t.WithinAUC.E, t.WithinCI95.E), figure(t.WithinAUC.P, t.WithinCI95.P)) +
		wrapped(verdict)
}
