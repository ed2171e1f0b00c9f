package sweep

import (
	"cmp"
	"slices"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// maxScale bounds how far a timing is scaled. Time grows more slowly than width, since wider batches are cheaper by the row.
const maxScale = 2

// timings are measured costs, from which those of similar experiments are scaled.
type timings map[kind][]timing

type timing struct {
	fingerprint string
	width       float64
	cost        cost
}

// A kind is what two experiments must share for the cost of one to say much about the other's.
type kind struct {
	model, judge, server, task, data, experts string
	style                                     search.Style
	method                                    search.Method
	maxTokens                                 int
	noReuse, thinking, deterministic          bool
}

func kindOf(e run.Experiment) kind {
	return kind{
		e.ModelSHA256, e.JudgeModelSHA256, e.ServerModel, e.Task, e.DataSHA256, e.Experts,
		e.Style, e.Method, e.MaxTokens, e.NoReuse, e.Thinking, e.Deterministic,
	}
}

// width is the number of chains that an experiment grows for a question.
func width(e run.Experiment) float64 {
	switch {
	case e.Method.Guided():
		return float64(e.Beams * max(2, e.Rollouts) * e.Searches) // a search doubles a single rollout
	case e.Method.Traits().Pool || e.Method.Uses("samples") && e.FullVote:
		return float64(e.Samples)
	}
	return 1
}

func (t timings) add(e run.Experiment, s run.Summary) {
	t[kindOf(e)] = append(t[kindOf(e)], timing{e.Fingerprint(), width(e), costOf(s)})
}

// costOf returns an experiment's own timing, or else scales the nearest in width, if that is near enough.
func (t timings) costOf(e run.Experiment) (_ cost, known bool) {
	alike, fingerprint := t[kindOf(e)], e.Fingerprint()
	if len(alike) == 0 {
		return cost{}, false
	}
	if i := slices.IndexFunc(alike, func(own timing) bool { return own.fingerprint == fingerprint }); i >= 0 {
		return alike[i].cost, true
	}
	scale := func(other timing) float64 { return max(width(e)/other.width, other.width/width(e)) }
	nearest := slices.MinFunc(alike, func(a, b timing) int { return cmp.Compare(scale(a), scale(b)) })
	return nearest.cost.scaled(width(e), nearest.width), scale(nearest) <= maxScale
}
