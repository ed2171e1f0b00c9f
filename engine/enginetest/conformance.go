package enginetest

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/stepbeam/stepbeam/engine"
)

// The other rows of a batch move a real model's log-probabilities a little: by
// less than this at f16, and by more when it is quantized.
const tolerance = 0.03

const opening = "Here is a list of colours: red, green,"

// TestModel checks what every [engine.Model] promises. A real model should be
// unquantized, with a context of 256 to 65,536 cells. A check is skipped, with
// the reason, where a request's error wraps [errors.ErrUnsupported].
func TestModel(t *testing.T, model engine.Model) {
	t.Helper()
	s := suite{model}
	t.Run("RolloutsFollowTheirSeeds", s.rolloutsFollowTheirSeeds)
	t.Run("StopRuleCuts", s.stopRuleCuts)
	t.Run("ScoreAgreesWithSample", s.scoreAgreesWithSample)
	t.Run("PartsDoNotChangeTokens", s.partsDoNotChangeTokens)
	t.Run("EachRequestHasItsOwnError", s.eachRequestHasItsOwnError)
	t.Run("BrokenText", s.brokenText)
	t.Run("Cancellation", s.cancellation)
	t.Run("ConcurrentCalls", s.concurrentCalls)
}

type suite struct{ engine.Model }

func skipIfUnsupported(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skipf("the model cannot do this: %v", err)
	}
}

func (s suite) sample(t *testing.T, request engine.SampleRequest) engine.SampleResult {
	t.Helper()
	results, err := s.Sample(t.Context(), []engine.SampleRequest{request})
	if err == nil {
		skipIfUnsupported(t, results[0].Err)
	}
	if err != nil || results[0].Err != nil || len(results[0].Rollouts) != len(request.Seeds) {
		t.Fatalf("Sample gave %+v, %v", results, err)
	}
	return results[0]
}

func (s suite) score(t *testing.T, prompt engine.Prompt, label string) engine.ScoreResult {
	t.Helper()
	results, err := s.Score(t.Context(), []engine.ScoreRequest{{Prompt: prompt, Labels: []string{label}}})
	if err == nil {
		skipIfUnsupported(t, results[0].Err)
	}
	if err != nil || results[0].Err != nil || len(results[0].LogProbs) != 1 {
		t.Fatalf("Score gave %+v, %v", results, err)
	}
	return results[0]
}

func greedy(maxTokens int) engine.SampleRequest {
	return engine.SampleRequest{Prompt: engine.Text(opening), Seeds: []uint64{0}, MaxTokens: maxTokens}
}

func (s suite) rolloutsFollowTheirSeeds(t *testing.T) {
	const maxTokens = 6
	result := s.sample(t, engine.SampleRequest{
		Prompt: engine.Text(opening), Seeds: []uint64{1, 2, 3, 4, 1}, MaxTokens: maxTokens, Sampling: engine.Sampling{Temperature: 2, TopK: 20},
	})
	rollouts := result.Rollouts
	if rollouts[0].Text != rollouts[4].Text {
		t.Errorf("one seed gave %q and %q", rollouts[0].Text, rollouts[4].Text)
	}
	if !slices.ContainsFunc(rollouts, func(r engine.Rollout) bool { return r.Text != rollouts[0].Text }) {
		t.Errorf("every seed gave %q", rollouts[0].Text)
	}
	pieces := 0
	for _, r := range rollouts {
		pieces += len(r.Pieces)
		if r.End == engine.Stopped || len(r.Pieces) > maxTokens || !utf8.ValidString(r.Text) {
			t.Errorf("got the rollout %+v", r)
		}
		for _, p := range r.Pieces {
			if !(p.LogProb <= 0 && p.RawLogProb <= 0) || math.IsInf(p.LogProb+p.RawLogProb, 0) { //nolint:staticcheck // NaN must fail
				t.Errorf("got the piece %+v", p)
			}
		}
	}
	if n := result.Usage.Generated; n < pieces || n > len(rollouts)*maxTokens {
		t.Errorf("counted %d generated tokens for %d pieces", n, pieces)
	}
}

func (s suite) stopRuleCuts(t *testing.T) {
	whole := s.sample(t, greedy(8)).Rollouts[0].Text
	if utf8.RuneCountInString(whole) < 3 {
		t.Skipf("the model wrote only %q", whole)
	}
	want := string([]rune(whole)[:2])
	request := greedy(8)
	request.Stop = func(text string) (int, bool) { return len(want), len(text) > len(want) }
	if got := s.sample(t, request).Rollouts[0]; got.Text != want || got.End != engine.Stopped {
		t.Errorf("got %q and %q, want %q and %q", got.Text, got.End, want, engine.Stopped)
	}
}

func (s suite) scoreAgreesWithSample(t *testing.T) {
	pieces := s.sample(t, greedy(1)).Rollouts[0].Pieces
	if len(pieces) == 0 {
		t.Skip("the model wrote no whole character")
	}
	scored := s.score(t, engine.Text(opening), pieces[0].Text)
	if math.Abs(scored.LogProbs[0]-pieces[0].RawLogProb) > tolerance || scored.Usage.Generated != 0 {
		t.Errorf("sampled %+v, but scored %+v", pieces[0], scored)
	}
}

func (s suite) partsDoNotChangeTokens(t *testing.T) {
	whole := s.score(t, engine.Text("x = 1\n    y = 2"), "a")
	divided := engine.Text("x = 1\n").Append("  ").Append("  y = 2")
	divided.Preamble = 1
	parts := s.score(t, divided, "a")
	if parts.Usage.Prompt != whole.Usage.Prompt || math.Abs(parts.LogProbs[0]-whole.LogProbs[0]) > tolerance {
		t.Errorf("whole: %+v; in parts: %+v", whole, parts)
	}
}

func (s suite) eachRequestHasItsOwnError(t *testing.T) {
	huge := greedy(1)
	huge.Prompt = engine.Text(strings.Repeat("1 2 ", 1<<20))
	results, err := s.Sample(t.Context(), []engine.SampleRequest{huge, greedy(1)})
	if err != nil || results[1].Err != nil {
		t.Fatalf("got %v and %+v", err, results)
	}
	if tooLong, ok := errors.AsType[*engine.TooLongError](results[0].Err); !ok || tooLong.Tokens <= tooLong.Limit {
		t.Errorf("the huge prompt got %v", results[0].Err)
	}
}

func (s suite) brokenText(t *testing.T) {
	for _, text := range []string{"half \xE6\xAD", "a \x00 b", "beyond \xF4\x90\x80\x80"} {
		if result := s.score(t, engine.Text(text), "a"); !(result.LogProbs[0] < 0) { //nolint:staticcheck // NaN must fail
			t.Errorf("%q got %+v", text, result)
		}
	}
}

func (s suite) cancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	request := greedy(200)
	request.Stop = func(string) (int, bool) { cancel(); return 0, false }
	if _, err := s.Sample(ctx, []engine.SampleRequest{request}); ctx.Err() != nil && !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gave %v", err)
	}
	s.sample(t, greedy(1))
}

func (s suite) concurrentCalls(t *testing.T) {
	prompts := []string{opening + " blue", opening + " blue and", opening + " black", opening, "Another list:", opening}
	together := make([][]engine.ScoreResult, len(prompts))
	var calls sync.WaitGroup
	for i, prompt := range prompts {
		calls.Go(func() {
			var scope engine.Scope
			defer scope.Close()
			together[i], _ = s.Score(t.Context(), []engine.ScoreRequest{{Prompt: engine.Text(prompt), Scope: &scope, Labels: []string{" "}}})
		})
	}
	calls.Wait()
	for i, prompt := range prompts {
		alone := s.score(t, engine.Text(prompt), " ")
		if len(together[i]) != 1 || together[i][0].Err != nil || math.Abs(together[i][0].LogProbs[0]-alone.LogProbs[0]) > tolerance {
			t.Errorf("%q got %+v among others, and %+v alone", prompt, together[i], alone)
		}
	}
}
