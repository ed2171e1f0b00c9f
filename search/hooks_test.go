package search

import (
	"context"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestAHookMayCallADeterministicModel(t *testing.T) {
	s := script{next: map[string]odds{"": {"=1\n": 1}}}
	own, other := s.model(t, enginetest.Options{Deterministic: true}), s.model(t, enginetest.Options{Deterministic: true})
	outside, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	calls := 0
	consult := func() {
		for _, model := range []engine.Model{own, other} {
			_, err := model.Score(outside, []engine.ScoreRequest{{Prompt: engine.Text("?"), Labels: []string{"a"}}})
			testkit.NoError(t, err)
			calls++
		}
	}
	p := problem(CoT)
	judge := p.Judge
	p.Judge = func(c Chain) (engine.Prompt, error) { consult(); return judge(c) }
	result, err := Solver{Generator: own, Settings: DefaultSettings(), Observe: func(Round) { consult() }}.Solve(t.Context(), p)
	testkit.Equal(t, []any{result.Answer, calls, err}, []any{Answer("1"), 4, nil})
}

// consulting is [Verdict], after it has had other goroutines ask some models.
type consulting struct{ judge, own engine.Model }

func (c consulting) Rate(ctx context.Context, candidates []Candidate) ([]Rating, error) {
	var others errgroup.Group
	ask := func(model engine.Model, scope *engine.Scope) {
		others.Go(func() error {
			_, err := model.Score(ctx, []engine.ScoreRequest{{Prompt: engine.Text("?"), Scope: scope, Labels: []string{"a"}}})
			return err
		})
	}
	ask(candidates[0].Judge, nil)
	ask(candidates[0].Judge, new(engine.Scope))
	ask(c.judge, candidates[0].Scope)
	ask(c.own, nil)
	if err := others.Wait(); err != nil {
		return nil, err
	}
	return Verdict{}.Rate(ctx, candidates)
}

func TestAScorerMayCallDeterministicModelsFromOtherGoroutines(t *testing.T) {
	s := script{next: map[string]odds{"": {"=1\n": 1}}}
	model, own := s.model(t, enginetest.Options{Deterministic: true}), s.model(t, enginetest.Options{Deterministic: true})
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	result, err := Solver{Generator: model, Scorer: consulting{model, own}, Settings: DefaultSettings()}.Solve(ctx, problem(CoT))
	testkit.Equal(t, []any{result.Answer, err}, []any{Answer("1"), nil})
}
