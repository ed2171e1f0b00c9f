package engine_test

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

func TestConformance(t *testing.T) {
	for name, o := range map[string]options{"tree": {}, "naive": {NoReuse: true}, "tight": {Cells: 256, Sequences: 2, BatchRows: 3}} {
		o.Pieces = []string{"\n   ", "ab", "ba"}
		o.Next = func(text string) odds {
			if len(text) < 50 {
				return endless(text)
			}
			return nil
		}
		t.Run(name, func(t *testing.T) { enginetest.TestModel(t, fake(t, o)) })
	}
}

func TestWhereRolloutsEnd(t *testing.T) {
	afterLine := func(text string) (int, bool) {
		cut, stop := engine.StopAt("\n")(text)
		return cut + 1, stop
	}
	for name, c := range map[string]struct {
		tokens    []string
		stop      engine.StopRule
		maxTokens int
		text      string
		pieces    int
		end       engine.End
	}{
		"end of text":                {[]string{"a", "b"}, nil, 9, "ab", 2, engine.EndOfText},
		"token limit":                {[]string{"a", "b", "c"}, nil, 2, "ab", 2, engine.CutOff},
		"stop on the last token":     {[]string{"a", "\n", "c"}, afterLine, 2, "a\n", 2, engine.Stopped},
		"stop string in 3 tokens":    {[]string{"ok", "ST", "O", "P!"}, engine.StopAt("STOP"), 9, "ok", 1, engine.Stopped},
		"earliest of two stops":      {[]string{"a", "xy"}, engine.StopAt("y", "x"), 9, "a", 1, engine.Stopped},
		"full stop and break as one": {[]string{"Done", ".\n", "Next"}, afterLine, 9, "Done.\n", 2, engine.Stopped},
		"split characters":           {[]string{"\xF0", "\x9F\x98", "\x8A\xE7", "\xAD", "\x94"}, nil, 9, "😊答", 5, engine.EndOfText},
		"limit inside a character":   {[]string{"a", "\xE7", "\xAD", "\x94"}, nil, 3, "a", 1, engine.CutOff},
		"bytes that are no text":     {[]string{"\xE7", "a"}, nil, 9, "\uFFFDa", 2, engine.EndOfText},
		"cut inside a character":     {[]string{"a答"}, func(string) (int, bool) { return 2, true }, 9, "a", 1, engine.Stopped},
	} {
		t.Run(name, func(t *testing.T) {
			stop := func(text string) (int, bool) {
				if !utf8.ValidString(text) {
					t.Errorf("the stop rule saw %q", text)
				}
				if c.stop == nil {
					return 0, false
				}
				return c.stop(text)
			}
			got := sample(t, reciting(t, c.tokens...), engine.SampleRequest{
				Prompt: engine.Text(">"), Seeds: seeds(1), MaxTokens: c.maxTokens, Stop: stop,
			}).Rollouts[0]
			if got.Text != c.text || len(got.Pieces) != c.pieces || got.End != c.end {
				t.Errorf("got %+v, want %q in %d pieces, ended by %q", got, c.text, c.pieces, c.end)
			}
		})
	}
}

func TestSamplingDrawsFromTheShapedDistribution(t *testing.T) {
	raw := odds{"a": 0.5, "b": 0.3, "c": 0.15, "d": 0.05}
	for name, c := range map[string]struct {
		sampling engine.Sampling
		want     odds
	}{
		"raw":         {engine.Sampling{Temperature: 1}, raw},
		"greedy":      {engine.Sampling{}, odds{"a": 1}},
		"top-k":       {engine.Sampling{Temperature: 0.5, TopK: 2}, odds{"a": 25. / 34, "b": 9. / 34}},
		"top-p":       {engine.Sampling{Temperature: 1, TopP: 0.9}, odds{"a": 10. / 19, "b": 6. / 19, "c": 3. / 19}},
		"nearly cold": {engine.Sampling{Temperature: 1e-300}, odds{"a": 1}},
	} {
		t.Run(name, func(t *testing.T) {
			const n = 4000
			f := fake(t, options{Next: func(string) odds { return raw }})
			counts := odds{}
			for _, r := range sample(t, f, engine.SampleRequest{Prompt: engine.Text(">"), Seeds: seeds(n), Sampling: c.sampling, MaxTokens: 1}).Rollouts {
				if p := r.Pieces[0]; !near(p.LogProb, c.want[r.Text]) || !near(p.RawLogProb, raw[r.Text]) {
					t.Fatalf("drew %+v", p)
				}
				counts[r.Text]++
			}
			for text, p := range c.want {
				if math.Abs(counts[text]/n-p) > 4*math.Sqrt(p*(1-p)/n) {
					t.Errorf("drew %q %v times in %d, want a share of %v", text, counts[text], n, p)
				}
			}
		})
	}
}

func TestHealingLetsALineBreakTakeItsIndentation(t *testing.T) {
	f := fake(t, options{Pieces: []string{"\n   ", " x"}, Next: func(text string) odds {
		return map[string]odds{
			"f():":      {"#": 0.6, "\n   ": 0.3, "\n": 0.1},
			"f():\n":    {"g": 1}, // after a bare break, the function is over
			"f():\n   ": {" x": 1},
		}[text]
	}})
	request := engine.SampleRequest{Prompt: engine.Text("f():\n"), Seeds: seeds(40), MaxTokens: 2, Sampling: engine.Sampling{Temperature: 1}}
	request.Stop = func(text string) (int, bool) { return len(text), text == "g" }
	seen := map[string]bool{}
	for _, r := range sample(t, f, request).Rollouts {
		seen[r.Text] = true
		first := r.Pieces[0]
		indented := r.Text == "    x" && first.Offset == -1 && near(first.LogProb, 0.75) && near(first.RawLogProb, 0.3)
		if !indented && (r.Text != "g" || len(r.Pieces) != 1 || first.Offset != 0) {
			t.Errorf("got %+v", r)
		}
	}
	if len(seen) != 2 {
		t.Errorf("saw only %v", seen)
	}
}

func TestHealingMaySpellTheBoundaryInShorterTokens(t *testing.T) {
	f := fake(t, options{Pieces: []string{"\n\n", "\n\n\n", "\n x"}, Next: func(text string) odds {
		return map[string]odds{"a": {"\n": 1}, "a\n": {"z": 9, "\n x": 1}}[text]
	}})
	got := sample(t, f, engine.SampleRequest{Prompt: engine.Text("a\n\n"), Seeds: seeds(1), MaxTokens: 1}).Rollouts[0]
	if got.Text != " x" {
		t.Errorf("got %+v", got)
	}
}

func TestAStepThatEndsInsideATokenStillMatchesTheCache(t *testing.T) {
	f := reciting(t, "Done", ".\n", "Next")
	var scope engine.Scope
	defer scope.Close()
	request := engine.SampleRequest{Prompt: engine.Text(">"), Scope: &scope, Seeds: seeds(1), MaxTokens: 2}
	request.Prompt = request.Prompt.Append(sample(t, f, request).Rollouts[0].Text)
	if got := sample(t, f, request); got.Rollouts[0].Text != "Next" || got.Usage.Reused != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestBadRequestsAreErrors(t *testing.T) {
	good := engine.SampleRequest{Prompt: engine.Text(">"), Seeds: seeds(1), MaxTokens: 1}
	for name, spoil := range map[string]func(*engine.SampleRequest){
		"empty prompt": func(r *engine.SampleRequest) { r.Prompt = engine.Text("") },
		"preamble":     func(r *engine.SampleRequest) { r.Prompt.Preamble = 2 },
		"no tokens":    func(r *engine.SampleRequest) { r.MaxTokens = 0 },
		"temperature":  func(r *engine.SampleRequest) { r.Sampling.Temperature = math.NaN() },
		"top-k":        func(r *engine.SampleRequest) { r.Sampling.TopK = -1 },
		"top-p":        func(r *engine.SampleRequest) { r.Sampling.TopP = 2 },
	} {
		bad := good
		spoil(&bad)
		results, err := fake(t, options{}).Sample(t.Context(), []engine.SampleRequest{bad, good})
		if err != nil || !badinput.Is(results[0].Err) || results[1].Err != nil {
			t.Errorf("%s: got %+v, %v", name, results, err)
		}
	}
}

func TestADrawThatOnlyRepeatsThePromptIsNotCounted(t *testing.T) {
	f := enginetest.NewFake(enginetest.Options{Pieces: []string{"\n\n"}, Next: func(text string) map[string]float64 {
		if strings.HasSuffix(text, "\n") {
			return map[string]float64{"B": 1}
		}
		return map[string]float64{"\n": 1}
	}})
	defer f.Close()
	results, err := f.Sample(t.Context(), []engine.SampleRequest{{Prompt: engine.Text("assistant\n"), Seeds: []uint64{0}, MaxTokens: 1}})
	if err != nil || results[0].Rollouts[0].Text != "B" {
		t.Errorf("got %+v, %v", results, err)
	}
}
