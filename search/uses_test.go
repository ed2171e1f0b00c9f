package search

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestEveryMethodHasAConductOfRealSettings(t *testing.T) {
	s := DefaultSettings()
	for _, s.Method = range append([]Method{Beam, SelfConsistency, Greedy, Direct, Frugal}, crossLingual...) {
		c, ok := conducts[s.Method]
		testkit.Equal(t, ok, true)
		for _, name := range slices.Concat(c.uses, slices.Collect(maps.Keys(c.imposes)), slices.Collect(maps.Keys(c.idles))) {
			if !s.byName()[name].IsValid() {
				t.Errorf("%s names the setting %q", s.Method, name)
			}
		}
		testkit.NoError(t, s.InEffect("").Check())
	}
}

func TestAMethodObjectsToWhatItCannotHonour(t *testing.T) {
	for _, c := range []struct {
		method, posedFor Method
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
		s.byName()[c.setting].Set(reflect.ValueOf(c.value))
		testkit.Equal(t, s.Objections(c.style, c.posedFor, func(name string) bool { return name == c.setting }), c.want)
	}
}
