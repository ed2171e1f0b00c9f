package search

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Flag returns the setting's name on a command line.
func (s Setting) Flag() string { return strings.ReplaceAll(s.Name, "_", "-") }

func (s Setting) in(settings *Settings) reflect.Value {
	return reflect.ValueOf(s.Field(settings)).Elem()
}

// Uses reports whether the method reads a setting, by its name in JSON.
func (m Method) Uses(name string) bool {
	return slices.ContainsFunc(allSettings, func(s Setting) bool { return s.Name == name && m.entry().reads(s) })
}

func (m method) reads(s Setting) bool {
	return s.Group == General || slices.Contains(m.uses, s.Group) || slices.Contains(m.uses, s.Name)
}

// Defaults returns [DefaultSettings] with the method, and what it prefers.
func (m Method) Defaults() Settings {
	s := DefaultSettings()
	s.Method = m
	return s.WithPreferences()
}

// WithPreferences returns the settings with the method's own defaults, where it has any.
func (s Settings) WithPreferences() Settings { return s.with(s.Method.entry().prefers) }

// SwitchedFrom returns settings that were another method's, with this method's default for each
// that either method prefers and that was not chosen, by its name in JSON. A value that the other
// method has no use for, and that is not its default, was set for this one and stays.
func (s Settings) SwitchedFrom(other Method, chosen func(name string) bool) Settings {
	defaults, othersDefaults := s.Method.Defaults(), other.Defaults()
	for _, setting := range allSettings {
		own, others := s.Method.entry().prefers[setting.Name], other.entry().prefers[setting.Name]
		setForThis := !other.Uses(setting.Name) && !setting.in(&s).Equal(setting.in(&othersDefaults))
		if own != others && !chosen(setting.Name) && !setForThis {
			setting.in(&s).Set(setting.in(&defaults))
		}
	}
	return s
}

func (s Settings) with(values map[string]any) Settings {
	for _, setting := range allSettings {
		if value, ok := values[setting.Name]; ok {
			setting.in(&s).Set(reflect.ValueOf(value))
		}
	}
	return s
}

// entryFor returns the method's entry, for a problem that is [Problem.BuiltFor] some method.
func (s Settings) entryFor(builtFor Method) method {
	m := s.Method.entry()
	if m.AnswerOnly && builtFor == s.Method { // it samples like the methods whose baseline it is
		m.uses, m.idles = []string{Sampling}, nil
	}
	return m
}

// InEffect returns the settings with whatever their method fixes, for a problem that is [Problem.BuiltFor] some method.
func (s Settings) InEffect(builtFor Method) Settings {
	m := s.entryFor(builtFor)
	s = s.with(m.imposes).with(m.idles)
	s.RawProbability = s.RawProbability || s.Temperature == 0
	return s
}

// whyUnused returns "" for a setting that is used, and otherwise the condition under which it is not.
func (s Settings) whyUnused(setting Setting, style Style, builtFor Method) string {
	switch m := s.entryFor(builtFor); {
	case !m.reads(setting):
		return "on the method " + string(s.Method)
	case setting.Name == "step" && style != CoT:
		return "on programs"
	case setting.Group == Stopping && m.Stepwise && s.Pick == Best:
		return "with the pick best"
	}
	return ""
}

// WithoutUnused returns the settings with the default in place of each that their
// method does not use on a problem of some style that is [Problem.BuiltFor] some method.
func (s Settings) WithoutUnused(style Style, builtFor Method) Settings {
	used := DefaultSettings()
	for _, setting := range allSettings {
		if s.whyUnused(setting, style, builtFor) == "" {
			setting.in(&used).Set(setting.in(&s))
		}
	}
	return used
}

// An Objection says that a setting is out of range, or that a method cannot honour it.
type Objection struct {
	Setting string // its name in JSON
	Reason  string // which goes on from that name
	// Contradicts is whether the result would be other than was asked for. If not, the setting only has no effect.
	Contradicts bool
}

// Error names the setting by its flag.
func (o Objection) Error() string { return "--" + Setting{Name: o.Setting}.Flag() + " " + o.Reason }

// Check returns an [Objection] for each setting that is out of range. It leaves
// out those that the method does not use, unless they shape every rollout.
func (s Settings) Check() (err error) {
	m := s.Method.entry()
	for _, setting := range allSettings {
		matters := m.reads(setting) || setting.Group == Sampling || setting.Name == "step"
		if !matters || setting.check == nil {
			continue
		}
		if reason := setting.check(s); reason != "" {
			err = errors.Join(err, badinput.Blame(setting.Flag(), badinput.Errorf("%w", Objection{setting.Name, reason, true})))
		}
	}
	return err
}

// Objections returns one for each setting that was chosen, by its name in JSON, and that the
// method cannot honour on a problem of some style that is [Problem.BuiltFor] some method.
func (s Settings) Objections(style Style, builtFor Method, chosen func(name string) bool) (objections []Objection) {
	m := s.entryFor(builtFor)
	for _, setting := range allSettings {
		name, value := setting.Name, setting.in(&s).Interface()
		switch imposed, unused := m.imposes[name], s.whyUnused(setting, style, builtFor); {
		case !chosen(name) || value == imposed || value == m.idles[name]:
		case imposed != nil:
			objections = append(objections, Objection{name, fmt.Sprintf("cannot be %v with the method %s, which always takes %v", value, s.Method, imposed), true})
		case unused != "":
			objections = append(objections, Objection{name, "has no effect " + unused, false})
		}
	}
	return objections
}
