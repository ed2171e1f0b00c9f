package session

import (
	"cmp"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/verifier"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

// A NamedScorer is one that --scorer can choose.
type NamedScorer struct {
	Name, Help string
	search.Scorer
	UsesJudge bool // it asks [search.Candidate.Judge], which then gets a cache of its own

	// Open, if not nil, makes the scorer from the options. It sets Scorer, and SHA256 if that depends on more than the name.
	Open   func(*Options, *NamedScorer) error
	SHA256 string

	// format, if not nil, returns the prompts of the reward model that --judge-model names.
	format func(judge Model) (*task.RewardFormat, error)
}

var scorers = []NamedScorer{
	{Name: "verdict", Help: "the judge's probability of A", Scorer: search.Verdict{}, UsesJudge: true},
	{Name: "trust", Help: "the generator's own certainty, with no judge", Scorer: search.Trust{}},
	{Name: "rlhflow", Help: "RLHFlow's reward model", UsesJudge: true, Open: openRewardModel, format: rlhflowFormat},
	{Name: "math-shepherd", Help: "Math-Shepherd's", UsesJudge: true, Open: openRewardModel, format: mathShepherdFormat},
	{Name: programScorer, Help: "your --scorer-program", Open: openProgram},
}

// trained is the scorer of any --scorer that names a file.
var trained = NamedScorer{Name: "verifier", Open: func(o *Options, s *NamedScorer) (err error) {
	if o.UsesServer() {
		return badinput.Errorf("a verifier does not work with --server: it reads the model's hidden states, which no server gives")
	}
	s.Scorer, s.SHA256, err = verifier.Read(o.Scorer)
	return err
}}

func scorersHelp() string {
	var each []string
	for _, s := range scorers {
		each = append(each, s.Name+", "+s.Help)
	}
	return "the `SCORER` that rates the steps: " + strings.Join(each, "; ") + "; or a file from train (default: the method's own)"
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
	own := reflect.TypeOf(m.Traits().Scorer)
	return findScorer(func(s NamedScorer) bool { return own != nil && reflect.TypeOf(s.Scorer) == own })
}

// openScorer sets chosen, unless no option names a scorer or that has been done.
func (o *Options) openScorer() error {
	if o.Scorer == "" && o.ScorerProgram == "" || o.chosen.Scorer != nil {
		return nil
	}
	s := findScorer(func(s NamedScorer) bool { return strings.EqualFold(s.Name, cmp.Or(o.Scorer, programScorer)) })
	if _, err := os.Stat(o.Scorer); s.Name == "" && err != nil {
		var names []string
		for _, s := range scorers {
			names = append(names, s.Name)
		}
		return badinput.Option("scorer", "must be one of %v or a verifier's file, not %.200q", names, o.Scorer)
	} else if s.Name == "" {
		s = trained
	}
	if s.Open != nil {
		if err := s.Open(o, &s); err != nil {
			return badinput.Blame("scorer", err)
		}
	}
	o.chosen = s
	return nil
}

// scorerInEffect returns the zero value for a method that takes none.
func (o *Options) scorerInEffect() NamedScorer {
	if o.chosen.Scorer == nil || o.Method.Traits().Scorer == nil {
		return ownScorer(o.Method)
	}
	return o.chosen
}

// UsesJudge reports whether the method's chains are shown to a judge.
func (o *Options) UsesJudge() bool { return o.scorerInEffect().UsesJudge }

// needsStates reports whether the generator must give hidden states.
func (o *Options) needsStates() bool {
	return o.KeepStates || o.chosen.ReadsStates() && (o.Method.Traits().Scorer != nil || o.ForRequests)
}

// ReadsStates reports whether it is a [search.StateScorer].
func (s NamedScorer) ReadsStates() bool {
	_, reads := s.Scorer.(search.StateScorer)
	return reads
}

// CheckFor refuses a verifier for the chains of another model, or of another form, than it was trained on.
func (s NamedScorer) CheckFor(e run.Experiment) error {
	switch v, isTrained := s.Scorer.(*verifier.Verifier); {
	case isTrained && v.ModelSHA256 != e.ModelSHA256:
		return badinput.Option("scorer", "is a verifier for %s (SHA-256 %.12s), and cannot read the states of another model or quantization; train one on this model's chains",
			v.Model, v.ModelSHA256)
	case isTrained && v.Form != verifier.FormOf(e):
		return badinput.Option("scorer", "is a verifier for chains made with %s, and these are made with %s; give its flags, or train one on such chains", v.Flags(), verifier.FormOf(e).Flags())
	}
	return nil
}

// ScorerToMeasure returns the one that was named, or else the preset's or the method's, or else the first.
func (o *Options) ScorerToMeasure() NamedScorer {
	var preset search.Settings
	_ = applyPreset(o.Preset, "", "", &preset) // an unknown one chooses no method
	for _, s := range []NamedScorer{o.chosen, ownScorer(preset.Method), ownScorer(o.Method)} {
		if s.Scorer != nil {
			return s
		}
	}
	return scorers[0]
}
