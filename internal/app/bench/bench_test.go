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
	"github.com/stepbeam/stepbeam/internal/testkit"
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

// fake opens an arm over the fake backend, seen through wrap, and counts the arms that are open. It refuses to be the second.
func fake(open *int, options enginetest.Options, wrap func(engine.Model) engine.Model) Opener {
	return func(context.Context) (Arm, error) {
		if *open++; *open > 1 {
			return Arm{}, errors.New("another arm is in memory")
		}
		model, settings := enginetest.NewFake(options), search.DefaultSettings()
		settings.Beams, settings.MaxSteps = 2, 3
		return Arm{Solver: search.Solver{Generator: wrap(model), Settings: settings}, Parallel: 2, Close: func() { *open--; model.Close() }}, nil
	}
}

func local(m engine.Model) engine.Model { return m }

// onOurKernels gives an arm a peak.
func onOurKernels(open Opener) Opener {
	return func(ctx context.Context) (Arm, error) {
		arm, err := open(ctx)
		arm.Kernels, arm.Peak = "avx2", func() float64 { return 1e9 }
		return arm, err
	}
}

func problems(n int) (all []search.Problem) {
	for i := range n {
		all = append(all, problem(i+1))
	}
	return all
}

// A server cannot be watched. A stuck one never answers.
type server struct {
	engine.Model
	stuck bool
}

func (s server) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	if s.stuck {
		<-ctx.Done()
	}
	return s.Model.Sample(ctx, requests)
}

func broken(context.Context) (Arm, error) { return Arm{}, errors.New("unknown flag") }

func TestEveryArmDoesTheSameWork(t *testing.T) {
	var open int
	var order []string
	remote := func(stuck bool) Opener {
		return fake(&open, enginetest.Options{}, func(m engine.Model) engine.Model { return server{m, stuck} })
	}
	r, err := Bench{
		WarmUp: problem(0), Problems: problems(11), Parallel: 2,
		Stepbeam: onOurKernels(fake(&open, enginetest.Options{}, local)), Stock: fake(&open, enginetest.Options{}, local),
		NoReuse: fake(&open, enginetest.Options{NoReuse: true}, local),
		Peers:   []Peer{{Flags: "broken", Open: broken}, {Flags: "good", Open: remote(false)}, {Flags: "stuck", Open: remote(true)}},
		Log:     func(_ string, args ...any) { order = append(order, fmt.Sprint(args[0])) },
	}.Run(t.Context())
	if err != nil || open != 0 {
		t.Fatalf("%v, with %d arms left open", err, open)
	}
	if *r.PeerFlags != "good" || r.Screened[0].Dropped != "unknown flag" || r.Screened[2].Dropped != errTooSlow.Error() {
		t.Errorf("chose %q of %+v", *r.PeerFlags, r.Screened)
	}
	want := []string{"stepbeam", "--kernels llama", "llama-server", "llama-server", "--kernels llama", "stepbeam", "--no-reuse"}
	if !slices.Equal(order[3:], want) {
		t.Errorf("the order was %q", order[3:])
	}
	if r.Questions != 11 || r.NoReuse.Questions != 1 || r.Server.PaperTokens != r.Stepbeam.PaperTokens || r.Work.Rows != r.Stepbeam.ComputedTokens {
		t.Errorf("got %+v and %+v", r, r.Server)
	}
	if r.Kernels != "avx2" || *r.Peak != 1e9 || r.Stock.PaperTokens != r.Stepbeam.PaperTokens || *r.Stock.RowsPerBatch < 1 || r.Server.RowsPerBatch != nil {
		t.Errorf("got %+v and %+v", r, r.Stock)
	}
	if r.Work.LogitRows == 0 || r.Work.LogitRows >= r.Work.Rows || r.Stepbeam.PreambleTokens != 0 {
		t.Errorf("got %+v, with %d rows of examples", r.Work, r.Stepbeam.PreambleTokens)
	}
	if r.ComputedOverMinimum < 1 { // the command's tests bound it from above, with steps of a real length
		t.Errorf("computed %d rows for a minimum of %d", r.Work.Rows, r.Work.MinimumRows)
	}
}

func TestTheMinimumDoesNotDependOnTheCache(t *testing.T) {
	work := func(options enginetest.Options) Work {
		r, err := Bench{
			WarmUp: problem(0), Problems: problems(2), Stepbeam: fake(new(int), options, local), Log: t.Logf,
		}.Run(t.Context())
		if err != nil || r.VsServer != nil || r.VsNoReuse != nil || r.VsStock != nil || r.ShareOfPeak != nil {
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

func TestRatiosAreOfPacesAndTheSmallerIsQuoted(t *testing.T) {
	took := func(seconds float64, paper, generated int) *Timings {
		return &Timings{Timing: Timing{Seconds: seconds, PaperTokens: paper, GeneratedTokens: generated}}
	}
	r := Result{
		Stepbeam: *took(10, 2000, 200), Server: took(15, 1000, 150), Stock: took(40, 2000, 100),
		Work: Work{Rows: 110, LogitRows: 50, MinimumRows: 100, DecodeSeconds: 9},
	}
	r.derive(MultiplyAdds{Row: 10, Logits: 2}, 480)
	testkit.Equal(t, []float64{*r.VsServer, *r.VsServerGenerated, *r.VsStock, *r.VsStockGenerated}, []float64{3, 2, 4, 8})
	testkit.Equal(t, []float64{r.ComputedOverMinimum, r.ShareInLlama, *r.ShareOfPeak}, []float64{1.1, 0.9, 0.25})
	for _, figure := range []string{"2.00 ×", "4.00 ×", "25.0% of a peak"} {
		testkit.Contains(t, r.Text(), figure)
	}
}

func TestNoRoundStarvesTheQuestionsInFlight(t *testing.T) {
	sizes := func(questions, parallel int) (sizes []int) {
		for _, round := range split(problems(questions), parallel) {
			sizes = append(sizes, len(round))
		}
		return sizes
	}
	testkit.Equal(t, [][]int{sizes(1, 8), sizes(6, 8), sizes(33, 8), sizes(10, 1)}, [][]int{{1}, {6}, {16, 17}, {5, 5}})
}

func TestAPeerThatNeverStartsIsAnError(t *testing.T) {
	_, err := Bench{Problems: []search.Problem{problem(1)}, Peers: []Peer{{Flags: "a", Open: broken}, {Flags: "b", Open: broken}}, Log: t.Logf}.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "unknown flag") {
		t.Errorf("got %v", err)
	}
}
