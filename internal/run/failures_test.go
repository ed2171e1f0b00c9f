package run

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/sandbox"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// A faulty model fails a call if fault gives an error for its first request.
type faulty struct {
	engine.Model
	fault func(engine.SampleRequest) error
}

func (f faulty) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	if err := f.fault(requests[0]); err != nil {
		return nil, err
	}
	return f.Model.Sample(ctx, requests)
}

// fail evaluates all the questions, and returns the ids of those that were stored, with the error.
func (r *rig) fail() ([]string, error) {
	r.Helper()
	d, err := Open(r.path, r.experiment)
	testkit.NoError(r.T, err)
	defer d.Close()
	if err = d.solveRemaining(r.Context(), r.plan(len(r.questions)), r.evaluation); err == nil {
		r.Fatalf("the run finished: %+v", d.Summary())
	}
	return ids(d), err
}

func (r *rig) useFake(options enginetest.Options) {
	fake := enginetest.NewFake(options)
	r.Cleanup(func() { testkit.NoError(r.T, fake.Close()) })
	r.evaluation.Solver.Generator = fake
}

func TestAQuestionThatAlwaysFailsHoldsUpNoOther(t *testing.T) {
	r := newRig(t, search.CoT, "cursed", "a", "doomed", "b")
	sound := r.evaluation.Solver.Generator
	r.evaluation.Solver.Generator = faulty{sound, func(request engine.SampleRequest) error {
		if prompt := request.Prompt.String(); strings.Contains(prompt, "cursed") {
			return errors.New("refused")
		} else if strings.Contains(prompt, "doomed") && len(request.Seeds) > 0 {
			panic("out of order")
		}
		return nil
	}}
	var told strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&told)
	stored, err := r.fail()
	testkit.Equal(t, stored, []string{"2", "4"})
	testkit.Equal(t, err.Error(), "questions 1, 3 failed and have no result; the first was question 1: refused")
	testkit.Equal(t, regexp.MustCompile(`warning: .*`).FindAllString(told.String(), -1), []string{
		"warning: going on without question 1: refused", "warning: going on without question 3: a bug caused a panic: out of order",
	})

	r.evaluation.Solver.Generator = sound
	testkit.Equal(t, ids(r.run(4)), []string{"2", "4", "1", "3"})
}

func TestAModelThatIsDownEndsTheRunAtOnce(t *testing.T) {
	r, calls := newRig(t, search.CoT, "a", "b", "c", "d"), 0
	r.evaluation.Solver.Generator = faulty{r.evaluation.Solver.Generator, func(request engine.SampleRequest) error {
		if len(request.Seeds) == 0 {
			return nil
		}
		calls++
		return errors.New("down")
	}}
	stored, err := r.fail()
	testkit.Equal(t, []any{len(stored), calls, err.Error()}, []any{0, 2, "question 1: down"})
}

func TestAMissingPackageIsNoWrongAnswer(t *testing.T) {
	t.Setenv("STEPBEAM_PYTHON_PACKAGES", filepath.Join(t.TempDir(), "absent"))
	const program = "ans = sympy.sqrt(36)\n"
	r := newRig(t, search.PoT, "a", "b")
	r.useFake(enginetest.Options{Pieces: []string{program}, Next: func(string) map[string]float64 { return map[string]float64{program: 1} }})
	stored, err := r.fail()
	testkit.Equal(t, []any{len(stored), errors.Is(err, sandbox.ErrMissingPackages)}, []any{0, true})
	testkit.Contains(t, err.Error(), "pip install")
}

func TestAContextThatIsTooSmallIsRefusedBeforeAnyResult(t *testing.T) {
	huge := strings.Repeat("long ", 300)
	for name, c := range map[string]struct {
		questions []string
		spare     int // cells beyond the generator's prompt for "a"
	}{
		"for the examples":   {[]string{"a", "b"}, -20},
		"for a chain":        {[]string{"a", "b"}, 5},
		"for the judge":      {[]string{"a", "b"}, chainRoom},
		"for the last one":   {[]string{"a", "b", huge[:700]}, 700},
		"for several of all": {[]string{"a", huge, huge}, 700},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, search.CoT, c.questions...)
			r.experiment.Context = len(r.evaluation.Prompter.Prompts(search.Beam, true, r.questions[0]).Generator) + c.spare
			r.useFake(enginetest.Options{Next: next, Cells: r.experiment.Context})
			_, err := r.fail()
			testkit.Equal(t, []any{badinput.Is(err), slices.Collect(maps.Keys(r.files()))}, []any{true, []string(nil)})

			_, advice, _ := strings.Cut(err.Error(), "raise --context to ")
			_, err = fmt.Sscan(advice, &r.experiment.Context)
			testkit.NoError(t, err)
			r.useFake(enginetest.Options{Next: next, Cells: r.experiment.Context})
			testkit.Equal(t, r.run(len(c.questions)).Summary().Statuses[search.TooLong], 0)
		})
	}
}

func TestARunInWhichNoQuestionFitsStoresNothing(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b")
	r.useFake(enginetest.Options{TrainedLength: 10})
	stored, err := r.fail()
	testkit.Equal(t, []any{len(stored), badinput.Is(err)}, []any{0, true})
	testkit.Contains(t, err.Error(), "choose another --model")

	r.experiment.ModelSHA256 = "another"
	r.useFake(enginetest.Options{Next: next})
	testkit.Equal(t, ids(r.run(2)), []string{"1", "2"})
}

// asShard makes the rig a declared shard of its run.
func (r *rig) asShard(which string) {
	r.Helper()
	testkit.NoError(r.T, r.experiment.Shard.UnmarshalText([]byte(which)))
	r.whole, r.questions = r.questions, Deal(r.experiment.Shard, r.questions)
	d, err := Open(r.path, r.experiment)
	testkit.NoError(r.T, err)
	testkit.NoError(r.T, d.Declare(""), d.Close())
}

func TestEveryShardRefusesAContextThatTheWholeRunWould(t *testing.T) {
	huge := strings.Repeat("long ", 300)
	for _, which := range []string{"0/3", "1/3", "2/3"} {
		t.Run(which, func(t *testing.T) {
			r := newRig(t, search.CoT, "a", huge, huge)
			r.asShard(which)
			_, err := r.fail()
			testkit.Contains(t, err.Error(), "raise --context")

			r.experiment.Context = 3000
			r.useFake(enginetest.Options{Next: next, Cells: 3000})
			testkit.Equal(t, r.run(1).Summary().Statuses[search.TooLong], 0)
		})
	}
}

func TestAShardOfQuestionsThatNoContextCouldHelpFinishes(t *testing.T) {
	huge := strings.Repeat("long ", 300)
	r := newRig(t, search.CoT, huge, "a", huge, "b")
	r.useFake(enginetest.Options{Next: next, Cells: 1000, TrainedLength: 1000})
	r.asShard("0/2")
	testkit.Equal(t, r.run(2).Summary().Statuses[search.TooLong], 2)
}
