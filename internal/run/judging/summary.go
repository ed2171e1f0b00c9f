package judging

import (
	"cmp"
	"math"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/stats"
	"github.com/stepbeam/stepbeam/search"
)

// ByScore holds a figure for each of a chain's scores.
type ByScore[T any] struct {
	P T `json:"p"`
	C T `json:"c"`
	E T `json:"e"`
}

// A Summary is what the verdicts on some chains show. A figure is nil where it needs chains of a kind that there is none of.
type Summary struct {
	Scorer    string `json:"scorer"`
	Questions int    `json:"questions"` // repeats and translations count once
	Chains    int    `json:"chains"`
	Right     int    `json:"right"`
	NoAnswer  int    `json:"no_answer"` // among the wrong ones; no other figure counts them, since any scorer could see them
	CutOff    int    `json:"cut_off"`   // left out

	JudgeWeight *float64             `json:"judge_weight"` // that of E; nil where the chains were checked and not judged
	AUC         ByScore[*float64]    `json:"auc"`
	AUCCI95     ByScore[*[2]float64] `json:"auc_ci95"`
	Gain        *float64             `json:"gain"` // E's AUC less P's
	GainCI95    *[2]float64          `json:"gain_ci95"`

	Within

	Calibration     ByScore[*Calibration] `json:"calibration"`
	LabelMass       *LabelMass            `json:"label_mass"`
	SuggestedWeight *float64              `json:"suggested_judge_weight"`
	Cost            search.Cost           `json:"cost"` // of the verdicts
	Warnings        []string              `json:"warnings"`
}

// LabelMass is the judge's mean probability of each verdict, over the chains' steps.
type LabelMass struct {
	A float64 `json:"a"`
	B float64 `json:"b"`
}

// Summarize needs questions that were assessed or, with a nil judge's weight, checked.
func Summarize(questions []Question, judgeWeight *float64) Summary {
	s := Summary{JudgeWeight: judgeWeight, LabelMass: labelMass(questions), Warnings: []string{}}
	if mean := s.LabelMass; mean != nil {
		s.Warnings = run.Health{Verdicts: 1, LabelMass: mean.A + mean.B}.Warnings()
	}
	origins := map[string]bool{}
	for _, q := range questions {
		s.Chains, s.CutOff = s.Chains+len(q.Chains), s.CutOff+q.CutOff
		for _, c := range q.Chains {
			if origins[q.Origin()] = true; c.Right {
				s.Right++
			} else if c.Answer == "" {
				s.NoAnswer++
			}
		}
	}
	weight := *cmp.Or(judgeWeight, new(0.0))
	all := scored(questions, weight)
	s.Questions, s.Calibration = len(origins), each(all, calibrate)
	if s.Right == 0 || s.Right == s.Chains-s.NoAnswer {
		return s
	}
	aucs := each(all, aucOf)
	s.AUC = each(aucs, func(auc stats.AUC) *float64 { return &auc.Area })
	s.AUCCI95 = each(aucs, func(auc stats.AUC) *[2]float64 { return new(auc.CI95()) })
	gain, interval := aucs.E.GainOver(aucs.P)
	if s.Gain, s.GainCI95 = &gain, &interval; judgeWeight != nil {
		s.SuggestedWeight = new(bestWeight(questions))
	}
	s.Within = WithinQuestions(questions, weight)
	return s
}

func each[T, U any](of ByScore[T], figure func(T) U) ByScore[U] {
	return ByScore[U]{figure(of.P), figure(of.C), figure(of.E)}
}

// scored returns the questions' chains that have an answer, under each score. Those of one origin have one number.
func scored(questions []Question, judgeWeight float64) (all ByScore[[]stats.Scored]) {
	numbers := map[string]int{}
	for _, q := range questions {
		for _, c := range q.Chains {
			if c.Answer == "" {
				continue
			} else if _, seen := numbers[q.Origin()]; !seen {
				numbers[q.Origin()] = len(numbers)
			}
			one := each(c.Scores(judgeWeight), func(score float64) stats.Scored {
				return stats.Scored{Question: numbers[q.Origin()], Right: c.Right, Score: score}
			})
			all.P, all.C, all.E = append(all.P, one.P), append(all.C, one.C), append(all.E, one.E)
		}
	}
	return all
}

// aucOf needs both right and wrong chains.
func aucOf(chains []stats.Scored) stats.AUC {
	auc, _ := stats.AUCOf(chains)
	return auc
}

// bestWeight returns the tenth with the highest AUC, and of equals the lowest.
func bestWeight(questions []Question) (best float64) {
	highest := math.Inf(-1)
	for tenths := range 11 {
		if area := aucOf(scored(questions, float64(tenths)/10).E).Area; area > highest+1e-9 {
			best, highest = float64(tenths)/10, area
		}
	}
	return best
}

func labelMass(questions []Question) *LabelMass {
	var a, b, steps float64
	for _, q := range questions {
		for _, c := range q.Chains {
			for _, step := range c.Steps {
				if step.C != nil && step.B != nil { // a scorer without labels gives no B
					a, b, steps = a+*step.C, b+*step.B, steps+1
				}
			}
		}
	}
	if steps == 0 {
		return nil
	}
	return &LabelMass{a / steps, b / steps}
}

const bins = 5

// A Calibration says how near a score is to the share of right chains among those that have it.
type Calibration struct {
	Error float64   `json:"error"` // the mean distance between the two, over the chains' bins
	Bins  [bins]Bin `json:"bins"`  // of one width, from 0 to 1
}

// A Bin holds the chains with scores from its own lower bound up to the next bin's.
type Bin struct {
	Chains    int      `json:"chains"`
	Right     int      `json:"right"`
	MeanScore *float64 `json:"mean_score"`
}

func calibrate(chains []stats.Scored) *Calibration {
	if len(chains) == 0 {
		return nil
	}
	var c Calibration
	var sums [bins]float64
	for _, chain := range chains {
		i := max(0, min(bins-1, int(chain.Score*bins)))
		sums[i] += chain.Score
		if c.Bins[i].Chains++; chain.Right {
			c.Bins[i].Right++
		}
	}
	for i, bin := range c.Bins {
		if bin.Chains > 0 {
			c.Bins[i].MeanScore = new(sums[i] / float64(bin.Chains))
			c.Error += math.Abs(sums[i]-float64(bin.Right)) / float64(len(chains))
		}
	}
	return &c
}
