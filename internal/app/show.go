package app

import (
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
)

// Show gives a question's chains in each of its repeats, or with no id the run's wrong results.
func Show(path, id string) (out Output, _ error) {
	runs, err := run.Find(path)
	if err != nil {
		return nil, err
	} else if len(runs) > 1 {
		return nil, badinput.Errorf("%s holds %d runs; name one, such as %s", path, len(runs), runs[0].Path())
	}
	r := runs[0]
	results := slices.SortedFunc(slices.Values(r.Results), run.InDataOrder)
	if id == "" {
		wrong := slices.DeleteFunc(append([]run.Result{}, results...), func(result run.Result) bool { return result.Correct == nil || *result.Correct })
		return show(map[string]any{"wrong": wrong}, report.WrongAnswers(wrong, r.Summary().Graded)), nil
	}
	for _, result := range slices.DeleteFunc(results, func(result run.Result) bool { return result.ID != id }) {
		trace, err := r.Trace(result)
		if err != nil {
			return out, err
		}
		shown := struct {
			run.Result
			Chains []report.ShownChain `json:"chains"`
		}{result, []report.ShownChain{}}
		for _, c := range trace.Chains {
			chain := report.ShownChain{Chain: c, Chosen: c.ID == trace.Chosen}
			if result.Gold != "" {
				chain.Correct = new(r.IsGold(result, trace, c.Answer))
			}
			shown.Chains = append(shown.Chains, chain)
		}
		out = append(out, show(shown, report.Question(result, shown.Chains))...)
	}
	if out == nil {
		return nil, badinput.Errorf("%s has no result with the id %.40q; without an id, show lists those of the wrong answers", r.Path(), id)
	}
	return out, nil
}
