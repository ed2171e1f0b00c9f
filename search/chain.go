package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
)

// A Step is one line or paragraph of prose, or one statement, with the blank lines and comments before it.
type Step struct {
	Text string   `json:"text"` // ends in a line break, unless a limit ended it
	P    float64  `json:"p"`    // the geometric mean of its tokens' probabilities
	C    *float64 `json:"c"`    // the scorer's confidence, such as the judge's probability of A, "correct"; nil if not rated
	B    *float64 `json:"p_b"`  // the judge's probability of B, "incorrect"

	// Certainty is the product of the model's own probabilities of its tokens, for [Problem.Trust].
	Certainty float64 `json:"certainty,omitempty"`
	// Miscalculated is what the model wrote, where [Frugal] corrected it to Text.
	Miscalculated string `json:"miscalculated,omitempty"`
	// State is the generator's as it ended the step. It is nil unless [Solver.NeedsStates].
	State engine.State `json:"-"`
}

// A Chain is a solution, or the start of one.
type Chain struct {
	ID     int `json:"id"`     // from 1, unique within a Solve
	Parent int `json:"parent"` // the ID of the chain that it extends, or 0
	Start  int `json:"start"`  // the index of the prompt that it follows
	Count  int `json:"count"`  // how many rollouts drew it

	Prelude string `json:"prelude,omitempty"` // the reply in the first turn, if the problem has a [Prelude]
	Steps   []Step `json:"steps"`
	// Closing is a last line that only hands over a variable, or in which the model was
	// asked for its answer. It is neither judged nor a step.
	Closing string `json:"closing,omitempty"`

	Score    float64  `json:"score"`            // E; in [CrossBeam], as if the judge's weight were 1; or a [Rating.Score]
	Weight   *float64 `json:"weight,omitempty"` // a [Rating.Weight]
	Finished bool     `json:"finished"`
	CutOff   bool     `json:"cut_off"` // a limit on tokens ended it unfinished
	Reading           // set only in a [Result], like Voices
	Voices   []Voice  `json:"voices,omitempty"`

	// Interrupted says why it was stopped and asked for its answer. It is Finished if it gave one.
	Interrupted Interruption `json:"interrupted,omitempty"`

	// ScoreIsBound marks a candidate that [Settings.LazyJudge] pruned without a
	// verdict. Its Score is not E, but the most that E could have been.
	ScoreIsBound bool `json:"score_is_bound,omitempty"`

	// Draws are set only in a [Round] of a method that [Traits.Grows].
	Draws *Draws `json:"draws,omitempty"`

	tokens    int  // in its text
	inherited int  // the number of its parent's steps
	greedy    bool // it grows at temperature 0, whatever the settings
}

// A Voice is the writer of a chain, or one of the experts that it plays.
// Its languages are ISO 639 codes, such as "de".
type Voice struct {
	Asked    string `json:"asked_lang,omitempty"` // "" if the prompt asked for none
	Detected string `json:"detected_lang"`        // or "unknown"
}

// Text returns the chain's lines.
func (c Chain) Text() string {
	var text strings.Builder
	for _, step := range c.Steps {
		text.WriteString(step.Text)
	}
	return text.String() + c.Closing
}

// ScoreWith returns the E that another [Settings.JudgeWeight] would give. At 0 that is the
// geometric mean of P, and at 1 that of C, over the steps that were judged, if any were.
func (c Chain) ScoreWith(judgeWeight float64) float64 { return score(c.Steps, judgeWeight) }

func (c Chain) finished() bool { return c.Finished }

func (c Chain) cutOff() bool { return c.CutOff }

// open reports whether the chain can grow.
func (c Chain) open() bool { return !c.Finished && !c.CutOff }

// awaitsVerdict reports whether the chain adds a step that the judge could be asked about, and has not been.
func (c Chain) awaitsVerdict() bool {
	return len(c.Steps) > c.inherited && !c.CutOff && c.Steps[len(c.Steps)-1].C == nil
}

func (c Chain) empty() bool { return len(c.Steps) == 0 && !c.CutOff }

// score returns E, the geometric mean over the judged steps of C^w · P^(1−w).
// Where none was judged, it is the geometric mean of P.
func score(steps []Step, judgeWeight float64) float64 {
	var logP, logJudged, judged float64
	for _, step := range steps {
		logP += math.Log(step.P)
		if step.C != nil {
			logJudged += math.Log(math.Pow(*step.C, judgeWeight) * math.Pow(step.P, 1-judgeWeight))
			judged++
		}
	}
	switch {
	case judged > 0:
		return math.Exp(logJudged / judged)
	case len(steps) > 0:
		return math.Exp(logP / float64(len(steps)))
	}
	return 0
}

// piecesIn returns those of a rollout's pieces that start in its text[from:to]. A healed one starts at 0.
func piecesIn(pieces []engine.Piece, from, to int) (within []engine.Piece) {
	for _, piece := range pieces {
		if start := max(0, piece.Offset); start >= from && start < to {
			within = append(within, piece)
		}
	}
	return within
}

// probability returns P for a step's pieces. It leaves out tokens of
// only white space with a line break, which say nothing about the step.
func probability(pieces []engine.Piece, raw bool) float64 {
	var sum, n float64
	for _, piece := range pieces {
		if strings.TrimSpace(piece.Text) == "" && strings.Contains(piece.Text, "\n") {
			continue
		}
		if n++; raw {
			sum += piece.RawLogProb
		} else {
			sum += piece.LogProb
		}
	}
	return math.Exp(sum / max(1, n))
}

func byScore(a, b Chain) int { return cmp.Compare(b.Score, a.Score) }

// partition returns the chains that pass a test and the others, each in order.
func partition(chains []Chain, test func(Chain) bool) (passed, others []Chain) {
	passed = slices.DeleteFunc(slices.Clone(chains), func(c Chain) bool { return !test(c) })
	return passed, slices.DeleteFunc(slices.Clone(chains), test)
}
