package sweep

import (
	"slices"
	"strconv"

	"github.com/stepbeam/stepbeam/internal/run"
)

const contextKey = "context"

// begunContexts are the experiments in a sweep's folder whose context was chosen from the memory
// that was free then. An experiment that names none takes theirs, or it would not find its run.
type begunContexts []run.Experiment

// contextsBegun leaves out those that the file names, since their runs belong to other experiments.
func contextsBegun(f *folder, points []point) (begun begunContexts) {
	named := map[int]bool{}
	for _, at := range points {
		if context, err := strconv.ParseInt(at.flags.Value(contextKey), 0, 0); err == nil {
			named[int(context)] = true
		}
	}
	for _, r := range f.runs {
		if r.experiment.ServerModel == "" && !named[r.experiment.Context] {
			begun = append(begun, r.experiment)
		}
	}
	return begun
}

// of returns the context of the experiment's own run, or else that of a run with the same needs,
// as its pilots and the experiments beside it are. With neither, it is the one that is chosen now.
func (b begunContexts) of(chosen run.Experiment) int {
	own := func(e run.Experiment) bool {
		e.Context = chosen.Context
		return e.Fingerprint() == chosen.Fingerprint()
	}
	alike := func(e run.Experiment) bool {
		return sameModels(e, chosen) && e.MaxTokens == chosen.MaxTokens && e.Thinking == chosen.Thinking
	}
	candidates := slices.DeleteFunc(slices.Clone(b), func(e run.Experiment) bool { return !alike(e) })
	if slices.ContainsFunc(candidates, own) {
		candidates = slices.DeleteFunc(candidates, func(e run.Experiment) bool { return !own(e) })
	}
	if len(candidates) == 0 || slices.ContainsFunc(candidates, func(e run.Experiment) bool { return e.Context == chosen.Context }) {
		return chosen.Context
	}
	return candidates[0].Context
}

func sameModels(a, b run.Experiment) bool {
	return a.ModelSHA256 == b.ModelSHA256 && a.JudgeModelSHA256 == b.JudgeModelSHA256 && a.QuantizedKV == b.QuantizedKV
}
