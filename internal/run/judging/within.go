package judging

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/stats"
)

// Within says how well scores rank the chains of one question, which is all that a search or a vote ever compares.
// The figures are nil unless some questions have both right and wrong chains.
type Within struct {
	MixedQuestions int                  `json:"mixed_questions"`
	WithinAUC      ByScore[*float64]    `json:"auc_within_questions"` // the mean over those questions
	WithinCI95     ByScore[*[2]float64] `json:"auc_within_ci95"`
	WithinGain     *float64             `json:"gain_within"` // E's less P's
	WithinGainCI95 *[2]float64          `json:"gain_within_ci95"`
}

// WithinQuestions takes repeats for one question, and translations for several, since no search compares their chains.
func WithinQuestions(questions []Question, judgeWeight float64) (w Within) {
	repeats := map[string][]Question{}
	for _, q := range questions {
		key := q.ID + "\x00" + q.Question // several runs' ids may meet
		repeats[key] = append(repeats[key], q)
	}
	var aucs ByScore[[]float64]
	var gains []float64
	for _, key := range slices.Sorted(maps.Keys(repeats)) {
		own := scored(repeats[key], judgeWeight)
		if _, mixed := stats.AUCOf(own.P); mixed {
			area := each(own, func(chains []stats.Scored) float64 { return aucOf(chains).Area })
			aucs.P, aucs.C, aucs.E = append(aucs.P, area.P), append(aucs.C, area.C), append(aucs.E, area.E)
			gains = append(gains, area.E-area.P)
		}
	}
	if w.MixedQuestions = len(gains); w.MixedQuestions == 0 {
		return w
	}
	w.WithinAUC = each(aucs, func(areas []float64) *float64 { return new(stat.Mean(areas, nil)) })
	w.WithinCI95 = each(aucs, func(areas []float64) *[2]float64 { return new(stats.MeanCI95(areas)) })
	gain := stats.Paired(gains)
	w.WithinGain, w.WithinGainCI95 = &gain.Mean, &gain.CI95
	return w
}

// Training is what a verifier's own questions show of it. Each was scored by heads that did not see it.
type Training struct {
	File      string  `json:"file"`
	Model     string  `json:"model"`
	Questions int     `json:"questions"`
	Sharpness float64 `json:"sharpness"`
	Within
}

// ScoresOf returns the scores that some questions' chains have been given.
func ScoresOf(scorer, hash string, questions []Question) run.Scores {
	scores := run.Scores{Scorer: scorer, SHA256: hash, Results: map[string]run.ResultScores{}}
	for _, q := range questions {
		own := run.ResultScores{Chains: map[int]run.ChainScore{}, Cost: q.ratingCost}
		for _, c := range q.Chains {
			own.Chains[c.ID] = run.ScoreOf(c.Chain)
		}
		for _, c := range q.tooLong {
			c.Score = 0 // as near as a score comes to the vote that it would lose
			own.Chains[c.ID] = run.ScoreOf(c)
		}
		scores.Results[q.Trace] = own
	}
	return scores
}
