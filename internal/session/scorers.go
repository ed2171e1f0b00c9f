package session

import (
	"reflect"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/search"
)

// A NamedScorer is one that --scorer can choose.
type NamedScorer struct {
	Name, Help string
	search.Scorer
	UsesJudge bool // it asks [search.Candidate.Judge], which then gets a cache of its own
}

var scorers = []NamedScorer{
	{Name: "verdict", Help: "the judge's probability of A", Scorer: search.Verdict{}, UsesJudge: true},
	{Name: "trust", Help: "the generator's own certainty, with no judge", Scorer: search.Trust{}},
}

func scorersHelp() string {
	var each []string
	for _, s := range scorers {
		each = append(each, s.Name+", "+s.Help)
	}
	return "what rates the steps: " + strings.Join(each, "; ") + " (default: the method's own)"
}

// findScorer returns the zero value if none passes the test.
func findScorer(test func(NamedScorer) bool) NamedScorer {
	if i := slices.IndexFunc(scorers, test); i >= 0 {
		return scorers[i]
	}
	return NamedScorer{}
}

// ownScorer returns a method's, or the zero value if it takes none.
func ownScorer(m search.Method) NamedScorer {
	return findScorer(func(s NamedScorer) bool { return reflect.TypeOf(s.Scorer) == reflect.TypeOf(m.Traits().Scorer) })
}

// chosenScorer returns the zero value if --scorer names none.
func (o *Options) chosenScorer() NamedScorer {
	return findScorer(func(s NamedScorer) bool { return s.Name == o.Scorer })
}

func (o *Options) checkScorer() error {
	if o.Scorer == "" || o.chosenScorer().Scorer != nil {
		return nil
	}
	var names []string
	for _, s := range scorers {
		names = append(names, s.Name)
	}
	return badinput.Option("scorer", "must be one of %v, not %.40q", names, o.Scorer)
}

// scorerInEffect returns the zero value for a method that takes none.
func (o *Options) scorerInEffect() NamedScorer {
	if o.Scorer == "" || o.Method.Traits().Scorer == nil {
		return ownScorer(o.Method)
	}
	return o.chosenScorer()
}

// UsesJudge reports whether the method's chains are shown to a judge.
func (o *Options) UsesJudge() bool { return o.scorerInEffect().UsesJudge }

// ScorerToMeasure returns the one that was named, or else the preset's or the method's, or else the first.
func (o *Options) ScorerToMeasure() NamedScorer {
	var preset search.Settings
	_ = applyPreset(o.Preset, "", "", &preset) // an unknown one chooses no method
	for _, s := range []NamedScorer{o.chosenScorer(), ownScorer(preset.Method), ownScorer(o.Method)} {
		if s.Scorer != nil {
			return s
		}
	}
	return scorers[0]
}
