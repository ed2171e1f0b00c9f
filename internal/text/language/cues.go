package language

import (
	_ "embed"
	"maps"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Cues are the fixed words of a prompt in one language. A label includes its colon.
type Cues struct {
	Question, Answer string // labels
	Stepwise         string // asks for reasoning in this language, one step to a line
	Closing          string // asks for a last line that starts with the Answer label
	Alone            string // asks for the answer with no reasoning
	Letter           string // asks that the answer be an option's letter
	Opening          string // a line that starts a solution, and so sets its language
	Yes, No, Maybe   string

	// These word the questions of XCOPA, XNLI and PAWS-X.
	Cause, Effect       string
	Premise, Hypothesis string // labels
	Implies             string
	First, Second       string // labels
	Paraphrase          string
}

//go:embed cues.yaml
var cuesFile []byte

var cues = sync.OnceValue(func() (byLanguage map[string]Cues) {
	if err := yaml.Unmarshal(cuesFile, &byLanguage); err != nil {
		panic(err) // the file is part of the program
	}
	return byLanguage
})

// WithCues lists the languages that have cues, sorted.
func WithCues() []string { return slices.Sorted(maps.Keys(cues())) }

// CuesOf returns a language's cues, or the English ones if it has none.
func CuesOf(code string) Cues {
	if own, ok := cues()[code]; ok {
		return own
	}
	return cues()[English]
}
