package session

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/search"
)

func applied(t *testing.T, name, task string, style search.Style, s search.Settings) search.Settings {
	t.Helper()
	if err := applyPreset(name, task, style, &s); err != nil {
		t.Fatal(err)
	}
	return s
}

// Each row is the arguments of one of the authors' scripts, or their code's defaults.
func TestSearchesHaveThePublishedSettings(t *testing.T) {
	type published struct {
		rollouts                                   int
		temperature, beamTemperature, decay, floor float64
	}
	for _, c := range []struct {
		name, task string
		style      search.Style
		pick       search.Pick
		want       published
	}{
		{"llama-2", "gsm8k", search.PAL, search.Vote, published{2, 0.5, 0, 0.5, 0.6}},
		{"llama-2", "aqua", search.PAL, search.Best, published{2, 0.1, 0, 0.5, 0.6}},
		{"llama-2", "strategyqa", search.CoT, search.Vote, published{2, 1, 0, 0.5, 0.4}},
		{"codex", "gsm8k", search.PAL, search.Vote, published{16, 1, 0.5, 1, 0.6}},
		{"codex", "gsm8k", search.CoT, search.Best, published{16, 0.5, 0, 0.5, 0.6}},
		{"codex", "aqua", search.PAL, search.Weighted, published{16, 0.4, 0.2, 0.5, 0.6}},
		{"codex", "svamp", search.PAL, search.Best, published{16, 0.8, 0, 0.5, 0.6}},
		{"codex", "asdiv", search.PAL, search.Best, published{16, 0.5, 0, 0.5, 0.6}},
		{"codex", "tabmwp", search.PAL, search.Vote, published{16, 1, 0.5, 0.5, 0.6}},
		{"codex", "date", search.PAL, search.Best, published{16, 0.1, 0, 0.5, 0.5}},
		{"codex", "objects", search.PAL, search.Best, published{16, 0, 0, 0.5, 0.6}},
		{"codex", "strategyqa", search.CoT, search.Best, published{16, 0.7, 0, 0.5, 0.4}},
		{"codex", "csqa", search.CoT, search.Best, published{16, 0.5, 0, 0.5, 0.5}},
		{"codex", "sports", search.CoT, search.Best, published{16, 0, 0, 0.5, 0.4}},

		// No script covers these.
		{"llama-2", "aqua", search.CoT, search.Best, published{2, 0.5, 0, 0.5, 0.6}},
		{"codex", "gsm8k", search.PAL, search.Best, published{16, 0.5, 0, 0.5, 0.6}},
		{"codex", "sports", search.CoT, search.Vote, published{16, 0.5, 0.2, 0.5, 0.4}},
		{"codex", "custom", search.PoT, search.Vote, published{16, 0.5, 0.5, 0.5, 0.6}},
	} {
		s := applied(t, c.name, c.task, c.style, search.Settings{Method: search.Beam, Pick: c.pick})
		if got := (published{s.Rollouts, s.Temperature, s.BeamTemperature, s.BeamDecay, s.Floor}); got != c.want || s.Beams != 5 {
			t.Errorf("%+v: got %+v", c, s)
		}
		if several := c.name == "codex" && c.pick != search.Best; (s.Searches == 10) != several {
			t.Errorf("%+v: got %d searches", c, s.Searches)
		}
	}
}

func TestSelfConsistencyDoesNotTakeTheSearchsTemperature(t *testing.T) {
	for _, c := range []struct {
		name, task    string
		temperature   float64
		samples, topK int
	}{{"llama-2", "aqua", 0.4, 10, 50}, {"codex", "objects", 0.5, 40, 0}, {"codex", "svamp", 0.5, 30, 0}} {
		s := applied(t, c.name, c.task, search.PAL, search.Settings{Method: search.SelfConsistency, Pick: search.Best})
		if s.Temperature != c.temperature || s.Samples != c.samples || s.TopK != c.topK {
			t.Errorf("%+v: got %+v", c, s)
		}
	}
}

func TestEveryPresetOfThePaperIsValidAndVotesInFull(t *testing.T) {
	for _, name := range []string{"llama-2", "codex"} {
		for _, method := range []search.Method{search.Beam, search.SelfConsistency, search.Greedy, search.Direct} {
			given := search.Settings{Method: method, Pick: search.Vote, Seed: 7, MaxTokens: 8, MaxStepTokens: 9, StopConfidence: 0.9}
			s := applied(t, name, "custom", search.CoT, given)
			if err := s.Check(); err != nil || !s.FullVote || s.Method != method || s.Pick != search.Vote || s.Seed != 7 || s.MaxTokens != 8 {
				t.Errorf("%s gave %+v: %v", name, s, err)
			}
		}
	}
}

func TestAnUnknownPresetIsBadInput(t *testing.T) {
	s := search.DefaultSettings()
	err := applyPreset("llama2", "gsm8k", search.PAL, &s)
	if !badinput.Is(err) || !strings.Contains(err.Error(), "llama-2") || s != search.DefaultSettings() {
		t.Errorf("got %v and %+v", err, s)
	}
}
