package search

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// A conduct is what a method does with each of the [Settings], by its name in JSON.
// A setting that is named nowhere in it plays no part.
type conduct struct {
	uses []string
	// imposes has the values that the method takes where others would give another result.
	imposes map[string]any
	// idles has the values that switch off what the method has no use for.
	idles map[string]any
}

var (
	usedByAll = []string{"method", "seed", "max_tokens"}
	drawing   = []string{"temperature", "top_k", "top_p", "raw_probability"}
	stopping  = []string{"full_vote", "stop_confidence"}
	searching = slices.Concat(drawing, stopping, []string{
		"step", "beams", "rollouts", "beam_temperature", "beam_decay", "floor", "max_steps", "max_step_tokens", "searches", "pick",
	})
	oneSample = conduct{uses: slices.Concat(drawing, []string{"step"})}
)

var conducts = map[Method]conduct{
	Beam: {uses: slices.Concat(searching, []string{"judge_weight", "lazy_judge"})},
	// P depends on the script. It cannot even choose within a language: one whose P is
	// always near 1 would keep its highest Cs for the next step, and the others would not.
	CrossBeam:       {uses: searching, imposes: map[string]any{"judge_weight": 1.0}, idles: map[string]any{"lazy_judge": false}},
	SelfConsistency: {uses: slices.Concat(oneSample.uses, stopping, []string{"samples"}), imposes: map[string]any{"pick": Vote}},
	CLSP:            {uses: slices.Concat(oneSample.uses, stopping), imposes: map[string]any{"pick": Vote}},
	// A line is corrected before the next builds on it, and the greedy chain must share a scale with the rest.
	Frugal: {
		uses:    slices.Concat(drawing, []string{"samples", "margin", "full_vote"}),
		imposes: map[string]any{"pick": Weighted, "step": Line, "raw_probability": true},
	},
	Greedy:    {uses: []string{"step"}, idles: map[string]any{"temperature": 0.0}},
	Direct:    {idles: map[string]any{"temperature": 0.0}},
	NativeCoT: oneSample, EnglishCoT: oneSample, TranslateEn: oneSample, CLP: oneSample, CrossToT: oneSample,
}

// conduct is that of the method on a problem that is [Problem.PosedFor] some method.
func (s Settings) conduct(posedFor Method) conduct {
	if s.Method == Direct && posedFor == Direct { // it samples like the methods whose baseline it is
		return conduct{uses: drawing}
	}
	return conducts[s.Method]
}

// byName returns the settings' fields, which can be set.
func (s *Settings) byName() map[string]reflect.Value {
	fields, all := map[string]reflect.Value{}, reflect.ValueOf(s).Elem()
	for i := range all.NumField() {
		fields[all.Type().Field(i).Tag.Get("json")] = all.Field(i)
	}
	return fields
}

// InEffect returns the settings with whatever their method fixes, for a problem that is [Problem.PosedFor] some method.
func (s Settings) InEffect(posedFor Method) Settings {
	c, fields := s.conduct(posedFor), s.byName()
	for _, fixed := range []map[string]any{c.imposes, c.idles} {
		for name, value := range fixed {
			fields[name].Set(reflect.ValueOf(value))
		}
	}
	s.RawProbability = s.RawProbability || s.Temperature == 0
	return s
}

// whyUnused returns "" for a setting that is used, and otherwise the condition under which it is not.
func (s Settings) whyUnused(name string, style Style, posedFor Method) string {
	switch {
	case !slices.Contains(usedByAll, name) && !slices.Contains(s.conduct(posedFor).uses, name):
		return "on the method " + string(s.Method)
	case name == "step" && style != CoT:
		return "on programs"
	case slices.Contains(stopping, name) && s.Method.Guided() && s.Pick == Best:
		return "with the pick best"
	}
	return ""
}

// WithoutUnused returns the settings with the default in place of each that their
// method does not use on a problem of some style that is [Problem.PosedFor] some method.
func (s Settings) WithoutUnused(style Style, posedFor Method) Settings {
	used, given := DefaultSettings(), s.byName()
	for name, field := range used.byName() {
		if s.whyUnused(name, style, posedFor) == "" {
			field.Set(given[name])
		}
	}
	return used
}

// An Objection says that a method cannot honour a setting.
type Objection struct {
	Setting string // its name in JSON
	Reason  string // which goes on from that name
	// Contradicts is whether the result would be other than was asked for. If not, the setting only has no effect.
	Contradicts bool
}

// Objections returns one for each setting that was chosen, by its name in JSON, and that the
// method cannot honour on a problem of some style that is [Problem.PosedFor] some method.
func (s Settings) Objections(style Style, posedFor Method, chosen func(name string) bool) (objections []Objection) {
	c, fields := s.conduct(posedFor), s.byName()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		value, imposed := fields[name].Interface(), c.imposes[name]
		switch unused := s.whyUnused(name, style, posedFor); {
		case !chosen(name) || value == imposed || value == c.idles[name]:
		case imposed != nil:
			objections = append(objections, Objection{name, fmt.Sprintf("cannot be %v with the method %s, which always takes %v", value, s.Method, imposed), true})
		case unused != "":
			objections = append(objections, Objection{name, "has no effect " + unused, false})
		}
	}
	return objections
}
