package server

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/search"
)

// Methods are those that can answer any request. The others need prompts of their own.
var Methods = []search.Method{search.Beam, search.Frugal, search.SelfConsistency, search.Greedy}

// settingFields points each field of a request at its setting. The names are those of run.json.
func settingFields(s *search.Settings) map[string]any {
	return map[string]any{
		"method": &s.Method, "seed": (*seed)(&s.Seed), "temperature": &s.Temperature, "top_k": &s.TopK, "top_p": &s.TopP,
		"raw_probability": &s.RawProbability, "max_tokens": &s.MaxTokens, "step": &s.Step,
		"samples": &s.Samples, "margin": &s.Margin, "full_vote": &s.FullVote, "stop_confidence": &s.StopConfidence,
		"beams": &s.Beams, "rollouts": &s.Rollouts, "judge_weight": &s.JudgeWeight, "lazy_judge": &s.LazyJudge,
		"beam_temperature": &s.BeamTemperature, "beam_decay": &s.BeamDecay, "floor": &s.Floor,
		"max_steps": &s.MaxSteps, "max_step_tokens": &s.MaxStepTokens, "searches": &s.Searches, "pick": &s.Pick,
	}
}

// settle checks a request's settings, and fills in those that follow from the ones given in place of the defaults.
func (o *Options) settle(r *request, given fields, defaults search.Settings, style search.Style) error {
	s := &r.settings
	if !slices.Contains(Methods, s.Method) {
		return invalid("method", "must be one of %v, not %.40q", Methods, s.Method)
	}
	if s.TopP == 0 { // OpenAI allows it, and it leaves the likeliest token
		s.TopP, s.TopK = 1, 1
	}
	votes, votedByDefault := s.Pick != search.Best, defaults.Pick != search.Best
	if votes != votedByDefault && !given.has("beam_temperature") && !o.FixedBeamTemperature {
		if s.BeamTemperature = 0; votes {
			s.BeamTemperature = style.VotingTemperature()
		}
	}
	if err := s.Check(); err != nil {
		return inFieldNames(err)
	}
	// Every rollout would be the same, so judging or voting would cost more and choose nothing.
	if s.Temperature == 0 && !given.has("method") && s.Method != search.Frugal {
		s.Method = search.Greedy
	}
	for _, objection := range s.Objections(style, "", given.has) {
		if objection.Contradicts {
			return badField("unsupported_parameter", objection.Setting, "%s", objection.Reason)
		}
		r.warnings = append(r.warnings, objection.Setting+" "+objection.Reason)
	}
	return nil
}

var flagName = regexp.MustCompile(`--[a-z][a-z-]*`)

// inFieldNames rewords the first complaint of [search.Settings.Check], which starts with a flag.
func inFieldNames(err error) error {
	complaint, _, _ := strings.Cut(err.Error(), "\n")
	complaint = flagName.ReplaceAllStringFunc(complaint, func(flag string) string { return strings.ReplaceAll(flag[2:], "-", "_") })
	field, rest, _ := strings.Cut(complaint, " ")
	return invalid(field, "%.200s", rest)
}
