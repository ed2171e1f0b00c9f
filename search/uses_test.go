package search

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestEveryMethodsEntryIsWhole(t *testing.T) {
	for _, m := range methods {
		if m.Help == "" || m.solve == nil || m.Stepwise && (m.Scorer == nil || m.pick == nil) {
			t.Errorf("%s lacks its help or solve, or is stepwise without a scorer or a pick", m.name)
		}
		named := slices.Concat(m.uses, []string{cmp.Or(m.Size, "seed")})
		for _, values := range []map[string]any{m.prefers, m.imposes, m.idles} {
			named = slices.AppendSeq(named, maps.Keys(values))
		}
		for _, name := range named {
			if name == Other || !slices.ContainsFunc(allSettings, func(s Setting) bool { return s.Name == name || s.Group == name }) {
				t.Errorf("%s names %q, which is no setting or group", m.name, name)
			}
		}
		testkit.NoError(t, m.name.Defaults().InEffect("").Check())
	}
}

func TestEveryFieldOfSettingsHasItsEntry(t *testing.T) {
	var s Settings
	fields := reflect.ValueOf(&s).Elem()
	testkit.Equal(t, len(allSettings), fields.NumField())
	for i := range fields.NumField() {
		name, _, _ := strings.Cut(fields.Type().Field(i).Tag.Get("json"), ",")
		at := slices.IndexFunc(allSettings, func(e Setting) bool { return e.Name == name })
		if at < 0 || allSettings[at].Field(&s) != fields.Field(i).Addr().Interface() {
			t.Errorf("no entry of allSettings is named %s and points at that field", name)
		}
	}
}

func TestAnErrorCarriesItsSettingsName(t *testing.T) {
	s := DefaultSettings()
	s.TopK = -1
	err := s.Check()
	objection, _ := errors.AsType[Objection](err)
	testkit.Equal(t, objection.Setting, "top_k")
	testkit.Equal(t, badinput.Blamed(err), "top-k")
	testkit.Equal(t, badinput.Is(err), true)
	testkit.Equal(t, err.Error(), "--top-k must be from 0 to 1048576, not -1")
}

func TestAMethodObjectsToWhatItCannotHonour(t *testing.T) {
	for _, c := range []struct {
		method, builtFor Method
		style            Style
		setting          string
		value            any
		want             []Objection
	}{
		{SelfConsistency, "", CoT, "pick", Best, []Objection{{"pick", "cannot be best with the method self-consistency, which always takes vote", true}}},
		{SelfConsistency, "", CoT, "pick", Vote, nil},
		{CrossBeam, CrossBeam, CoT, "judge_weight", 0.5, []Objection{{"judge_weight", "cannot be 0.5 with the method cross-beam, which always takes 1", true}}},
		{Frugal, "", CoT, "step", Paragraph, []Objection{{"step", "cannot be paragraph with the method frugal, which always takes line", true}}},
		{Frugal, "", CoT, "stop_confidence", 0.9, []Objection{{"stop_confidence", "has no effect on the method frugal", false}}},
		{Greedy, "", CoT, "pick", Vote, []Objection{{"pick", "has no effect on the method greedy", false}}},
		{Greedy, "", CoT, "temperature", 0.0, nil},
		{Direct, "", CoT, "temperature", 0.7, []Objection{{"temperature", "has no effect on the method direct", false}}},
		{Direct, Direct, CoT, "temperature", 0.7, nil},
		{Beam, "", PAL, "step", Paragraph, []Objection{{"step", "has no effect on programs", false}}},
		{Beam, "", CoT, "full_vote", true, []Objection{{"full_vote", "has no effect with the pick best", false}}},
		{Beam, "", CoT, "beams", 3, nil},
	} {
		s := DefaultSettings()
		s.Method = c.method
		s = s.with(map[string]any{c.setting: c.value})
		testkit.Equal(t, s.Objections(c.style, c.builtFor, func(name string) bool { return name == c.setting }), c.want)
	}
}
