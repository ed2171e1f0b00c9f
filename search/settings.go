package search

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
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
//
// Each field has an entry in [AllSettings]. Stored runs lack a new one, so its zero value must
// mean what was done before, and its tag must say omitzero.
type Settings struct {
	Method Method `json:"method"`
	Seed   uint64 `json:"seed"`

	Temperature    float64 `json:"temperature"` // γ
	TopK           int     `json:"top_k"`       // 0 keeps every token
	TopP           float64 `json:"top_p"`
	RawProbability bool    `json:"raw_probability"` // take P from the model's own distribution, not the sampled one
	MaxTokens      int     `json:"max_tokens"`      // of a chain

	Step StepSize `json:"step"` // in prose; "" is [Line], which [Frugal] always takes

	Samples int     `json:"samples"` // the most whole chains
	Margin  float64 `json:"margin"`  // the lead that ends a weighted vote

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

// A Setting describes a field of [Settings]. Flags, a sweep's keys, a request's fields and the check on resuming all come from these.
type Setting struct {
	Name  string // in JSON
	Group string // a method that names it uses all its settings
	Help  string
	Field func(*Settings) any // a pointer to a number, a bool or a kind of string

	check func(Settings) string // what is wrong with the value, or ""; nil if any will do
}

// The groups of settings.
const (
	General   = "General" // every method uses these
	Sampling  = "Sampling"
	Stopping  = "Stopping a vote"
	Searching = "Beam search"
	Scoring   = "Scoring"
	Other     = "" // a method names each of these that it uses
)

// The most that a count of chains or steps may be, and one of tokens.
const (
	MostChains = 1000
	MostTokens = 1 << 20
)

// AllSettings returns an entry for each field of [Settings].
func AllSettings() []Setting { return slices.Clone(allSettings) }

var allSettings = []Setting{
	{"method", General, "how to solve a question", func(s *Settings) any { return &s.Method },
		func(s Settings) string { return oneOf(s.Method, Methods()...) }},
	{"seed", General, "seed of every random draw", func(s *Settings) any { return &s.Seed }, nil},
	{"max_tokens", General, "most tokens in a chain; cross-tot has 1536 unless told otherwise", func(s *Settings) any { return &s.MaxTokens },
		func(s Settings) string { return within(s.MaxTokens, 1, MostTokens) }},
	{"step", Other, "a step of prose: a line or a paragraph; neither splits display maths", func(s *Settings) any { return &s.Step },
		func(s Settings) string { return oneOf(cmp.Or(s.Step, Line), Line, Paragraph) }},

	{"temperature", Sampling, "sampling temperature", func(s *Settings) any { return &s.Temperature },
		func(s Settings) string { return within(s.Temperature, 0, 100) }},
	{"top_k", Sampling, "sample among this many tokens; 0 for all", func(s *Settings) any { return &s.TopK },
		func(s Settings) string { return within(s.TopK, 0, MostTokens) }},
	{"top_p", Sampling, "sample among the likeliest tokens that hold this much probability", func(s *Settings) any { return &s.TopP },
		func(s Settings) string { return within(s.TopP, 1e-6, 1) }},
	{"raw_probability", Sampling, "take P from the model's own distribution, not the sampled one", func(s *Settings) any { return &s.RawProbability }, nil},

	{"samples", Other, "most whole chains to draw", func(s *Settings) any { return &s.Samples },
		func(s Settings) string { return within(s.Samples, 1, MostChains) }},
	{"margin", Other, "the lead that ends a weighted vote; 1.5 for weighted-vote and best-of-n unless it is given", func(s *Settings) any { return &s.Margin },
		func(s Settings) string { return within(s.Margin, 1e-6, MostChains) }},
	{"full_vote", Stopping, "go on with a vote whose leader can no longer be overtaken", func(s *Settings) any { return &s.FullVote }, nil},
	{"stop_confidence", Stopping, "also stop a vote once its leader is this likely to win, such as 0.95", func(s *Settings) any { return &s.StopConfidence },
		Settings.checkStopConfidence},

	{"beams", Searching, "chains kept at each step; particles has 8 unless told otherwise", func(s *Settings) any { return &s.Beams },
		func(s Settings) string { return within(s.Beams, 1, MostChains) }},
	{"rollouts", Searching, "next steps sampled for each chain", func(s *Settings) any { return &s.Rollouts },
		func(s Settings) string { return within(s.Rollouts, 1, 100) }},
	{"beam_temperature", Searching, "randomness in choosing beams (default 0; for a vote, 0.5 with programs and 0.2 with prose)",
		func(s *Settings) any { return &s.BeamTemperature }, func(s Settings) string { return within(s.BeamTemperature, 0, 100) }},
	{"beam_decay", Searching, "factor on the beam temperature at each step", func(s *Settings) any { return &s.BeamDecay },
		func(s Settings) string { return within(s.BeamDecay, 0, 1) }},
	{"floor", Searching, "least score of a chain that may be drawn at random; 0 for none", func(s *Settings) any { return &s.Floor },
		func(s Settings) string { return within(s.Floor, 0, 1) }},
	{"max_steps", Searching, "most steps in a search", func(s *Settings) any { return &s.MaxSteps },
		func(s Settings) string { return within(s.MaxSteps, 1, MostChains) }},
	{"max_step_tokens", Searching, "most tokens in a step", func(s *Settings) any { return &s.MaxStepTokens },
		func(s Settings) string { return within(s.MaxStepTokens, 1, MostTokens) }},
	{"searches", Searching, "most independent searches", func(s *Settings) any { return &s.Searches },
		func(s Settings) string { return within(s.Searches, 1, MostChains) }},
	{"pick", Searching, "best, vote or weighted; cross-beam votes, and particles weighs, unless told otherwise", func(s *Settings) any { return &s.Pick },
		func(s Settings) string { return oneOf(s.Pick, Best, Vote, Weighted) }},

	{"judge_weight", Scoring, "weight of C against P, from 0 to 1", func(s *Settings) any { return &s.JudgeWeight },
		func(s Settings) string { return within(s.JudgeWeight, 0, 1) }},
	{"lazy_judge", Scoring, "ask for no verdict that cannot change the beams", func(s *Settings) any { return &s.LazyJudge }, nil},
}

func (s Settings) checkStopConfidence() string {
	switch c := s.StopConfidence; {
	case c != 0 && s.FullVote:
		return "cannot go with a full vote, which never stops early"
	case c == 0 || c > 0.5 && c < 1:
		return ""
	}
	return fmt.Sprintf("must be over 0.5 and under 1, or 0 for off, not %v", s.StopConfidence)
}

func within[T int | float64](value, low, high T) string {
	if value >= low && value <= high { // false for NaN
		return ""
	}
	return fmt.Sprintf("must be from %v to %v, not %v", low, high, value)
}

func oneOf[T ~string](value T, choices ...T) string {
	if slices.Contains(choices, value) {
		return ""
	}
	return fmt.Sprintf("must be one of %v, not %.40q", choices, value)
}

func (s Settings) sampling() engine.Sampling {
	return engine.Sampling{Temperature: s.Temperature, TopK: s.TopK, TopP: s.TopP}
}
