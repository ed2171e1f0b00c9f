package judging

import (
	"context"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

type hasNoRoom struct{}

func (hasNoRoom) Rate(context.Context, []search.Candidate) ([]search.Rating, error) {
	return []search.Rating{{Err: &engine.TooLongError{}}}, nil
}

func TestAChainThatIsTooLongToRateIsStoredWithNoScore(t *testing.T) {
	c := search.Chain{ID: 1, Finished: true, Steps: []search.Step{{Text: "long\n", P: 0.5}}}
	q := Question{Chains: []Chain{{Chain: c}}}
	_, err := q.assess(t.Context(), search.Solver{Scorer: hasNoRoom{}, Settings: search.DefaultSettings()}, search.Problem{}, nil)
	testkit.NoError(t, err)
	testkit.Equal(t, ScoresOf("s", "", []Question{q}).Results[""].Chains, map[int]run.ChainScore{1: run.ScoreOf(c)})
}
