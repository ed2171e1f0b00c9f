package run

import (
	"strconv"

	"github.com/stepbeam/stepbeam/internal/run/stats"
)

// An Estimate is an accuracy with its 95% interval. Both are nil if nothing is graded.
type Estimate struct {
	Accuracy *float64    `json:"accuracy"`
	CI95     *[2]float64 `json:"ci95"`
}

// Origin is the same for a question's repeats, and for its translations in parallel files.
func (r Result) Origin() string {
	if r.Lang != "" && r.Record > 0 {
		return "record " + strconv.Itoa(r.Record)
	}
	return "id " + r.ID
}

// estimate returns the weighted share of the graded results that are correct.
// Those of one origin are not counted as independent.
func estimate(results []Result, weightOf func(Result) float64) Estimate {
	var clusters []stats.Cluster
	index := map[string]int{}
	for _, r := range results {
		if r.Correct == nil {
			continue
		}
		i, seen := index[r.Origin()]
		if !seen {
			i, index[r.Origin()], clusters = len(clusters), len(clusters), append(clusters, stats.Cluster{})
		}
		clusters[i].Add(weightOf(r), *r.Correct)
	}
	if len(clusters) == 0 {
		return Estimate{}
	}
	p, interval := stats.Proportion(clusters)
	return Estimate{&p, &interval}
}
