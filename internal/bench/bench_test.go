package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/probe"
	"github.com/stepbeam/stepbeam/search"
)

func problem(i int) search.Problem {
	question := fmt.Sprintf("Question %d\n", i)
	after := func(examples string) engine.Prompt {
		return engine.Prompt{Parts: []engine.Part{{Text: strings.Repeat(examples, 4)}, {Text: question}}, Preamble: 1}
	}
	return search.Problem{
		ID: question, Style: search.CoT, Prompts: []engine.Prompt{after("An example.\n")},
		Judge: func(c search.Chain) (engine.Prompt, error) {
			return after("Judged.\n").Append(c.Text() + "Right? ("), nil
		},
		Read:  func(context.Context, search.Chain) (search.Reading, error) { return search.Reading{}, nil },
		Equal: func(_ context.Context, a, b search.Answer) (bool, error) { return a == b, nil },
	}
}

// fake opens an arm over the fake backend, seen through wrap, and counts the arms that are open.
func fake(open *int, options enginetest.Options, wrap func(engine.Model) engine.Model) Opener {
	return func(context.Context) (Arm, error) {
		*open++
		model, settings := enginetest.NewFake(options), search.DefaultSettings()
		settings.Beams, settings.MaxSteps = 2, 3
		return Arm{Solver: search.Solver{Generator: wrap(model), Settings: settings}, Parallel: 2, Close: func() { *open--; model.Close() }}, nil
	}
}

func local(m engine.Model) engine.Model { return m }

// A server does not report to the probe. A stuck one never answers.
type server struct {
	engine.Model
	stuck bool
}

func (s server) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	if s.stuck {
		<-ctx.Done()
	}
	return s.Model.Sample(probe.With(ctx, nil), requests)
}

func (s server) Score(ctx context.Context, requests []engine.ScoreRequest) ([]engine.ScoreResult, error) {
	return s.Model.Score(probe.With(ctx, nil), requests)
}

func broken(context.Context) (Arm, error) { return Arm{}, errors.New("unknown flag") }

func TestEveryArmDoesTheSameWork(t *testing.T) {
	var open int
	var order []string
	remote := func(stuck bool) Opener {
		return fake(&open, enginetest.Options{}, func(m engine.Model) engine.Model { return server{m, stuck} })
	}
	r, err := Bench{
		WarmUp: problem(0), Problems: []search.Problem{problem(1), problem(2), problem(3)},
		Stepbeam: fake(&open, enginetest.Options{}, local), NoReuse: fake(&open, enginetest.Options{NoReuse: true}, local),
		Peers: []Peer{{Flags: "broken", Open: broken}, {Flags: "good", Open: remote(false)}, {Flags: "stuck", Open: remote(true)}},
		Log:   func(_ string, args ...any) { order = append(order, fmt.Sprint(args[0])) },
	}.Run(t.Context())
	if err != nil || open != 0 {
		t.Fatalf("%v, with %d arms left open", err, open)
	}
	if *r.PeerFlags != "good" || r.Screened[0].Dropped != "unknown flag" || r.Screened[2].Dropped != errTooSlow.Error() {
		t.Errorf("chose %q of %+v", *r.PeerFlags, r.Screened)
	}
	want := []string{"stepbeam, warm-up", "llama-server, warm-up", "stepbeam", "llama-server", "llama-server", "stepbeam", "--no-reuse"}
	if !slices.Equal(order[3:], want) {
		t.Errorf("the order was %q", order[3:])
	}
	if r.Questions != 3 || r.NoReuse.Questions != 1 || r.Server.PaperTokens != r.Stepbeam.PaperTokens || r.Work.Rows != r.Stepbeam.ComputedTokens {
		t.Errorf("got %+v and %+v", r, r.Server)
	}
	if r.ComputedOverMinimum < 1 { // the command's tests bound it from above, with steps of a real length
		t.Errorf("computed %d rows for a minimum of %d", r.Work.Rows, r.Work.MinimumRows)
	}
}

func TestTheMinimumDoesNotDependOnTheCache(t *testing.T) {
	work := func(options enginetest.Options) Work {
		r, err := Bench{
			WarmUp: problem(0), Problems: []search.Problem{problem(1), problem(2)}, Stepbeam: fake(new(int), options, local), Log: t.Logf,
		}.Run(t.Context())
		if err != nil || r.VsServer != nil || r.VsNoReuse != nil {
			t.Fatalf("%v, %+v", err, r)
		}
		return r.Work
	}
	if tree, naive := work(enginetest.Options{}), work(enginetest.Options{NoReuse: true}); tree.MinimumRows != naive.MinimumRows || naive.Rows < 3*tree.Rows {
		t.Errorf("got %+v, and without reuse %+v", tree, naive)
	}
}

func TestAPrefixCountsOnce(t *testing.T) {
	var r recorder
	r.Finished([]int32{1, 2, 3})
	r.Finished([]int32{1, 2, 4})
	r.Finished([]int32{2, 2})
	first := r.take().MinimumRows
	r.Finished([]int32{1, 2, 3, 3})
	if second := r.take().MinimumRows; first != 6 || second != 1 {
		t.Errorf("counted %d and %d, want 6 and 1", first, second)
	}
}

func TestRatiosAreOfPaces(t *testing.T) {
	r := Result{
		Stepbeam: Timings{Timing: Timing{Seconds: 10, PaperTokens: 2000}}, Server: &Timings{Timing: Timing{Seconds: 15, PaperTokens: 1000}},
		Work: Work{Rows: 110, MinimumRows: 100, DecodeSeconds: 9},
	}
	if r.derive(); *r.VsServer != 3 || r.ComputedOverMinimum != 1.1 || r.ShareInLlama != 0.9 || !strings.Contains(r.Text(), "3.00 ×") {
		t.Errorf("got %s", r.Text())
	}
}

func TestAPeerThatNeverStartsIsAnError(t *testing.T) {
	_, err := Bench{Problems: []search.Problem{problem(1)}, Peers: []Peer{{Flags: "a", Open: broken}, {Flags: "b", Open: broken}}, Log: t.Logf}.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "unknown flag") {
		t.Errorf("got %v", err)
	}
}
