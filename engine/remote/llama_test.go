package remote

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/enginetest"
)

func TestLlamaConforms(t *testing.T) {
	for _, slots := range []int{1, 4, 15} {
		t.Run(fmt.Sprint(slots, "Slots"), func(t *testing.T) { enginetest.TestModel(t, (&mockLlama{slots: slots}).open(t)) })
	}
}

func TestRolloutsEqualTheLocalEngines(t *testing.T) {
	const program = "f:\n  a(1)\n  é = 2\nb<end>"
	local := enginetest.NewFake(enginetest.Options{Pieces: pieces[2:], Next: func(text string) map[string]float64 {
		return map[string]float64{textOf(split(program[len(text):], true)[0]): 1}
	}})
	defer local.Close()
	for name, request := range map[string]engine.SampleRequest{
		"one line":           {Stop: afterLines(1), MaxTokens: 50},
		"within a line":      {Stop: engine.StopAt("1"), MaxTokens: 50},
		"two lines":          {Stop: engine.StopAt("é"), MaxTokens: 50},
		"to the end":         {MaxTokens: 50},
		"cut off":            {Stop: afterLines(9), MaxTokens: 3},
		"cut off as it ends": {Stop: afterLines(9), MaxTokens: 5},
		"only healing":       {MaxTokens: 1},
		"half a character":   {MaxTokens: 8},
	} {
		request.Prompt, request.Seeds = engine.Text("f:\n"), []uint64{1, 2}
		want, got := sample(t, local, request)[0], sample(t, (&mockLlama{script: program, slots: 1}).open(t), request)[0]
		w, g := want.Rollouts[1], got.Rollouts[1]
		if g.Text != w.Text || g.End != w.End || g.Pieces[0].Offset != w.Pieces[0].Offset || got.Usage.Generated != want.Usage.Generated {
			t.Errorf("%s:\ngot  %+v\nwant %+v", name, got, want)
		}
	}
}

func TestALineWithASplitCharacterGoesOn(t *testing.T) {
	m := (&mockLlama{script: "f: é\n  b\n", slots: 1}).open(t)
	got := sample(t, m, engine.SampleRequest{Prompt: engine.Text("f:"), Seeds: []uint64{1}, MaxTokens: 50, Stop: afterLines(2)})[0]
	if got.Rollouts[0].Text != " é\n  b\n" {
		t.Errorf("got %+v", got)
	}
}

func TestAStepWastesNoRow(t *testing.T) {
	mock := &mockLlama{script: "f:\n  a(1)\n  b", slots: 6}
	got := sample(t, mock.open(t), engine.SampleRequest{
		Prompt: engine.Prompt{Parts: []engine.Part{{Text: "f"}, {Text: ":\n"}}, Preamble: 1},
		Seeds:  []uint64{1, 2, 3}, Sampling: engine.Sampling{Temperature: 1, TopK: 5}, MaxTokens: 50, Stop: afterLines(1),
	})[0].Usage
	// Three prompt rows and the healed token are shared. Each rollout draws four more, and evaluates three.
	want := engine.Usage{Prompt: 4, Preamble: 2, Generated: 15, Computed: 13, Reused: 8, PreambleComputed: 2, PreambleTime: got.PreambleTime}
	if got != want || mock.rows != want.Computed || got.PreambleTime <= 0 {
		t.Errorf("got %+v for %d rows, want %+v", got, mock.rows, want)
	}
}

func TestLogProbIsUnderTheSampling(t *testing.T) {
	m := (&mockLlama{slots: 1}).open(t)
	top := script("").predict(split("x", false))
	piece := sample(t, m, engine.SampleRequest{
		Prompt: engine.Text("x"), Seeds: []uint64{1}, Sampling: engine.Sampling{Temperature: 0.5, TopK: 2}, MaxTokens: 1,
	})[0].Rollouts[0].Pieces[0]
	want := 2*piece.RawLogProb - math.Log(math.Exp(2*top[0].LogProb)+math.Exp(2*top[1].LogProb))
	if math.Abs(piece.LogProb-want) > 1e-9 || piece.RawLogProb != script("").logProb(piece.Text) {
		t.Errorf("got %+v, want %v", piece, want)
	}
}

func TestRareAndLongLabelsAreExact(t *testing.T) {
	mock := &mockLlama{slots: 1}
	m, labels := mock.open(t), []string{"a", "A", " A", "B", "ab A", "é"}
	got := score(t, m, engine.Text("x"), labels...)
	for i, label := range labels {
		if want := mock.logProb(label); got.Err != nil || math.Abs(got.LogProbs[i]-want) > 1e-9 {
			t.Fatalf("%q: got %+v, want %v", label, got, want)
		}
	}
	for range 3 {
		score(t, m, engine.Text("x"), labels[:4]...)
	}
	before := len(mock.requests)
	if score(t, m, engine.Text("x"), labels[:4]...); len(mock.requests) != before+1 {
		t.Errorf("rare labels still take %d requests", len(mock.requests)-before)
	}
}

func TestOnlyMarkupBecomesControlTokens(t *testing.T) {
	server := (&mockLlama{slots: 1}).open(t).dialect.(*llamaServer)
	got, err := server.tokenize(t.Context(), []engine.Part{{Text: "<s> ", Markup: true}, {Text: "A<s>"}, {Text: "<end>", Markup: true}})
	if want := slices.Concat([]token{bos}, split(" A<s>", false), []token{end}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func withPreamble(letter, rest string) engine.Prompt {
	return engine.Prompt{Parts: []engine.Part{{Text: strings.Repeat(letter, 300)}, {Text: rest}}, Preamble: 1}
}

// scoreAll returns the rows that the prompts took.
func scoreAll(t *testing.T, m *Model, prompts ...engine.Prompt) (computed int) {
	t.Helper()
	var requests []engine.ScoreRequest
	for _, prompt := range prompts {
		requests = append(requests, engine.ScoreRequest{Prompt: prompt, Labels: []string{" "}})
	}
	results, err := m.Score(t.Context(), requests)
	for _, result := range results {
		computed, err = computed+result.Usage.Computed, errors.Join(err, result.Err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return computed
}

func TestOneSlotComputesEachPrefixOfACallOnce(t *testing.T) {
	a, b := strings.Repeat("a", 20), strings.Repeat("b", 20)
	got := scoreAll(t, (&mockLlama{slots: 1}).open(t),
		withPreamble("p", a+"1"), withPreamble("p", b+"1"), withPreamble("p", a+"2"), withPreamble("p", b+"2"))
	if want := 301 + 2*20 + 4; got != want {
		t.Errorf("computed %d rows, want %d", got, want)
	}
}

func TestGeneratorAndJudgeKeepTheirPreambles(t *testing.T) {
	for _, slots := range []int{2, 4, 9} {
		mock := &mockLlama{slots: slots}
		m := mock.open(t)
		for round := range 5 {
			before := mock.rows
			var requests []engine.SampleRequest
			var verdicts []engine.Prompt
			for beam := range 4 {
				text := fmt.Sprint(round, beam)
				verdicts = append(verdicts, withPreamble("j", text))
				requests = append(requests, engine.SampleRequest{
					Prompt: withPreamble("g", text), Seeds: []uint64{1, 2}, Sampling: engine.Sampling{Temperature: 1, TopK: 5}, MaxTokens: 2,
				})
			}
			sample(t, m, requests...)
			scoreAll(t, m, verdicts...)
			if rows := mock.rows - before; round > 0 && rows > 300 {
				t.Errorf("%d slots: round %d computed a preamble again, in %d rows", slots, round, rows)
			}
		}
	}
}

func TestAServerThatClearsSlotsChoosesThem(t *testing.T) {
	m := (&mockLlama{slots: 1, clears: true}).open(t)
	scoreAll(t, m, withPreamble("p", "1"), withPreamble("p", "2"))
	if got := scoreAll(t, m, withPreamble("p", "3")); got != 1 {
		t.Errorf("computed %d rows", got)
	}
}

func TestAFullSharedCacheLeadsToFewerSlots(t *testing.T) {
	m := (&mockLlama{slots: 6, cells: 400}).open(t)
	if got := scoreAll(t, m, withPreamble("p", "1"), withPreamble("p", "2"), withPreamble("p", "3")); got != 304 {
		t.Errorf("computed %d rows", got)
	}
	if got := score(t, m, engine.Text(strings.Repeat("x", 500)), "a"); !cacheOverflowed(got.Err) {
		t.Errorf("a prompt that can never fit got %+v", got)
	}
}

func TestTooLongAdvisesOnTheServersFlags(t *testing.T) {
	got := score(t, (&mockLlama{slots: 1}).open(t), engine.Text(strings.Repeat("x", mockContext)), "a")
	if !isTooLong(got.Err) || !strings.Contains(got.Err.Error(), "-np") {
		t.Errorf("got %v", got.Err)
	}
}
