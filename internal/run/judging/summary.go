package judging

import (
	"cmp"
	"maps"
	"math"
	"slices"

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
	Questions int `json:"questions"` // repeats and translations count once
	Chains    int `json:"chains"`
	Right     int `json:"right"`
	NoAnswer  int `json:"no_answer"` // among the wrong ones
	CutOff    int `json:"cut_off"`   // left out

	JudgeWeight *float64             `json:"judge_weight"` // that of E; nil where the chains were checked and not judged
	AUC         ByScore[*float64]    `json:"auc"`
	AUCCI95     ByScore[*[2]float64] `json:"auc_ci95"`
	Gain        *float64             `json:"gain"` // E's AUC less P's
	GainCI95    *[2]float64          `json:"gain_ci95"`

	// A search only ever compares chains for one question. These need both kinds of them.
	MixedQuestions int               `json:"mixed_questions"`
	WithinAUC      ByScore[*float64] `json:"auc_within_questions"`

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
	all, scores := pool{}, scorers(*cmp.Or(judgeWeight, new(0.0)))
	s := Summary{JudgeWeight: judgeWeight}
	for _, q := range questions {
		all.add(q)
		s.CutOff += q.CutOff
	}
	s.Questions, s.Chains, s.LabelMass = len(all.origins), len(all.chains), all.labelMass()
	s.Warnings = []string{}
	if mean := s.LabelMass; mean != nil {
		s.Warnings = run.Health{Verdicts: 1, LabelMass: mean.A + mean.B}.Warnings()
	}
	for _, c := range all.chains {
		if c.Right {
			s.Right++
		} else if c.Answer == "" {
			s.NoAnswer++
		}
	}
	s.Calibration = byScore(scores, func(score scorer) *Calibration { return calibrate(all.scored(score)) })
	if s.Right == 0 || s.Right == s.Chains {
		return s
	}
	s.AUC = byScore(scores, func(score scorer) *float64 { return new(all.auc(score).Area) })
	s.AUCCI95 = byScore(scores, func(score scorer) *[2]float64 { return new(all.auc(score).CI95()) })
	gain, interval := all.auc(scores.E).GainOver(all.auc(scores.P))
	if s.Gain, s.GainCI95 = &gain, &interval; judgeWeight != nil {
		s.SuggestedWeight = new(all.bestWeight())
	}
	s.WithinAUC = byScore(scores, func(score scorer) (mean *float64) {
		mean, s.MixedQuestions = withinQuestions(questions, score)
		return mean
	})
	return s
}

type scorer func(Chain) float64

func scorers(judgeWeight float64) ByScore[scorer] {
	return ByScore[scorer]{
		func(c Chain) float64 { return c.Scores(judgeWeight).P },
		func(c Chain) float64 { return c.Scores(judgeWeight).C },
		func(c Chain) float64 { return c.Scores(judgeWeight).E },
	}
}

func byScore[T any](scores ByScore[scorer], figure func(scorer) T) ByScore[T] {
	return ByScore[T]{figure(scores.P), figure(scores.C), figure(scores.E)}
}

// withinQuestions returns the mean AUC of the n questions that have one of their own. Repeats
// are one question, and translations are not, since no search compares their chains.
func withinQuestions(questions []Question, score scorer) (mean *float64, n int) {
	pools := map[string]*pool{}
	for _, q := range questions {
		pools[q.ID] = cmp.Or(pools[q.ID], new(pool))
		pools[q.ID].add(q)
	}
	var sum float64
	for _, id := range slices.Sorted(maps.Keys(pools)) {
		if auc, ok := stats.AUCOf(pools[id].scored(score)); ok {
			sum, n = sum+auc.Area, n+1
		}
	}
	if n == 0 {
		return nil, 0
	}
	return new(sum / float64(n)), n
}

// A pool is chains, each with the number of its question.
type pool struct {
	chains    []Chain
	questions []int
	origins   map[string]int
}

func (p *pool) add(q Question) {
	if p.origins == nil {
		p.origins = map[string]int{}
	}
	for _, c := range q.Chains {
		if _, seen := p.origins[q.Origin()]; !seen {
			p.origins[q.Origin()] = len(p.origins)
		}
		p.chains, p.questions = append(p.chains, c), append(p.questions, p.origins[q.Origin()])
	}
}

func (p pool) scored(score scorer) []stats.Scored {
	scored := make([]stats.Scored, len(p.chains))
	for i, c := range p.chains {
		scored[i] = stats.Scored{Question: p.questions[i], Right: c.Right, Score: score(c)}
	}
	return scored
}

// auc needs both right and wrong chains.
func (p pool) auc(score scorer) stats.AUC {
	auc, _ := stats.AUCOf(p.scored(score))
	return auc
}

// bestWeight returns the tenth with the highest AUC, and of equals the lowest.
func (p pool) bestWeight() (best float64) {
	highest := math.Inf(-1)
	for tenths := range 11 {
		if area := p.auc(scorers(float64(tenths) / 10).E).Area; area > highest+1e-9 {
			best, highest = float64(tenths)/10, area
		}
	}
	return best
}

func (p pool) labelMass() *LabelMass {
	var a, b, steps float64
	for _, c := range p.chains {
		for _, step := range c.Steps {
			if step.C != nil && step.B != nil { // a scorer without labels gives no B
				a, b, steps = a+*step.C, b+*step.B, steps+1
			}
		}
	}
	if steps == 0 {
		return nil
	}
	return &LabelMass{a / steps, b / steps}
}
