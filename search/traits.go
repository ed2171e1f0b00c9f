package search

// Traits are what other packages need to know of a method. Each zero value suits a plain one.
type Traits struct {
	Help string
	// Scorer rates its chains unless [Solver.Scorer] names another. If nil, the method takes no scorer.
	Scorer Scorer

	Stepwise   bool // it keeps or prunes each step by its score, and has a [Pick]
	AnswerOnly bool // it solves [Problem.Direct]
	Corrects   bool // it applies [Problem.Correct], and draws its first chain at temperature 0
	Pool       bool // its chains are independent samples, so a full vote holds every smaller one
	Grows      bool // a vote of more samples starts with those of a smaller one
	Served     bool // it can answer any request to a server

	Size     string // the setting that a budget scales, if any
	Baseline int    // its rank among those that others are measured against, from 1; 0 if it is none
	InFlight int    // the questions that fill a CPU's batches; 0 for two

	Across Across
}

// Across says how to word a cross-lingual method's prompts.
type Across struct {
	Wording Wording // "" unless the method is cross-lingual
	// Languages are those to reason in unless the user chooses, as in "native,en". If "", the task says.
	Languages string
	Experts   Experts
}

// A Wording is what a cross-lingual prompt asks for.
type Wording string

// The wordings.
const (
	Reasoning   Wording = "reasoning"   // steps in a language
	Translating Wording = "translating" // a translation into English, and then steps
	Restating   Wording = "restating"   // the question retold in a language, and in a second turn steps
	Debating    Wording = "debating"    // a line from each expert in turn, until they agree
)

// Experts say how many languages a user may choose for a method, and what becomes of them.
type Experts int

// The kinds of experts.
const (
	NoExperts       Experts = iota // the method's languages are fixed
	OneExpert                      // exactly one
	SeparateExperts                // a prompt for each
	JointExperts                   // at least two, in one prompt
)

// Traits returns the zero value for an unknown method.
func (m Method) Traits() Traits { return m.entry().Traits }

// Guided reports whether the method is [Traits.Stepwise].
func (m Method) Guided() bool { return m.Traits().Stepwise }

// CrossLingual reports whether the method chooses the language of its reasoning.
func (m Method) CrossLingual() bool { return m.Traits().Across.Wording != "" }

// Breadth returns about how many chains the method grows at once from a prompt.
func (s Settings) Breadth() int {
	if breadth := s.Method.entry().breadth; breadth != nil {
		return breadth(s)
	}
	return 1
}

// Random reports whether another seed could give other chains, for a problem that is [Problem.BuiltFor] some method.
func (s Settings) Random(builtFor Method) bool {
	return s.InEffect(builtFor).Temperature > 0 && (s.Samples > 1 || !s.Method.Traits().Corrects)
}
