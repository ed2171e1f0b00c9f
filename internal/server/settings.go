package server

import (
	"errors"
	"maps"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/search"
)

// Methods returns those that can answer any request. The others need prompts of their own.
func Methods() []search.Method {
	return slices.DeleteFunc(search.Methods(), func(m search.Method) bool { return !m.Traits().Served })
}

// settingFields points each field of a request at its setting. The names are those of run.json.
func settingFields(s *search.Settings) map[string]any {
	fields := map[string]any{}
	for _, setting := range search.AllSettings() {
		fields[setting.Name] = setting.Field(s)
	}
	fields["seed"] = (*seed)(&s.Seed)
	return fields
}

// applyDefaults checks a request's settings, and fills in those that follow from the ones given in place of the defaults.
func (o *Options) applyDefaults(r *request, given fields, defaults search.Settings, style search.Style) error {
	s := &r.settings
	if !s.Method.Traits().Served {
		return invalid("method", "must be one of %v, not %.40q", Methods(), s.Method)
	}
	*s = s.SwitchedFrom(defaults.Method, given.has)
	if s.TopP == 0 { // OpenAI allows it, and it leaves the likeliest token
		s.TopP, s.TopK = 1, 1
	}
	if s.TopK == -1 { // as vLLM and SGLang spell it
		s.TopK = 0
	}
	votes, votedByDefault := s.Pick != search.Best, defaults.Pick != search.Best
	if votes != votedByDefault && !given.has("beam_temperature") && !o.FixedBeamTemperature {
		if s.BeamTemperature = 0; votes {
			s.BeamTemperature = style.VotingTemperature()
		}
	}
	if objection, ok := errors.AsType[search.Objection](s.Check()); ok {
		return invalid(objection.Setting, "%s", objection.Reason)
	}
	// Every rollout would be the same, so judging or voting would cost more and choose nothing.
	if s.Temperature == 0 && !given.has("method") && !s.Method.Traits().Corrects {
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

// Limits are the most that a request may ask for, by the name of its field.
type Limits map[string]int

// limited returns the values of the fields that have limits. The steps need none, since max_tokens bounds them.
func limited(s search.Settings, n int) map[string]int {
	return map[string]int{"beams": s.Beams, "rollouts": s.Rollouts, "samples": s.Samples, "searches": s.Searches, "max_tokens": s.MaxTokens, "n": n}
}

// NewLimits returns the operator's limits, and for the other fields the usual ones, raised to admit the defaults.
func NewLimits(given map[string]int, defaults search.Settings) (Limits, error) {
	limits, least := Limits{"beams": 8, "rollouts": 8, "samples": 40, "searches": 4, "max_tokens": 32768, "n": 16}, limited(defaults, 1)
	for name := range limits {
		limits[name] = max(limits[name], least[name])
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, known := limits[name]; !known {
			return nil, badinput.Errorf("--limits: %q is not one of %v", name, slices.Sorted(maps.Keys(limits)))
		} else if given[name] < least[name] {
			return nil, badinput.Errorf("--limits: %s=%d is under the default of %d; lower that too", name, given[name], least[name])
		}
		limits[name] = given[name]
	}
	return limits, nil
}

func (l Limits) check(s search.Settings, n int) error {
	asked := limited(s, n)
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		if asked[name] > l[name] {
			return badField("limit_exceeded", name, "may be at most %d on this server, not %d", l[name], asked[name])
		}
	}
	return nil
}
