// Package answer reads the final answer out of a model's output and compares
// answers. docs/answers.md gives the rules by example.
//
// Grading has three stages. A form finds the spans that claim to be the answer (prose.go).
// A Rule reads one value from a span, or none where it offers two or a bound (commitment.go).
// The Rule then compares values.
//
// An answer is a string in canonical form: reading it again gives it back
// unchanged. That form is English, whatever the language of the text.
// Every function takes time linear in its input.
package answer

// A Type says what sort of thing a task's answers are.
type Type string

// The types of answer, as task files and flags spell them.
const (
	Numbers    Type = "number"
	Letters    Type = "letter"
	YesNo      Type = "yes-no"
	YesNoMaybe Type = "yes-no-maybe"
	Dates      Type = "date"
	Texts      Type = "text"
	Math       Type = "math"
	// Quantities are numbers with a unit of length, mass, time or the like.
	Quantities Type = "quantity"
	// Mixed answers each have their question's own type. Where it has none, any is read.
	Mixed Type = "mixed"
)

// Types lists every Type.
var Types = []Type{Numbers, Letters, YesNo, YesNoMaybe, Dates, Texts, Math, Quantities, Mixed}

// A Tolerance is how far apart two equal numbers may be: within either bound.
// Each is finite and not negative, and means the decimal that it prints as, so
// 0.001 is exactly 1/1000. A Relative of 1e-6 or less only allows for rounding:
// it never makes two integers equal.
type Tolerance struct {
	Absolute float64 `json:"absolute"`
	Relative float64 `json:"relative"`
}

// A Kind is what all the answers of one task have in common.
type Kind struct {
	Type      Type      `json:"type"`
	Tolerance Tolerance `json:"tolerance"`
	SomeMath  bool      `json:"some_math,omitempty" yaml:"-"` // among Mixed ones

	// [Kind.For] and [Kind.Voting] set these.
	keepsUnit bool
	goldsUnit unit
}

// A Rule reads and compares the answers to one question. It is safe for
// concurrent use. Where it reads no answer, it returns "".
type Rule interface {
	// FromProse reads the answer that a whole prose chain or output states.
	FromProse(text string) (answer string, ok bool)
	// FromValue reads a program's value, as Python's str() writes it.
	FromValue(text string) (answer string, ok bool)
	// FromGold reads a dataset's correct answer. Unlike FromValue, it never
	// settles for the nearest option.
	FromGold(text string) (answer string, ok bool)
	// Equal reports whether two answers agree. It is symmetric but, where
	// there is a tolerance, not transitive. Where they are [Kind.Symbolic],
	// it tells only whether they are written alike.
	Equal(a, b string) bool
}

// Rule returns the rule for a question with these options, or with none. It
// keeps options, and does no work until it is used. A Type that is not one of
// Types is read as Texts.
func (k Kind) Rule(options []string) Rule { return k.RuleIn(options) }

// RuleIn is [Kind.Rule] for prose in other languages: first the one that it was asked to be
// in, then any that it may also use, such as the question's. English is always read, and ""
// stands for it. Of a language without words here, only the separators of numbers are known.
// Values and golds keep the English separators.
func (k Kind) RuleIn(options []string, languages ...string) Rule {
	d := dialectOf(languages)
	measure := measureRule{numberRule{d, k.Tolerance}}
	choice := choiceRule{dialect: d, options: options, tolerance: k.Tolerance, threeWay: k.Type == YesNoMaybe}
	switch {
	case k.Type == Letters || k.Type == Mixed && len(options) > 0:
		choice.options, choice.lettered = options[:min(len(options), MaxLetters)], true
		return choice
	case len(options) > 0:
		return choice
	case k.Type == Numbers && k.keepsUnit:
		return shareRule{measure, k.goldsUnit}
	case k.Type == Numbers:
		return measure.numberRule
	case k.Type == YesNo || k.Type == YesNoMaybe:
		return verdictRule{d, k.Type == YesNoMaybe}
	case k.Type == Dates:
		return dateRule{d}
	case k.Type == Math:
		return mathRule{d}
	case k.Type == Quantities:
		return measure
	case k.Type == Mixed && k.keepsUnit:
		return anyRule{measure, measure}
	case k.Type == Mixed:
		return anyRule{measure, measure.numberRule}
	default:
		return textRule{d}
	}
}
