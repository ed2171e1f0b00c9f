package run

import (
	"context"
	"fmt"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// textOnly is a model that, like a server, tells its caller no tokens.
type textOnly struct{ engine.Model }

func (m textOnly) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	results, err := m.Model.Sample(ctx, requests)
	for i := range results {
		results[i].Paths = nil
	}
	return results, err
}

func (m textOnly) Score(ctx context.Context, requests []engine.ScoreRequest) ([]engine.ScoreResult, error) {
	results, err := m.Model.Score(ctx, requests)
	for i := range results {
		results[i].Paths = nil
	}
	return results, err
}

type circumstances struct {
	repeats, parallel int
	shard             string
	resumed, served   bool
	fake              enginetest.Options
}

// costsUnder returns the cost of each question's first repeat, by its id.
func costsUnder(t *testing.T, method search.Method, c circumstances) map[string]search.Cost {
	t.Helper()
	r := newRig(t, search.CoT, "What is 2 + 4?", "What is 2 + 4? Think.", "What is 3 + 3?", "mute", "ramble")
	r.questions = Repeated(r.questions, c.repeats)
	e := &r.experiment
	e.Method, e.MaxTokens, e.Beams, e.Rollouts, e.Repeats, e.Questions = method, 20, 2, 4, c.repeats, len(r.questions)
	if c.shard != "" {
		var part Shard
		testkit.NoError(t, part.UnmarshalText([]byte(c.shard)))
		e.Shard, r.questions = part, Deal(part, r.questions)
	}
	model := func() engine.Model {
		c.fake.Next, c.fake.Pieces = next, []string{"No idea.", "Hmm.", "Add them.", "Guess.", "So the answer is 6.", "So the answer is 7."}
		fake := enginetest.NewFake(c.fake)
		t.Cleanup(func() { testkit.NoError(t, fake.Close()) })
		if c.served {
			return textOnly{fake}
		}
		return fake
	}
	r.evaluation.Solver, r.evaluation.Environment.Parallel = search.Solver{Generator: model(), Judge: model(), Settings: e.Settings}, c.parallel
	if c.resumed {
		r.run(2)
	}
	costs := map[string]search.Cost{}
	for _, result := range r.run(len(r.questions)).Results {
		if result.Repeat <= 1 {
			costs[result.ID] = result.Cost
		}
	}
	testkit.Equal(t, len(costs) >= 2, true)
	return costs
}

func TestAQuestionIsChargedTheRowsThatItNeedsAlone(t *testing.T) {
	for _, method := range []search.Method{search.Greedy, search.SelfConsistency, search.Beam, search.Frugal} {
		alone := costsUnder(t, method, circumstances{fake: enginetest.Options{Deterministic: true}})
		for name, c := range map[string]circumstances{
			"in turn": {}, "together": {parallel: 8}, "repeated": {parallel: 8, repeats: 3}, "resumed": {parallel: 8, resumed: true},
			"shard": {parallel: 8, shard: "1/2"}, "evicted": {parallel: 8, repeats: 3, fake: enginetest.Options{Cells: 700, Sequences: 4}},
			"no reuse": {fake: enginetest.Options{NoReuse: true}}, "recurrent": {parallel: 8, fake: enginetest.Options{Recurrent: true}},
		} {
			t.Run(fmt.Sprint(method, " ", name), func(t *testing.T) {
				for id, got := range costsUnder(t, method, c) {
					if want := alone[id].ComputedTokens - alone[id].PreambleTokens; got.ChargedTokens != want || want == 0 {
						t.Errorf("question %s is charged %d rows, and alone it computes %d", id, got.ChargedTokens, want)
					}
				}
			})
		}
	}
}

func TestAServersQuestionIsChargedByItsOwnTexts(t *testing.T) {
	for _, method := range []search.Method{search.Greedy, search.SelfConsistency, search.Beam} {
		exact := costsUnder(t, method, circumstances{})
		alone := costsUnder(t, method, circumstances{served: true})
		for id, got := range costsUnder(t, method, circumstances{served: true, parallel: 8, repeats: 3}) {
			testkit.Equal(t, got.ChargedTokens, alone[id].ChargedTokens)
			if share := float64(got.ChargedTokens) / float64(exact[id].ChargedTokens); share < 0.8 || share > 1.25 {
				t.Errorf("%s, question %s: charged %d rows by its texts, and %d by its tokens", method, id, got.ChargedTokens, exact[id].ChargedTokens)
			}
		}
	}
}
