package search

import (
	"context"
	"math/rand/v2"
	"slices"
)

// A Method is a way to solve a problem. [Method.Traits] tells what kind.
type Method string

// The method of Xie et al. 2023, its baselines, and one of our own.
const (
	Beam            Method = "beam"
	SelfConsistency Method = "self-consistency"
	Greedy          Method = "greedy"
	Direct          Method = "direct"
	Frugal          Method = "frugal"
)

// These leave the choice among whole chains, or among particles, to a [Scorer].
const (
	BestOfN      Method = "best-of-n"
	WeightedVote Method = "weighted-vote"
	Particles    Method = "particles"
)

// The cross-lingual methods. Each needs a problem that is [Problem.BuiltFor] it.
const (
	NativeCoT   Method = "native-cot"
	EnglishCoT  Method = "en-cot"
	TranslateEn Method = "translate-en"
	CLP         Method = "clp"
	CLSP        Method = "clsp"
	CrossToT    Method = "cross-tot"
	CrossBeam   Method = "cross-beam"
)

// A method is all that is known of one. Nothing else goes by its name.
type method struct {
	name Method
	Traits

	uses    []string       // the settings that it reads, or their groups, besides the general ones
	prefers map[string]any // its own defaults
	imposes map[string]any // the values that it takes where others would give another result
	idles   map[string]any // the values that switch off what it has no use for

	solve func(*attempt, context.Context) (Result, error)
	// pick comes to solve's result from its rounds, with no generator. If nil, each whole chain votes.
	pick func(*attempt, context.Context, []record) (Result, error)

	// A stepwise method's rules: how many steps to draw from each of so many open beams, and which of a pool go on.
	rollouts func(s Settings, open, step int) int
	keep     func(s Settings, pool []Chain, step int, random *rand.Rand) []Chain

	breadth        func(Settings) int            // the chains that it grows at once; nil for one
	weight         func(Settings, Chain) float64 // of a chain in a vote, at most its count; nil for 1
	oldestWinsTies bool                          // and not the answer with the best chain
	bestWins       bool                          // the best chain gives the answer, and the votes only say when to stop
	nominalTokens  bool                          // its limits go by [nominalTokens]
}

// methods is filled in by init, since a method's functions may look it up.
var methods []method

func init() {
	oneChain := []string{Sampling, "step"}
	scoredChains := []string{Sampling, "step", "samples", "margin", "full_vote", "judge_weight"}
	methods = []method{{
		name: Beam,
		Traits: Traits{
			Help:   "self-evaluation guided beam search (Xie et al. 2023)",
			Scorer: Verdict{}, Stepwise: true, Served: true, Size: "beams", InFlight: 4,
		},
		uses:  []string{Sampling, Stopping, Searching, Scoring, "step"},
		solve: (*attempt).searchAndPick, pick: (*attempt).pickFromSearches,
		rollouts: Settings.rollouts, keep: Settings.keep,
		breadth: Settings.candidates, weight: Settings.weightInPool,
	}, {
		name: Frugal,
		Traits: Traits{
			Help:   "corrected chains in a weighted vote that stops early; it needs no judge",
			Scorer: Trust{}, Corrects: true, Served: true, InFlight: 8,
		},
		uses: []string{Sampling, "samples", "margin", "full_vote"},
		// A line is corrected before the next builds on it, and the greedy chain must share a scale with the rest.
		imposes: map[string]any{"pick": Weighted, "step": Line, "raw_probability": true},
		idles:   map[string]any{"judge_weight": DefaultSettings().JudgeWeight},
		solve:   (*attempt).frugalVote,
		breadth: func(Settings) int { return PAL.wave() }, weight: func(_ Settings, c Chain) float64 { return c.Score * c.Score },
	}, {
		name: SelfConsistency,
		Traits: Traits{
			Help: "a plurality vote of whole sampled chains",
			Pool: true, Grows: true, Served: true, Size: "samples", Baseline: 4,
		},
		uses: []string{Sampling, Stopping, "step", "samples"}, imposes: map[string]any{"pick": Vote},
		solve: (*attempt).voteOfSamples, breadth: func(s Settings) int { return s.Samples },
	}, {
		name: WeightedVote,
		Traits: Traits{
			Help:   "a vote of whole sampled chains, weighted by their scores",
			Scorer: Verdict{}, Grows: true, Served: true, Size: "samples", InFlight: 8,
		},
		uses: scoredChains, prefers: map[string]any{"margin": 1.5}, imposes: map[string]any{"pick": Weighted},
		solve: (*attempt).voteOfSamples, breadth: Settings.scoredBreadth, weight: weightOfRating,
	}, {
		name: BestOfN,
		Traits: Traits{
			Help:   "the best of some whole sampled chains",
			Scorer: Verdict{}, Grows: true, Served: true, Size: "samples", InFlight: 8,
		},
		uses: scoredChains, prefers: map[string]any{"margin": 1.5}, imposes: map[string]any{"pick": Best},
		solve: (*attempt).voteOfSamples, breadth: Settings.scoredBreadth, weight: weightOfRating, bestWins: true,
	}, {
		name: Particles,
		Traits: Traits{
			Help:   "a particle filter, which resamples chains by their scores at each step (Puri et al. 2025)",
			Scorer: Verdict{}, Stepwise: true, Size: "beams", InFlight: 4,
		},
		uses:    []string{Sampling, Stopping, "step", "beams", "max_steps", "max_step_tokens", "searches", "pick", "judge_weight"},
		prefers: map[string]any{"beams": 8, "pick": Weighted, "judge_weight": 1.0}, idles: map[string]any{"rollouts": 1, "lazy_judge": false},
		solve: (*attempt).searchAndPick, pick: (*attempt).pickFromSearches,
		rollouts: Settings.particleRollouts, keep: Settings.resample,
		breadth: func(s Settings) int { return s.Beams }, weight: Settings.weightOfParticles,
	}, {
		name:   Greedy,
		Traits: Traits{Help: "one chain at temperature 0", Served: true, Baseline: 1, InFlight: 12},
		uses:   []string{"step"}, idles: map[string]any{"temperature": 0.0},
		solve: (*attempt).voteOfPrompts,
	}, {
		name: Direct,
		Traits: Traits{
			Help:       "the answer, with no reasoning",
			AnswerOnly: true, Baseline: 5, InFlight: 12, Across: Across{Languages: "native"},
		},
		idles: map[string]any{"temperature": 0.0},
		solve: (*attempt).voteOfPrompts,
	}, {
		name: NativeCoT,
		Traits: Traits{
			Help:     "reasoning in the question's language",
			Baseline: 2, InFlight: 4, Across: Across{Wording: Reasoning, Languages: "native"},
		},
		uses: oneChain, solve: (*attempt).voteOfPrompts,
	}, {
		name: EnglishCoT,
		Traits: Traits{
			Help:     "reasoning in English",
			Baseline: 3, InFlight: 4, Across: Across{Wording: Reasoning, Languages: "en"},
		},
		uses: oneChain, solve: (*attempt).voteOfPrompts,
	}, {
		name: TranslateEn,
		Traits: Traits{
			Help:     "reasoning in English, on a translation of the question",
			InFlight: 4, Across: Across{Wording: Translating, Languages: "en"},
		},
		uses: oneChain, solve: (*attempt).voteOfPrompts,
	}, {
		name: CLP,
		Traits: Traits{
			Help:     "restating the question in another language, then solving it (Qin et al. 2023)",
			InFlight: 4, Across: Across{Wording: Restating, Languages: "en", Experts: OneExpert},
		},
		uses: oneChain, solve: (*attempt).voteOfPrompts,
	}, {
		name: CLSP,
		Traits: Traits{
			Help:     "a plurality vote of clp in several languages",
			InFlight: 1, Across: Across{Wording: Restating, Languages: "en,de,es,fr,ja,ru,zh", Experts: SeparateExperts},
		},
		uses: []string{Sampling, Stopping, "step"}, imposes: map[string]any{"pick": Vote},
		solve: (*attempt).voteOfPrompts, oldestWinsTies: true, // its scores are P in different scripts
	}, {
		name: CrossToT,
		Traits: Traits{
			Help:     "one chain that plays experts of several languages (Ranaldi et al. 2024)",
			InFlight: 4, Across: Across{Wording: Debating, Experts: JointExperts},
		},
		prefers: map[string]any{"max_tokens": 1536}, // every expert writes each step
		uses:    oneChain, solve: (*attempt).voteOfPrompts,
	}, {
		name: CrossBeam,
		Traits: Traits{
			Help:   "beam search from a prompt in each of several languages",
			Scorer: Verdict{}, Stepwise: true, Size: "beams", InFlight: 1, Across: Across{Wording: Reasoning, Experts: SeparateExperts},
		},
		uses: []string{Sampling, Stopping, Searching, "step"}, prefers: map[string]any{"pick": Vote},
		// P depends on the script. It cannot even choose within a language: one whose P is
		// always near 1 would keep its highest Cs for the next step, and the others would not.
		imposes: map[string]any{"judge_weight": 1.0}, idles: map[string]any{"lazy_judge": false},
		solve: (*attempt).searchAndPick, pick: (*attempt).pickFromSearches,
		rollouts: Settings.rollouts, keep: Settings.keep,
		breadth: Settings.candidates, weight: Settings.weightInPool, nominalTokens: true,
	}}
}

// Methods returns every method.
func Methods() (names []Method) {
	for _, m := range methods {
		names = append(names, m.name)
	}
	return names
}

// entry is the zero value for an unknown method, which [Settings.Check] refuses.
func (m Method) entry() method {
	if i := slices.IndexFunc(methods, func(e method) bool { return e.name == m }); i >= 0 {
		return methods[i]
	}
	return method{}
}
