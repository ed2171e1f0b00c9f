package search

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/stepbeam/stepbeam/engine"
)

// A Style says what a step is, and where a chain ends. In every style, a chain
// also ends at the end of the model's text.
type Style string

// The styles.
const (
	// PAL steps are statements in a Python function whose body is indented by four
	// spaces. The chain ends at a return directly in that body, or at a dedent.
	PAL Style = "pal"
	// PoT steps are statements of a flat Python script, up to the assignment to ans.
	PoT Style = "pot"
	// CoT steps are lines or paragraphs of prose, up to the line that [Problem.Concludes] accepts.
	// Nothing in a model's thought, as between <think> and </think>, ends the chain.
	CoT Style = "cot"
)

// VotingTemperature is the [Settings.BeamTemperature] that the paper's authors
// use in this style when the pick is a vote.
func (s Style) VotingTemperature() float64 {
	if s == CoT {
		return 0.2
	}
	return 0.5
}

// A Problem is one question, with the prompts that put it to a model.
type Problem struct {
	// ID seeds the problem's random streams, so that the order of problems does not matter.
	ID string
	// Question is the plain text, without options or examples, for a [Scorer] to read.
	Question string
	Options  []string // to choose from, if it has any
	Style    Style
	// BuiltFor is the [Method.CrossLingual] method whose prompts these are, and "" for any other
	// method. It is also [Direct] in that method's form as their baseline, which samples as they do.
	BuiltFor Method
	// Prompts are where chains start; most problems have one. A chain's text follows directly.
	Prompts []engine.Prompt
	// Opening starts the first step of every chain, as "<think>\n" does, and the model writes the rest.
	Opening string
	// Prelude, if not nil, has the model reply to a prompt before that prompt's chain starts.
	// Only the [Method.CrossLingual] methods that are not guided take one.
	Prelude *Prelude
	// Stops end a chain before a line that starts with one, such as the label of a new question.
	Stops []string
	// Concludes reports whether a line of prose states the answer. It may be nil.
	Concludes func(line string) bool
	// Markers, if not nil, has a label such as "Answer:" for each prompt. It is written
	// after prose that ends with no answer to read, and the model completes the line.
	Markers []string
	// Cue, such as "So the answer is", stands in for the Markers after prose that is [Chain.Interrupted].
	// With neither, no chain is interrupted.
	Cue string

	// Judge returns a prompt whose next token is the verdict on a chain's last
	// step, as one of the Labels. Only [Verdict] needs them.
	Judge  func(Chain) (engine.Prompt, error)
	Labels Labels
	// Read finds a finished chain's answer. Its error ends the search, so a
	// program that fails is a Reading, not an error.
	Read func(context.Context, Chain) (Reading, error)
	// Choose, if not nil, lets the generator pick the answer of a chain that was
	// read as a Value alone. The likeliest label after the prompt wins.
	Choose func(c Chain, value string) (engine.Prompt, []Choice, error)
	// Equal compares two answers, for votes.
	Equal func(ctx context.Context, a, b Answer) (bool, error)
	// Correct, if not nil, returns a step with its arithmetic put right. See [Traits.Corrects] and [Trust].
	Correct func(step string) string
	// Plausible, if not nil, reports whether an answer is of the kind to expect. Only [Trust] uses it.
	Plausible func(Answer) bool
	// Voices, if not nil, tells which languages a chain of the result is in.
	Voices func(Chain) []Voice

	// Direct is the same question, put for an answer with no reasoning. Only [Direct] needs it.
	Direct *Problem

	paragraphs bool // steps of prose are paragraphs
	thinking   bool // see [Problem.after]
}

// textOf returns what a chain's next rollout follows, after the prompt.
func (p Problem) textOf(c Chain) string {
	if len(c.Steps) == 0 {
		return p.Opening
	}
	return c.Text()
}

// A Prelude is a first turn, such as a translation of the question. If it is cut off, so is
// its chain, and if it is empty there is none.
type Prelude struct {
	Stop engine.StopRule // ends the reply before the end of text does; it may be nil
	// Then returns the prompt that a chain follows, given the reply to Prompts[start].
	// As far as it repeats that prompt and the reply, nothing is computed again.
	Then func(start int, reply string) engine.Prompt
}

// For returns the form of the problem that a method solves.
func (p Problem) For(method Method) Problem {
	if method.Traits().AnswerOnly && p.Direct != nil {
		return *p.Direct
	}
	return p
}

// checkFor reports what a solver would need and the problem lacks.
func (p Problem) checkFor(s Solver) error {
	switch method := s.Settings.Method; {
	case p.Style != PAL && p.Style != PoT && p.Style != CoT:
		return fmt.Errorf("the problem's style is %q, not pal, pot or cot", p.Style)
	case p.BuiltFor != method && (p.BuiltFor != "" || method.CrossLingual()):
		return fmt.Errorf("the problem was not built for the method %s", method)
	case len(p.Prompts) == 0:
		return errors.New("the problem has no Prompts")
	case s.AsksForVerdicts() && p.Judge == nil:
		return errNoJudge
	case p.Prelude != nil && (p.Prelude.Then == nil || method.Guided() || !method.CrossLingual()):
		return fmt.Errorf("the problem's Prelude lacks Then, or does not suit the method %s", method)
	case p.Markers != nil && (len(p.Markers) != len(p.Prompts) || p.Style != CoT):
		return errors.New("the problem's Markers need the style cot, and one for each prompt")
	}
	return nil
}

// A Reading is what a finished chain comes to.
type Reading struct {
	Answer Answer `json:"answer"`
	// Ballot is what it votes as, where that is not its Answer: one that was read with the gold's help must not sway a vote.
	Ballot  Answer `json:"ballot,omitempty"`
	Value   string `json:"value,omitempty"` // its program's value, where that is no answer by itself
	Failure string `json:"error,omitempty"` // why its program did not run
}

// VotesAs returns what [Problem.Equal] and [Problem.Plausible] are given.
func (r Reading) VotesAs() Answer { return cmp.Or(r.Ballot, r.Answer) }

// A Choice is an option that the model can pick. Choices may share an Answer, as
// the labels "A" and " A" would; their probabilities are then added.
type Choice struct {
	Label  string
	Answer Answer
}

// An Answer is the empty string where there is none, which is null in JSON.
type Answer string

// MarshalJSON implements [json.Marshaler].
func (a Answer) MarshalJSON() ([]byte, error) {
	if a == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(a))
}
