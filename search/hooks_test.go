package search

import (
	"context"
	"testing"
	"time"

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
