package compare

import (
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// An Axis is a measure of cost.
type Axis string

// The axes.
const (
	PaperTokens    Axis = "paper"    // generated and judged
	ComputedTokens Axis = "computed" // the rows charged: those that a question would need alone
	Seconds        Axis = "seconds"
)

// Axes lists every axis, in the order in which to show them.
var Axes = []Axis{PaperTokens, ComputedTokens, Seconds}

// Unit names what the axis counts.
func (a Axis) Unit() string {
	return map[Axis]string{PaperTokens: "paper's tokens", ComputedTokens: "computed tokens", Seconds: "seconds"}[a]
}

// A Cost is that of one attempt at a question, on average. What a run did not record is nil.
type Cost struct {
	PaperTokens    *float64 `json:"paper_tokens"`
	ComputedTokens *float64 `json:"computed_tokens"`
	Seconds        *float64 `json:"seconds"`
}

// On returns the cost on an axis, or 0 if it is unknown.
func (c Cost) On(axis Axis) float64 {
	if known := map[Axis]*float64{PaperTokens: c.PaperTokens, ComputedTokens: c.ComputedTokens, Seconds: c.Seconds}[axis]; known != nil {
		return *known
	}
	return 0
}

// Of measures a cost, less what is paid once for many questions.
func (a Axis) Of(c search.Cost) float64 {
	switch a {
	case PaperTokens:
		return float64(c.GeneratedTokens + c.JudgeTokens)
	case ComputedTokens:
		return float64(c.ChargedTokens)
	default:
		return c.Seconds - c.PreambleSeconds - c.LoadSeconds
	}
}

// costOf averages each axis over the runs that recorded it.
func costOf(runs []*run.Run) Cost {
	spent, attempts := map[Axis]float64{}, map[Axis]float64{}
	for _, r := range runs {
		cost := r.Summary().Cost
		for _, axis := range Axes {
			if axis.Of(cost) > 0 {
				spent[axis] += axis.Of(cost)
				attempts[axis] += float64(len(r.Results))
			}
		}
	}
	mean := func(axis Axis) *float64 {
		if attempts[axis] == 0 {
			return nil
		}
		return new(spent[axis] / attempts[axis])
	}
	return Cost{mean(PaperTokens), mean(ComputedTokens), mean(Seconds)}
}

// costBeside is the arm's cost on the graded questions that it shares with another, or 0 if it is unknown.
// Questions overlap in time, so each takes a part of the run's cost in proportion to its own.
func (a *Arm) costBeside(b *Arm, axis Axis) float64 {
	var spent, spentOnShared, shared float64
	for _, attempt := range a.Attempts {
		if spent += axis.Of(attempt.ChargedCost()); b.marks[attempt.Asked].graded > 0 {
			spentOnShared, shared = spentOnShared+axis.Of(attempt.ChargedCost()), shared+1
		}
	}
	if spent <= 0 || shared == 0 {
		return 0
	}
	return a.Cost.On(axis) * float64(len(a.Attempts)) * (spentOnShared / spent) / shared
}

func (a *Arm) hasSameModel(b *Arm) bool { return a.agrees(b, "model_sha256", "server_model") }
