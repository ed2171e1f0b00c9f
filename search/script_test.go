package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
)

type odds = map[string]float64

// A script is a fake model whose tokens are whole lines.
type script struct {
	next     map[string]odds    // by the chain's text; a text without an entry ends
	verdicts map[string]float64 // C, by the step's text; the default is 1/2
}

const (
	question = "Q\n"
	verdict  = "? ("
)

func (s script) model(t *testing.T, o enginetest.Options) *enginetest.Fake {
	t.Helper()
	seen := map[string]bool{enginetest.End: true}
	for _, lines := range s.next {
		for line := range lines {
			if len(line) > 1 && !seen[line] {
				seen[line], o.Pieces = true, append(o.Pieces, line)
			}
		}
	}
	slices.Sort(o.Pieces)
	o.Pieces = append(o.Pieces, " A", " B")
	o.Next = func(text string) odds {
		_, chain, _ := strings.Cut(text, question)
		if steps, judging := strings.CutSuffix(chain, verdict); judging {
			c := cmp.Or(s.verdicts[steps[strings.LastIndex(steps[:len(steps)-1], "\n")+1:]], 0.5)
			return odds{"A": c * 0.75, " A": c * 0.25, "B": (1 - c) * 0.25, " B": (1 - c) * 0.25, "?": (1 - c) * 0.5}
		}
		if next := s.next[chain]; next != nil {
			return next
		}
		return odds{enginetest.End: 1}
	}
	f := enginetest.NewFake(o)
	t.Cleanup(func() { f.Close() })
	return f
}

// problem's chains end with a line "=ANSWER". The answer "!" is a program that fails.
func problem(style Style) Problem {
	prompt := func(preamble, rest string) engine.Prompt {
		return engine.Prompt{Parts: []engine.Part{{Text: preamble}, {Text: question + rest}}, Preamble: 1}
	}
	return Problem{
		ID: "1", Style: style,
		Prompts:   []engine.Prompt{prompt("solve ", "")},
		Concludes: func(line string) bool { return strings.HasPrefix(line, "=") },
		Judge:     func(c Chain) (engine.Prompt, error) { return prompt("check ", c.Text()+verdict+"  "), nil },
		Read: func(_ context.Context, c Chain) (Reading, error) {
			_, answer, _ := strings.Cut(strings.TrimSpace(c.Text()), "=")
			if answer == "!" {
				return Reading{Failure: "it raised"}, nil
			}
			return Reading{Answer: Answer(answer)}, nil
		},
		Equal: func(_ context.Context, a, b Answer) (bool, error) { return a == b, nil },
	}
}

// solve runs the default settings, at temperature 1 and as changed.
func solve(t *testing.T, m engine.Model, p Problem, change func(*Settings)) (Result, []Round) {
	t.Helper()
	var rounds []Round
	solver := Solver{Generator: m, Settings: DefaultSettings(), Observe: func(r Round) { rounds = append(rounds, r) }}
	solver.Settings.Temperature = 1
	change(&solver.Settings)
	if solver.Settings.Method.CrossLingual() {
		p.BuiltFor = solver.Settings.Method
	}
	result, err := solver.Solve(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return result, rounds
}

// A recorder notes the requests for samples.
type recorder struct {
	engine.Model
	mutex    sync.Mutex
	requests []engine.SampleRequest
}

func (r *recorder) Sample(ctx context.Context, requests []engine.SampleRequest) ([]engine.SampleResult, error) {
	r.mutex.Lock()
	r.requests = append(r.requests, requests...)
	r.mutex.Unlock()
	return r.Model.Sample(ctx, requests)
}

func texts(chains []Chain) (list []string) {
	for _, c := range chains {
		list = append(list, strings.ReplaceAll(strings.TrimSpace(c.Text()), "\n", " "))
	}
	return list
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
