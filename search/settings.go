package search

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
)

// A Pick is a way to get one answer from beam searches.
type Pick string

// The picks.
const (
	Best     Pick = "best"     // the best finished chain that gives an answer
	Vote     Pick = "vote"     // the plurality over the last pool of every search
	Weighted Pick = "weighted" // that vote, weighted by each chain's score
)

// Settings are a method and its parameters; it ignores those that it does not
// use, which [Settings.Objections] tells of. Start from [DefaultSettings]. The symbols are the paper's.
type Settings struct {
	Method Method `json:"method"`
	Seed   uint64 `json:"seed"`

	Temperature    float64 `json:"temperature"` // γ
	TopK           int     `json:"top_k"`       // 0 keeps every token
	TopP           float64 `json:"top_p"`
	RawProbability bool    `json:"raw_probability"` // take P from the model's own distribution, not the sampled one
	MaxTokens      int     `json:"max_tokens"`      // of a chain

	Step StepSize `json:"step"` // in prose; "" is [Line], which [Frugal] always takes

	Samples int     `json:"samples"` // chains in self-consistency and [Frugal]
	Margin  float64 `json:"margin"`  // the lead, in squared scores, that ends a vote of [Frugal]

	// A vote ends once the rest of its samples or searches could not change the answer.
	FullVote       bool    `json:"full_vote"`       // draw them all even so
	StopConfidence float64 `json:"stop_confidence"` // also end it once the leader is this likely to be the true one; 0 is off

	Beams           int     `json:"beams"`            // k
	Rollouts        int     `json:"rollouts"`         // n, for each beam
	JudgeWeight     float64 `json:"judge_weight"`     // λ; [CrossBeam] takes 1
	BeamTemperature float64 `json:"beam_temperature"` // τ; 0 keeps the best. For a vote, see [Style.VotingTemperature]
	BeamDecay       float64 `json:"beam_decay"`       // α, applied to τ at each step
	Floor           float64 `json:"floor"`            // a candidate whose score is under it is kept only to fill the beams
	MaxSteps        int     `json:"max_steps"`
	MaxStepTokens   int     `json:"max_step_tokens"`
	Searches        int     `json:"searches"`
	Pick            Pick    `json:"pick"`

	// LazyJudge asks for no verdict that could change neither the beams nor the answer. [CrossBeam] ignores it.
	LazyJudge bool `json:"lazy_judge"`
}

// DefaultSettings are those of the authors' code for Llama-2.
func DefaultSettings() Settings {
	return Settings{
		Method:      Beam,
		Temperature: 0.5, TopK: 50, TopP: 1, MaxTokens: 512, Step: Line,
		Samples: 10, Margin: 0.1,
		Beams: 5, Rollouts: 2, JudgeWeight: 0.5, BeamDecay: 0.5,
		MaxSteps: 16, MaxStepTokens: 96, Searches: 1, Pick: Best,
	}
}

// Check reports each setting that is out of range, by the name of its flag.
func (s Settings) Check() error {
	const many, manyTokens = 1000, 1 << 20
	err := errors.Join(
		oneOf("method", s.Method, append([]Method{Beam, SelfConsistency, Greedy, Direct, Frugal}, crossLingual...)...),
		within("temperature", s.Temperature, 0, 100),
		within("top-k", s.TopK, 0, manyTokens),
		within("top-p", s.TopP, 1e-6, 1),
		within("max-tokens", s.MaxTokens, 1, manyTokens),
		oneOf("step", cmp.Or(s.Step, Line), Line, Paragraph),
	)
	switch s.Method {
	case SelfConsistency:
		err = errors.Join(err, within("samples", s.Samples, 1, many), s.checkStopping())
	case Frugal:
		err = errors.Join(err, within("samples", s.Samples, 1, many), within("margin", s.Margin, 1e-6, many))
	case CLSP:
		err = errors.Join(err, s.checkStopping())
	case Beam, CrossBeam:
		err = errors.Join(err,
			within("beams", s.Beams, 1, many),
			within("rollouts", s.Rollouts, 1, 100),
			within("judge-weight", s.JudgeWeight, 0, 1),
			within("beam-temperature", s.BeamTemperature, 0, 100),
			within("beam-decay", s.BeamDecay, 0, 1),
			within("floor", s.Floor, 0, 1),
			within("max-steps", s.MaxSteps, 1, many),
			within("max-step-tokens", s.MaxStepTokens, 1, manyTokens),
			within("searches", s.Searches, 1, many),
			oneOf("pick", s.Pick, Best, Vote, Weighted),
			s.checkStopping(),
		)
	}
	if err != nil {
		return badinput.Errorf("%w", err)
	}
	return nil
}

func (s Settings) checkStopping() error {
	switch c := s.StopConfidence; {
	case c != 0 && s.FullVote:
		return errors.New("--full-vote never stops early, so it cannot go with --stop-confidence")
	case c == 0 || c > 0.5 && c < 1:
		return nil
	}
	return fmt.Errorf("--stop-confidence must be over 0.5 and under 1, or 0 for off, not %v", s.StopConfidence)
}

func (s Settings) sampling() engine.Sampling {
	return engine.Sampling{Temperature: s.Temperature, TopK: s.TopK, TopP: s.TopP}
}

func within[T int | float64](flag string, value, low, high T) error {
	if value >= low && value <= high { // false for NaN
		return nil
	}
	return fmt.Errorf("--%s must be from %v to %v, not %v", flag, low, high, value)
}

func oneOf[T ~string](flag string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("--%s must be one of %v, not %q", flag, choices, value)
}
