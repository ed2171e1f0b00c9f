package run

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/sandbox/sandboxtest"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// The commonest spelling is wrong, and three that are equivalent outvote it.
func TestEquivalentAnswersVoteTogether(t *testing.T) {
	sandboxtest.MathPackages(t)
	odds := map[string]float64{`\boxed{2}`: 0.37, `\boxed{\frac{\sqrt3}{2}}`: 0.21, `\boxed{\sqrt{3}/2}`: 0.21, `\boxed{\sqrt{3/4}}`: 0.21}
	pieces := slices.Sorted(maps.Keys(odds))
	fake := enginetest.NewFake(enginetest.Options{Cells: 4000, Pieces: pieces, Next: func(text string) map[string]float64 {
		if strings.HasSuffix(text, "Solution:\n") {
			return odds
		}
		return map[string]float64{"\n": 1}
	}})
	defer fake.Close()
	custom, err := task.Load("custom")
	testkit.NoError(t, err)
	custom.Answer.Type = answer.Math
	prompter, err := custom.Prompter(task.Plan{}, "", "")
	testkit.NoError(t, err)
	testkit.NoError(t, prompter.Start(t.Context(), false))
	defer prompter.Close()

	r := newRig(t, search.CoT, "The sine of 60 degrees?").voting(60, true)
	r.experiment.Answer, r.evaluation.Prompter, r.evaluation.Solver.Generator = prompter.Kind, prompter, fake
	r.experiment.Context, r.questions[0].Gold = 8192, `\frac{3}{2\sqrt3}`
	ran := r.run(1)
	result := ran.Results[0]
	stored, err := ran.Trace(result)
	testkit.NoError(t, err)
	testkit.Equal(t, []any{*result.Correct, len(stored.Equivalents)}, []any{true, 3})
	for _, c := range stored.Chains {
		testkit.Equal(t, ran.IsGold(result, stored, c.Answer), c.Answer != "2")
	}

	curve, _, err := ran.curve(t.Context(), false)
	testkit.NoError(t, err)
	testkit.Equal(t, curve[len(curve)-1].Summary().Correct, orderingOf(ran.manifest.Samples, 1).count)

	ran.Results[0].Gold = `\sqrt4`
	regraded, err := Open(filepath.Join(t.TempDir(), "regraded"), ran.Regrading())
	testkit.NoError(t, err)
	defer regraded.Close()
	_, err = regraded.Regrade(t.Context(), &ran.Run, prompter.Reader)
	testkit.NoError(t, err)
	stored, err = regraded.Trace(regraded.Results[0])
	testkit.NoError(t, err)
	testkit.Equal(t, []any{*regraded.Results[0].Correct, stored.Equivalents}, []any{false, []search.Answer{"2"}})
}
