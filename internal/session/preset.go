package session

import (
	"cmp"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/search"
)

// The presets hold the settings that Xie et al. 2023 published for each model and task, and our own.
// The floors come from the Codex scripts, with which the three Llama-2 scripts agree. Self-consistency follows
// the one Llama-2 baseline script, for GSM8K, and for Codex the authors' table of results and a comment in
// their arithmetic baseline script. docs/methods.md has the table of settings.

// frugalPreset is the preset that is ours.
const frugalPreset = "frugal"

// dvtsPreset is diverse verifier tree search (Beeching et al. 2024): independent
// subtrees, each of which keeps the best of four next steps, and then a weighted vote.
const dvtsPreset = "dvts"

// longPreset is the preset for models that reason at length. Its sampling is what Qwen3's and
// DeepSeek-R1's makers advise, since a thought at a low temperature tends to loop.
const longPreset = "long"

// LongContext is the context that goes with the preset long, where the memory allows.
const LongContext = 32768

// The paper's presets are each named for a model.
var presets = []string{"llama-2", "codex", frugalPreset, dvtsPreset, longPreset}

// A form is a task, solved in programs or in prose.
type form struct {
	task  string
	prose bool
}

const programs, prose = false, true

// The authors' scripts, where they depart from their code's defaults.
var (
	floors = map[string]float64{"csqa": 0.5, "date": 0.5, "strategyqa": 0.4, "sports": 0.4}

	llamaTemperatures = map[form]float64{{"aqua", programs}: 0.1, {"strategyqa", prose}: 1}

	// A Codex script that keeps the best beams stands for the pick best, and one that draws them for a vote.
	codexTemperatures = map[form]float64{
		{"svamp", programs}: 0.8, {"date", programs}: 0.1, {"objects", programs}: 0,
		{"strategyqa", prose}: 0.7, {"sports", prose}: 0,
	}
	codexVotes = map[form]struct{ temperature, beamTemperature, beamDecay float64 }{
		{"gsm8k", programs}:  {1, 0.5, 1},
		{"aqua", programs}:   {0.4, 0.2, 0.5},
		{"tabmwp", programs}: {1, 0.5, 0.5},
	}
	codexSamples = map[string]int{"aqua": 30, "svamp": 30, "tabmwp": 30}
)

// applyPreset sets a preset's settings for a task, given the Method and Pick in s. A task that has
// none of its own gets the general ones. The seed and RawProbability stay, and but for the preset long the limits on tokens.
func applyPreset(name, task string, style search.Style, s *search.Settings) error {
	if !slices.Contains(presets, name) {
		return badinput.Option("preset", "must be one of %v, not %q", presets, name)
	}
	if name == longPreset {
		s.Temperature, s.TopK, s.TopP = 0.6, 20, 0.95
		s.Step, s.MaxTokens, s.MaxStepTokens, s.MaxSteps = search.Paragraph, 16384, 1024, 1000
		return nil
	}
	if name == dvtsPreset {
		s.Method, s.Searches, s.Beams, s.Rollouts = search.Beam, 4, 1, 4
		s.Temperature, s.BeamTemperature, s.JudgeWeight, s.Pick = 0.8, 0, 1, search.Weighted
		return nil
	}
	if s.Temperature, s.TopP = 0.5, 1; name == frugalPreset {
		s.Method, s.Samples, s.Margin = search.Frugal, 6, 0.1
		return nil
	}
	s.Beams, s.JudgeWeight, s.BeamTemperature, s.BeamDecay = 5, 0.5, 0, 0.5
	s.Floor, s.MaxSteps, s.Searches = cmp.Or(floors[task], 0.6), 16, 1
	s.FullVote, s.StopConfidence = true, 0
	if f := (form{task, style == search.CoT}); name == "codex" {
		codex(f, style, s)
	} else {
		llama2(f, s)
	}
	return nil
}

func llama2(f form, s *search.Settings) {
	s.TopK, s.Rollouts, s.Samples = 50, 2, 10
	if s.Method == search.SelfConsistency {
		s.Temperature = 0.4
	} else if temperature, ok := llamaTemperatures[f]; ok {
		s.Temperature = temperature
	}
}

func codex(f form, style search.Style, s *search.Settings) {
	s.TopK, s.Rollouts, s.Samples = 0, 16, cmp.Or(codexSamples[f.task], 40)
	switch {
	case !s.Method.Guided():
	case s.Pick == search.Best:
		if temperature, ok := codexTemperatures[f]; ok {
			s.Temperature = temperature
		}
	default:
		s.Searches, s.BeamTemperature = 10, style.VotingTemperature()
		if v, ok := codexVotes[f]; ok {
			s.Temperature, s.BeamTemperature, s.BeamDecay = v.temperature, v.beamTemperature, v.beamDecay
		}
	}
}
