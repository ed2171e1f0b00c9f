package engine_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/backend"
	"github.com/stepbeam/stepbeam/internal/backend/fakekv"
	"github.com/stepbeam/stepbeam/kvcache"
)

var warm = engine.Sampling{Temperature: 1}

func withPreamble(preamble, rest string) engine.Prompt {
	return engine.Prompt{Parts: []engine.Part{{Text: preamble}, {Text: rest}}, Preamble: 1}
}

func TestRolloutsShareRowsUntilTheyDiverge(t *testing.T) {
	f := fake(t, options{Next: endless})
	result := sample(t, f, engine.SampleRequest{Prompt: engine.Text("0123456789"), Seeds: seeds(30), Sampling: warm, MaxTokens: 6})
	prefixes := map[string]bool{}
	for _, r := range result.Rollouts {
		for n := 1; n < len(r.Text); n++ { // the last token needs no row
			prefixes[r.Text[:n]] = true
		}
	}
	rows := 10 + len(prefixes)
	if want := (engine.Usage{Prompt: 10, Generated: 30 * 6, Computed: rows, Reused: 30*15 - rows}); result.Usage != want || f.Rows() != rows {
		t.Errorf("decoded %d rows and reported %+v, want %+v", f.Rows(), result.Usage, want)
	}
}

func TestBranchesThatDoNotFitTakeTurns(t *testing.T) {
	for name, c := range map[string]struct{ cells, beams, rollouts, tokens int }{
		"256 cells for eight branches of 64": {256, 1, 8, 64},
		"more branches than sequences":       {8192, 20, 16, 12},
	} {
		t.Run(name, func(t *testing.T) {
			f := fake(t, options{Next: endless, Cells: c.cells})
			var requests []engine.SampleRequest
			for beam := range c.beams {
				requests = append(requests, engine.SampleRequest{Prompt: engine.Text(fmt.Sprint("beam ", beam)), Seeds: seeds(c.rollouts), Sampling: warm, MaxTokens: c.tokens})
			}
			results, err := f.Sample(t.Context(), requests)
			if err != nil {
				t.Fatal(err)
			}
			for _, result := range results {
				if result.Err != nil || result.Usage.Generated != c.rollouts*c.tokens {
					t.Errorf("got %+v, %v", result.Usage, result.Err)
				}
			}
			if got := held(t, f); got != (kvcache.Size{}) {
				t.Errorf("leaked %+v", got)
			}
		})
	}
}

func TestAJobThatMustWaitEvictsNothing(t *testing.T) {
	f := fake(t, options{Cells: 300})
	cached := engine.ScoreRequest{Prompt: withPreamble(strings.Repeat("p", 80), "Q1"), Labels: []string{"a"}}
	score(t, f, cached)
	results, err := f.Score(t.Context(), []engine.ScoreRequest{
		{Prompt: engine.Text(strings.Repeat("x", 120)), Labels: []string{"a"}},
		{Prompt: engine.Text(strings.Repeat("y", 200)), Labels: []string{"a"}},
		cached,
	})
	if err != nil || results[2].Usage.Computed != 2 {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestLimitsOnLength(t *testing.T) {
	for advice, o := range map[string]options{"raise --context": {Cells: 40}, "trained on": {Cells: 400, TrainedLength: 40}} {
		o.Next = endless
		f := fake(t, o)
		results, _ := f.Score(t.Context(), []engine.ScoreRequest{{Prompt: engine.Text(strings.Repeat("x", 57)), Labels: []string{"a"}}})
		for _, want := range []string{"57", "40", advice} {
			if err := results[0].Err; err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the error %q lacks %q", err, want)
			}
		}
		got := sample(t, f, engine.SampleRequest{Prompt: engine.Text(strings.Repeat("x", 30)), Seeds: seeds(1), MaxTokens: 99}).Rollouts[0]
		if len(got.Text) != 10 || got.End != engine.CutOff {
			t.Errorf("30 tokens in 40 positions went on with %q, ended by %q", got.Text, got.End)
		}
	}
}

func TestAScopeKeepsWhatItsLatestCallUsed(t *testing.T) {
	f := fake(t, options{})
	var scope engine.Scope
	call := func(rests ...string) (computed int) {
		var requests []engine.ScoreRequest
		for _, rest := range rests {
			requests = append(requests, engine.ScoreRequest{Prompt: withPreamble("examples", rest), Scope: &scope, Labels: []string{"a"}})
		}
		before := f.Rows()
		if _, err := f.Score(t.Context(), requests); err != nil {
			t.Fatal(err)
		}
		return f.Rows() - before
	}
	expect := func(when string, computed, wantComputed, wantCells int) {
		t.Helper()
		if cells := held(t, f).Cells; computed != wantComputed || cells != wantCells {
			t.Errorf("%s: computed %d rows and holds %d cells, want %d and %d", when, computed, cells, wantComputed, wantCells)
		}
	}
	expect("two beams", call("Q111", "Q222"), 8+1+3+3, 8+1+3+3)
	expect("one goes on", call("Q22244"), 2, 8+1+5)
	scope.Close()
	expect("closed", 0, 0, 8)
	expect("used after closing", call("Q5"), 2, 8)
}

func TestFiftyQuestionsCostTheSameAndLeakNothing(t *testing.T) {
	f := fake(t, options{Next: endless, Cells: 512})
	preamble := strings.Repeat("example ", 20)
	for question := range 50 {
		var scope engine.Scope
		beams := []int{4, 64}[question%2]
		usage := sample(t, f, engine.SampleRequest{
			Prompt: withPreamble(preamble, fmt.Sprintf("Q%02d", question)), Scope: &scope, Seeds: seeds(beams), MaxTokens: 5,
		}).Usage
		scope.Close()
		if (usage.PreambleComputed > 0) != (question == 0) || usage.Computed-usage.PreambleComputed != 3+4 {
			t.Fatalf("question %d cost %+v", question, usage)
		}
		if got, want := held(t, f), (kvcache.Size{Cells: len(preamble), Sequences: 1}); got != want {
			t.Fatalf("after question %d the cache holds %+v, want %+v", question, got, want)
		}
	}
}

func TestACancelledCallFreesItsCells(t *testing.T) {
	f := fake(t, options{Next: endless})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var scope engine.Scope
	_, err := f.Sample(ctx, []engine.SampleRequest{{
		Prompt: engine.Text(">"), Scope: &scope, Seeds: seeds(4), Sampling: warm, MaxTokens: 1000,
		Stop: func(text string) (int, bool) {
			if len(text) == 5 {
				cancel()
			}
			return 0, false
		},
	}})
	if got := held(t, f); !errors.Is(err, context.Canceled) || got != (kvcache.Size{}) || f.Rows() > 1+4*4+1 {
		t.Errorf("got %v after %d rows, and the cache holds %+v", err, f.Rows(), got)
	}
}

func TestCloseEndsCalls(t *testing.T) {
	f := fake(t, options{Next: endless})
	var closing sync.Once
	request := engine.SampleRequest{Prompt: engine.Text(">"), Seeds: seeds(1), MaxTokens: 8000, Stop: func(string) (int, bool) {
		closing.Do(func() { go f.Close() })
		return 0, false
	}}
	for range 2 {
		if _, err := f.Sample(t.Context(), []engine.SampleRequest{request}); !errors.Is(err, engine.ErrClosed) {
			t.Errorf("got %v", err)
		}
	}
}

func TestCloseDoesNotWaitForAnotherEnginesTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turn := make(backend.Turn, 1)
		turn <- struct{}{}
		e := digitEngine(flaky{fakekv.New(digitCapacity)}, turn)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := e.Score(ctx, []engine.ScoreRequest{{Prompt: engine.Text("0"), Labels: []string{"0"}}})
		if closeErr := e.Close(); !errors.Is(err, context.DeadlineExceeded) || closeErr != nil {
			t.Errorf("got %v and %v", err, closeErr)
		}
	})
}

// A flaky context fails halfway through any batch that holds token 1.
type flaky struct{ *fakekv.Memory }

func (c flaky) Decode(rows []kvcache.Row) error {
	for _, row := range rows {
		if row.Token == 1 {
			return errors.New("out of memory")
		}
		c.Memory.Decode(row)
	}
	return nil
}
func (flaky) Logits(int) []float32 { return []float32{0, 0} }
func (flaky) Abort()               {}
func (flaky) Close()               {}

var digitCapacity = kvcache.Size{Cells: 20, Sequences: 2}

// digitEngine has the two tokens "0" and "1".
func digitEngine(c flaky, turn backend.Turn) *engine.Engine {
	digits := func(text string) (tokens []int32, _ error) {
		for _, digit := range text {
			tokens = append(tokens, digit-'0')
		}
		return tokens, nil
	}
	return engine.New(backend.Backend{
		Context: c, Vocabulary: backend.NewVocabulary([]backend.Entry{{Text: "0"}, {Text: "1"}}, -1, digits),
		Capacity: digitCapacity, BatchRows: 20, TrainedLength: 20, Turn: turn,
	})
}

func TestAFailedBatchLeavesNothingBehind(t *testing.T) {
	c := flaky{fakekv.New(digitCapacity)}
	e := digitEngine(c, make(backend.Turn, 1))
	defer e.Close()
	var scope engine.Scope
	good := engine.ScoreRequest{Prompt: withPreamble("00", "0"), Scope: &scope, Labels: []string{"0"}}
	score(t, e, good)
	_, err := e.Score(t.Context(), []engine.ScoreRequest{{Prompt: withPreamble("00", "00010"), Labels: []string{"0"}}})
	if err == nil || c.Used() != (kvcache.Size{}) {
		t.Fatalf("got %v, and the cache holds %+v", err, c.Used())
	}
	if got := score(t, e, good).Usage.Computed; got != 3 {
		t.Errorf("computed %d rows afterwards, want all 3", got)
	}
}
