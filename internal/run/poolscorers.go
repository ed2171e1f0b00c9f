package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/search"
)

// derivedMargins are those at which a stored scorer's weighted vote is replayed.
var derivedMargins = []float64{0.5, 1, 1.5, 3}

// A poolScorer rates a pool's chains with no model, and gathers what is replayed with it.
type poolScorer struct {
	Picks
	// rate scores a question's samples in place, and returns what it cost to rate them all.
	rate  func(v *revote, samples []search.Chain) (search.Cost, error)
	runs  []*Run // derived
	unfit error  // why it cannot rate the whole pool
}

// poolScorers returns P, trust and the stored ones, and says which files of scores are left out.
func (r *Run) poolScorers(orders ordering) (scorers []*poolScorer, omissions []string) {
	add := func(name, hash string, rate func(*revote, []search.Chain) (search.Cost, error)) *poolScorer {
		scorers = append(scorers, &poolScorer{Picks: Picks{Scorer: name, SHA256: hash, Sums: make([]PickSums, r.manifest.Samples)}, rate: rate})
		return scorers[len(scorers)-1]
	}
	add("p", "", func(*revote, []search.Chain) (search.Cost, error) { return search.Cost{}, nil })
	trust := add("trust", "", rateByTrust)
	if r.manifest.Method.CrossLingual() {
		trust.unfit = errors.New("it is for chains in their question's language")
	}
	stored, err := r.ReadScores()
	if err != nil {
		for fault := range strings.SplitSeq(err.Error(), "\n") {
			omissions = append(omissions, "a scorer: "+fault)
		}
	}
	for _, scores := range stored {
		s := trust // whose stored scores say nothing new
		if scores.Scorer != trust.Scorer {
			s = add(scores.Scorer, scores.SHA256, scores.rate)
		}
		s.runs = r.deriveFor(scores, orders)
	}
	return scorers, omissions
}

// deriveFor returns the runs of the methods that pick by a scorer, with no results yet.
func (r *Run) deriveFor(scores Scores, orders ordering) []*Run {
	by := func(method search.Method) Experiment {
		e := r.manifest.Experiment
		e.Method, e.Scorer, e.ScorerSHA256 = method, scores.Scorer, scores.SHA256
		e.Settings = e.WithPreferences()
		return e
	}
	runs := []*Run{r.derive(by(search.BestOfN), orders), r.derive(by(search.WeightedVote), orders)}
	for _, margin := range derivedMargins {
		e := by(search.WeightedVote)
		e.FullVote, e.Margin = false, margin
		runs = append(runs, r.derive(e, orders))
	}
	return runs
}

// awaitsScore reports whether a chain is one that judge and train rate.
func awaitsScore(c search.Chain) bool { return c.Finished && len(c.Steps) > 0 }

func rateByTrust(v *revote, samples []search.Chain) (search.Cost, error) {
	for i, c := range samples {
		if awaitsScore(c) && !slices.ContainsFunc(c.Steps, func(step search.Step) bool { return step.Certainty > 0 }) {
			return search.Cost{}, fmt.Errorf("the chains of question %s do not record their certainty", v.full.ID)
		}
		samples[i].Score = v.problem.Trust(c)
	}
	return search.Cost{}, nil
}

// rate leaves a question that has no gold with its P, since judge and train pass over it.
func (s Scores) rate(v *revote, samples []search.Chain) (search.Cost, error) {
	rated := s.Results[v.full.Trace]
	for i, c := range samples {
		if given, ok := rated.Chains[c.ID]; ok && given.Of != "" && given.Of != textDigest(c) {
			return search.Cost{}, fmt.Errorf("it rated other chains than question %s now has; run judge or train again", v.full.ID)
		} else if ok {
			samples[i].Score, samples[i].Weight = given.Score, given.Weight
		} else if awaitsScore(c) && v.full.Gold != "" {
			return search.Cost{}, fmt.Errorf("it has not rated every chain of question %s; run judge or train on the whole pool", v.full.ID)
		}
	}
	return rated.Cost, nil
}

// replayScorers adds one question to the picks and the runs of each scorer that is still fit.
func replayScorers(ctx context.Context, scorers []*poolScorer, v *revote, pool []search.Chain, orders [][]int) error {
	picker, err := newPicker(ctx, v, pool, orders)
	if err != nil {
		return err
	}
	for _, s := range scorers {
		var ratingAll search.Cost
		rated := slices.Clone(pool)
		if s.unfit == nil {
			ratingAll, s.unfit = s.rate(v, rated)
		}
		if s.unfit != nil {
			continue
		} else if v.full.Gold != "" {
			picker.addTo(&s.Picks, rated, ratingAll)
		}
		if err := v.addTo(ctx, s.runs, rated, orders, ratingAll); err != nil {
			return err
		}
	}
	return nil
}
