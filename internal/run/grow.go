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

// resizedTo returns the experiment at the size of the stored one, in each respect in which a run may change its size.
func (d *Dir) resizedTo(e Experiment, questions []dataset.Question) Experiment {
	was := d.manifest.Experiment
	if questions == nil {
		return e
	}
	e.Limit, e.Subset, e.Questions, e.Repeats = was.Limit, was.Subset, was.Questions, was.Repeats
	if !slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Translation != "" }) { // which no result records
		e.DataSHA256 = was.DataSHA256
	}
	// A growth in samples can be taken back for as long as that drops no chain.
	drops := slices.ContainsFunc(slices.Concat(d.outgrown, d.Results), func(r Result) bool { return r.Health.Chains > e.Samples })
	if e.Method.Traits().Grows && (e.Samples > was.Samples || len(d.outgrown) > 0 && !drops) {
		e.Samples = was.Samples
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
		case !found:
			return nil, fmt.Errorf("its question %s is no longer among those chosen by --data, --limit, --subset and --repeats, and a run can only gain questions", r.ID)
		case q.Number != r.Record || q.Text != r.Question || !slices.Equal(q.Options, r.Options):
			return nil, fmt.Errorf("its question %s has changed or moved in --data, and a run can only gain questions at its end", r.ID)
		case q.Gold != r.Gold || q.Type != r.Type || q.Unit != r.Unit && r.Unit != "": // format 1 may have no units
			return nil, fmt.Errorf("the gold or the type of its question %s has changed, which stepbeam regrade applies", r.ID)
		}
		results[i].Repeat, results[i].Category = q.Repeat, q.Category
	}
	return results, nil
}

// resize makes the run, in memory, one of another size. It refuses one that would lose a result.
func (d *Dir) resize(now Experiment, questions []dataset.Question) (err error) {
	if d.Results, err = among(d.Results, questions); err == nil {
		d.outgrown, err = among(d.outgrown, questions)
	}
	if now.Samples != d.manifest.Samples {
		d.outgrown, d.Results = append(d.outgrown, d.Results...), nil
	}
	d.outgrown = slices.SortedFunc(maps.Values(byKey(d.outgrown)), InDataOrder)
	d.manifest.Experiment, d.resized = now, true
	return err
}

// storeResized goes before the manifest is written, so that the same command completes a growth that was interrupted.
func (d *Dir) storeResized() (err error) {
	if len(d.outgrown) > 0 {
		// The scores describe chains that may no longer be the chosen ones.
		if err := os.Remove(d.file(roscoeFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err := replaceLines(d.file(outgrownFile), d.outgrown); err != nil {
			return err
		}
	}
	if err = replaceLines(d.file(resultsFile), d.Results); err == nil {
		d.Results, d.intact, err = readResults(d.file(resultsFile))
	}
	d.resized = err != nil
	return err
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

// Within returns, in memory, the run as if it had only some of its questions.
func (r *Run) Within(questions []dataset.Question) *Run {
	part, wanted := *r, map[string]bool{}
	for _, q := range questions {
		wanted[q.ID] = true
	}
	part.Results = slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return !wanted[result.ID] })
	part.manifest.Questions = len(questions) * max(1, r.manifest.Repeats)
	return &part
}
