package run

import (
	"fmt"
	"strconv"

	"github.com/stepbeam/stepbeam/internal/run/stats"
	"github.com/stepbeam/stepbeam/search"
)

// Statuses lists every status, in the order in which to show them.
var Statuses = []search.Status{search.Answered, search.NoAnswer, search.CutOff, search.ProgramError, search.TooLong}

// A Summary is a run's accuracy and cost. Every status stays in the denominator.
type Summary struct {
	Task    string        `json:"task"`
	Method  search.Method `json:"method"`
	Repeats int           `json:"repeats"`
	Shard   Shard         `json:"shard,omitzero"`
	Counts
	Statuses map[search.Status]int `json:"statuses"`
	ByLanguage
	Categories []CategorySummary `json:"categories,omitempty"`
	Cost       search.Cost       `json:"cost"`
	OldCosts   int               `json:"old_costs,omitzero"` // results that were stored with no charge
	Warnings   []string          `json:"warnings"`
}

// Counts are those of some results. Each repeat of a question counts.
type Counts struct {
	Questions int `json:"questions"`
	Graded    int `json:"graded"` // the questions that have a gold
	Correct   int `json:"correct"`
	Estimate
	Adherence Adherence `json:"adherence,omitzero"`
}

func count(results []Result) Counts {
	c := Counts{Estimate: estimate(results, func(Result) float64 { return 1 })}
	for _, result := range results {
		c.Add(result)
	}
	return c
}

// Add counts one more result. It leaves the estimate as it is.
func (c *Counts) Add(result Result) {
	if c.Questions++; result.Correct != nil {
		if c.Graded++; *result.Correct {
			c.Correct++
		}
	}
	c.Adherence.add(result.Adherence)
}

// SummaryOf sums up results from any runs. It names no task or method, and its seconds hold only for the results of one run.
func SummaryOf(results []Result) Summary { return (&Run{Results: results}).Summary() }

// Summary sums up the results so far.
func (r *Run) Summary() Summary {
	s := Summary{
		Task: r.manifest.Task, Method: r.manifest.Method, Repeats: max(1, r.manifest.Repeats), Shard: r.manifest.Shard,
		Counts: count(r.Results), ByLanguage: byLanguage(r.Results), Categories: byCategory(r.Results), Statuses: map[search.Status]int{},
	}
	for _, status := range Statuses {
		s.Statuses[status] = 0
	}
	var health Health
	var clock Result
	var tooLong string
	for _, result := range r.Results {
		if result.RunSeconds >= clock.RunSeconds {
			clock = result
		}
		if result.Status == search.TooLong {
			tooLong = result.Error
		}
		s.Statuses[result.Status]++
		if result.hasOldCost() {
			s.OldCosts++
		}
		s.Cost.Add(result.ChargedCost())
		health.add(result.Health)
	}
	s.Cost.Seconds, s.Cost.LoadSeconds = clock.RunSeconds, clock.RunLoadSeconds
	s.Warnings = append(health.Warnings(), r.manifest.determinismWarnings()...)
	if s.OldCosts > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%d of %d results have a cost of the old kind: the rows computed, which depend on "+
			"what else was in flight, and are far too few with --repeats; run them again to compare costs", s.OldCosts, s.Questions))
	}
	if tooLong != "" {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%d of %d questions did not fit and count as wrong; for one, %s",
			s.Statuses[search.TooLong], s.Questions, tooLong))
	}
	return s
}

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
