package run

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// Regrading returns the experiment of a regrading of the run, for the caller to amend.
// It never equals that of an evaluation, so eval cannot take one for a run to resume.
func (r *Run) Regrading() Experiment {
	results, _ := json.Marshal(r.Results) // they were read from JSON
	experiment := r.Experiment()
	experiment.RegradedFrom = fmt.Sprintf("%x", sha256.Sum256(results))
	return experiment
}

// Inputs returns every file that the run's questions, golds and translations came from.
func (r *Run) Inputs() (paths []string) {
	for _, environment := range r.manifest.Environments {
		paths = append(append(paths, environment.Data), environment.DataFiles...)
	}
	return paths
}

// readingsHold reports whether a result's chains keep their answers. Only programs of an unchanged type do, as
// running one takes the sandbox, and matching its value to an option may have taken the model. Prose is read by today's rules.
func (r *Run) readingsHold(result Result, reader *task.Reader) bool {
	isProgram := reader.Style != search.CoT && !r.manifest.Method.Traits().AnswerOnly
	sameType := reader.Kind.Type == r.manifest.Answer.Type && (reader.Kind.Type != answer.Mixed || len(result.Options) > 0)
	return isProgram && sameType
}

// Regrade picks each of another run's answers again from its traces, and stores the
// results with the cost that they had. It returns how many chains could not vote
// because the other run never completed them.
func (d *Dir) Regrade(ctx context.Context, from *Run, reader *task.Reader) (uncompleted int, err error) {
	if err := d.begin(from.manifest.Environments); err != nil {
		return 0, err
	}
	// Results are stored in the other run's order, so an interrupted regrading goes on where it stopped.
	for _, r := range from.Results[min(len(d.Results), len(from.Results)):] {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		t, err := from.Trace(r)
		if err != nil {
			return 0, err
		}
		if !from.readingsHold(r, reader) {
			t.Chains = nil
		}
		solved, err := search.Replay(ctx, reader.WithoutPrompts(r.AsAsked()), d.manifest.Settings, search.Recording{Rounds: t.Rounds, Chains: t.Chains, OtherScorer: d.manifest.Scorer != ""})
		if err != nil {
			return 0, fmt.Errorf("question %s: %w", r.ID, err)
		}
		if solved.Status == search.TooLong {
			solved.Chain.Failure = r.Error
		}
		if err := cmp.Or(r.grade(ctx, solved, reader), t.conclude(ctx, solved, r.AsAsked(), reader)); err != nil {
			return 0, fmt.Errorf("question %s: %w", r.ID, err)
		}
		for _, c := range solved.Chains {
			if !c.Finished && !c.CutOff && d.manifest.Pick != search.Best {
				uncompleted++
			}
		}
		if err := cmp.Or(d.writeTrace(r.Trace, t), d.copyStates(from, r)); err != nil {
			return 0, err
		}
		if err := d.appendResult(r); err != nil {
			return 0, err
		}
	}
	return uncompleted, nil
}
