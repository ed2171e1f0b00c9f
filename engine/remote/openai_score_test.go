package remote

import (
	"math"
	"testing"

	"github.com/stepbeam/stepbeam/engine"
)

// The mocks' model spells " B" with two tokens, so it is never listed.
var verdicts = []string{"A", " A", "B", " B"}

func judge(t *testing.T, m *Model) (a, b float64) {
	t.Helper()
	got, err := m.Score(t.Context(), []engine.ScoreRequest{{Prompt: engine.Text("x"), Labels: verdicts, SumsSpellings: true}})
	if err != nil || got[0].Err != nil {
		t.Fatalf("got %+v, %v", got, err)
	}
	logs := got[0].LogProbs
	return math.Exp(logs[0]) + math.Exp(logs[1]), math.Exp(logs[2]) + math.Exp(logs[3])
}

func TestOnlyAVerdictWithNoListedSpellingIsEchoed(t *testing.T) {
	for _, c := range []struct {
		odds   map[string]float64
		echoes int32
	}{{map[string]float64{" A": 0.6, "B": 0.3}, 0}, {map[string]float64{" A": 0.6, "B": 1e-5}, 2}} {
		mock := mockVLLM()
		mock.model = favouring(c.odds)
		m, wantB := mock.open(t), c.odds["B"]
		if space, _ := spelled(mock.model(split("x", false)), " "); c.echoes > 0 {
			wantB *= 1 + math.Exp(space)
		}
		if a, b := judge(t, m); math.Abs(a-0.6) > 1e-9 || math.Abs(b/wantB-1) > 1e-9 || mock.counts.echoes.Load() != c.echoes {
			t.Errorf("%v: got %v and %v with %d echoes", c.odds, a, b, mock.counts.echoes.Load())
		}
		want, _ := spelled(mock.model(split("x", false)), "A")
		if got := score(t, m, engine.Text("x"), verdicts...); got.Err != nil || got.LogProbs[0] != want {
			t.Errorf("%v: asked for each spelling, got %+v, want %v first", c.odds, got, want)
		}
	}
}

func TestVerdictsAreRightWhateverTokensAreCalled(t *testing.T) {
	for _, name := range []func(string) string{decodedAlone, undecoded} {
		for _, odds := range []map[string]float64{{" A": 0.6, "A": 0.1, "B": 0.2}, {" A": 0.1, "A": 0.6, "B": 0.2}, {"A": 0.7, "B": 0.2}} {
			mock := mockSGLang()
			mock.name, mock.model = name, favouring(odds)
			if a, b := judge(t, mock.open(t)); math.Abs(a-0.7) > 1e-6 || math.Abs(b-0.2) > 0.01 {
				t.Errorf("%v with the name %q: got %v and %v", odds, name(" A"), a, b)
			}
		}
	}
}

func TestComputedIsAnUpperBoundWithoutCachedTokens(t *testing.T) {
	for cached, computed := range map[int]int{0: 5, 3: 2} {
		mock := mockVLLM()
		mock.cached = cached
		m := mock.open(t)
		if m.ComputedIsUpperBound() {
			t.Error("nothing has been counted yet")
		}
		if got := score(t, m, engine.Text("xxxxx")); got.Usage.Computed != computed || m.ComputedIsUpperBound() != (cached == 0) {
			t.Errorf("with %d cached, got %+v and %v", cached, got, m.ComputedIsUpperBound())
		}
	}
}
