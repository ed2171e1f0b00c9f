package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// A drawCounter counts each seed that a model is asked to draw with, and fails once it has had enough.
type drawCounter struct {
	engine.Model
	draws map[uint64]int
	most  int
}

var errEnough = fmt.Errorf("enough: %w", engine.ErrClosed)

func (d *drawCounter) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	if d.most > 0 && len(d.draws) >= d.most {
		return nil, errEnough
	}
	for _, request := range requests {
		for _, seed := range request.Seeds {
			d.draws[seed]++
		}
	}
	return d.Model.Sample(ctx, requests)
}

func newGrowingRig(t *testing.T, method search.Method, fullVote bool) (*rig, *drawCounter) {
	var texts []string
	for i := range 10 {
		texts = append(texts, fmt.Sprint("question ", i))
	}
	r := newRig(t, search.CoT, texts...)
	r.experiment.Settings = method.Defaults()
	r.experiment.Temperature, r.experiment.FullVote = 1, fullVote
	counter := &drawCounter{Model: r.evaluation.Solver.Generator, draws: map[uint64]int{}}
	r.evaluation.Solver.Generator = counter
	return r, counter
}

func (r *rig) atSize(questions, samples, repeats int) (*Run, error) {
	p := Plan{Experiment: r.experiment}
	e := &p.Experiment
	p.Data.Questions, e.Limit, e.Questions, e.Samples, e.Repeats = r.questions[:questions], questions, questions*repeats, samples, repeats
	r.evaluation.Solver.Settings = e.Settings
	return Evaluate(r.Context(), r.path, p, func(context.Context) (Evaluation, error) { return r.evaluation, nil })
}

// outcomes leave out what depends on when a question was solved.
func (r *rig) outcomes() (all []any) {
	stored, err := Read(r.path)
	testkit.NoError(r.T, err)
	for _, result := range slices.SortedFunc(slices.Values(stored.Results), InDataOrder) {
		trace := r.trace(result)
		result.Cost = search.Cost{GeneratedTokens: result.Cost.GeneratedTokens, ChargedTokens: result.Cost.ChargedTokens}
		if !stored.manifest.Method.Traits().Pool { // a judge that rates chains in two goes shares fewer rows
			result.Cost.ChargedTokens = 0
		}
		result.RunSeconds, result.Trace = 0, ""
		all = append(all, result, trace)
	}
	return append(all, stored.Experiment())
}

func TestAGrownRunEqualsOneMadeAtThatSize(t *testing.T) {
	for _, method := range []search.Method{search.SelfConsistency, search.WeightedVote, search.BestOfN} {
		for _, fullVote := range []bool{true, false} {
			whole, _ := newGrowingRig(t, method, fullVote)
			grown, counter := newGrowingRig(t, method, fullVote)
			_, err := whole.atSize(10, 6, 2)
			testkit.NoError(t, err)
			_, err = grown.atSize(5, 3, 1)
			testkit.NoError(t, err)

			counter.most = len(counter.draws) + 2
			if _, err = grown.atSize(10, 5, 1); !errors.Is(err, errEnough) {
				t.Fatalf("got %v, want an interruption", err)
			}
			counter.most = 0
			_, err = grown.atSize(10, 6, 2)
			testkit.NoError(t, err)
			testkit.Equal(t, grown.outcomes(), whole.outcomes())
			for seed, times := range counter.draws {
				if times > 1 && seed != 0 {
					t.Errorf("%s: a sample was drawn %d times", method, times)
				}
			}
			testkit.Equal(t, grown.files()[outgrownFile], "")
		}
	}
}

func TestARunGrowsOnlyByGainingQuestions(t *testing.T) {
	r, counter := newGrowingRig(t, search.SelfConsistency, true)
	_, err := r.atSize(4, 3, 2)
	testkit.NoError(t, err)
	before := r.files()
	refused := func(want string, questions, samples, repeats int) {
		t.Helper()
		if _, err := r.atSize(questions, samples, repeats); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
		testkit.Equal(t, r.files(), before)
	}
	refused("--limit was 4", 3, 3, 2)
	refused("--samples was 3", 5, 2, 2)
	refused("--repeats was 2", 9, 3, 1)
	r.questions[4].Text = strings.Repeat("long ", 180)
	refused("needs another --out", 5, 4, 2)
	r.questions[4].Text = "short"
	r.experiment.DataSHA256, r.questions[1].Gold = "edited", "7"
	refused("regrade", 5, 4, 2)
	r.questions[1].Gold, r.questions[2].Text = "6", "another"
	refused("its question 3 has changed", 5, 3, 2)

	r.questions[2].Text = "question 2"
	counter.most = 1
	if _, err := r.atSize(10, 80, 2); !errors.Is(err, errEnough) {
		t.Fatalf("got %v, want an interruption", err)
	}
	counter.most = 0 // and the growth is taken back
	grown, err := r.atSize(5, 3, 2)
	testkit.NoError(t, err)
	testkit.Equal(t, []any{len(grown.Results), grown.Experiment().DataSHA256}, []any{10, "edited"})
}
