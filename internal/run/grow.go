package run

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

// outgrownFile holds results that were reached with fewer samples than the run now has, until each has been extended.
const outgrownFile = "outgrown.jsonl"

// shrunkTo returns the experiment, less whatever it has only more of than a smaller one.
func (e Experiment) shrunkTo(was Experiment, questions []dataset.Question) Experiment {
	translated := slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Translation != "" }) // which no result records
	if questions != nil && e.Questions/max(1, e.Repeats) >= was.Questions/max(1, was.Repeats) && max(1, e.Repeats) >= was.Repeats {
		if e.Limit, e.Subset, e.Questions, e.Repeats = was.Limit, was.Subset, was.Questions, was.Repeats; !translated {
			e.DataSHA256 = was.DataSHA256
		}
	}
	if questions != nil && e.Method.Traits().Grows {
		e.Samples = min(e.Samples, was.Samples)
	}
	return e
}

// among returns results as they are in a run of these questions, and refuses one that answers none of them.
func among(results []Result, questions []dataset.Question) ([]Result, error) {
	asked := map[key]dataset.Question{}
	for _, q := range questions {
		asked[key{q.ID, max(1, q.Repeat)}] = q
	}
	results = slices.Clone(results)
	for i, r := range results {
		q, found := asked[key{r.ID, max(1, r.Repeat)}]
		switch {
		case !found || q.Number != r.Record || q.Text != r.Question || !slices.Equal(q.Options, r.Options):
			return nil, fmt.Errorf("its question %s has changed, moved or is no longer chosen, and a run can only gain questions", r.ID)
		case q.Gold != r.Gold || q.Type != r.Type:
			return nil, fmt.Errorf("the gold of its question %s has changed, which stepbeam regrade applies", r.ID)
		}
		results[i].Repeat, results[i].Category = q.Repeat, q.Category
	}
	return results, nil
}

// grow makes the run one of a larger experiment, whose questions its results are among. The manifest is
// written last, so that the same command completes a growth that was interrupted.
func (d *Dir) grow(now Experiment) error {
	if now.Samples > d.manifest.Samples {
		d.outgrown, d.Results = append(d.outgrown, d.Results...), []Result{}
		// They describe chains that may no longer be the chosen ones.
		if err := os.Remove(d.file(roscoeFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if d.outgrown = slices.SortedFunc(maps.Values(byKey(d.outgrown)), InDataOrder); len(d.outgrown) > 0 {
		if err := replaceLines(d.file(outgrownFile), d.outgrown); err != nil {
			return err
		}
	}
	err := replaceLines(d.file(resultsFile), d.Results)
	if err == nil {
		d.Results, d.intact, err = readResults(d.file(resultsFile))
	}
	if err != nil {
		return err
	}
	d.manifest.Experiment = now
	return d.begin(d.manifest.Environments)
}

// byKey keeps the last result of each.
func byKey(results []Result) map[key]Result {
	keyed := map[key]Result{}
	for _, r := range results {
		keyed[r.key()] = r
	}
	return keyed
}

// recordingOf returns what an outgrown result's vote has drawn. Without its trace, the question starts afresh and has cost nothing.
func (d *Dir) recordingOf(outgrown Result) (search.Recording, search.Cost) {
	t, err := d.Trace(outgrown)
	if err != nil {
		return search.Recording{}, search.Cost{}
	}
	for _, round := range t.Rounds {
		d.FillStates(outgrown, round.Candidates)
	}
	return search.Recording{Rounds: t.Rounds, Chains: t.Chains}, outgrown.ChargedCost()
}

// dropOutgrown deletes the outgrown results once all have been extended.
func (d *Dir) dropOutgrown() error {
	extended := byKey(d.Results)
	if len(d.outgrown) == 0 || slices.ContainsFunc(d.outgrown, func(r Result) bool { return extended[r.key()].ID == "" }) {
		return nil
	}
	d.outgrown = nil
	return os.Remove(d.file(outgrownFile))
}
