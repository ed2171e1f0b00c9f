// Package language names languages, and holds the cues with which a model is
// addressed in each. A language is its shortest ISO 639 code, such as "de".
package language

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// English is the language of a question that states none.
const English = "en"

// specialCodes are those of ISO 639 that stand for no one language.
var specialCodes = []string{"mis", "mul", "und", "zxx"}

// Parse returns the language of a code in any case, with or without a region, as in
// "de", "DE", "deu" or "de_AT", or of a name in English or in the language itself.
// The main member of a macrolanguage counts as the whole: "cmn" is "zh".
func Parse(text string) (string, error) {
	text = strings.TrimSpace(text)
	text = cmp.Or(codesByName()[strings.ToLower(text)], text)
	tag, err := (language.Default | language.Macro).Parse(text)
	base, confidence := tag.Base()
	if err != nil || confidence != language.Exact || cldrName(base.String()) == "" || slices.Contains(specialCodes, base.String()) {
		return "", badinput.Errorf("%.40q is not a language; give a code such as en, de or zh", text)
	}
	return base.String(), nil
}

// codesByName has the names, in lower case, of the languages with a code of two letters.
var codesByName = sync.OnceValue(func() map[string]string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	codes := map[string]string{}
	for i := range len(letters) * len(letters) {
		code := string([]byte{letters[i/len(letters)], letters[i%len(letters)]})
		tag, err := language.Parse(code)
		if err != nil || tag.String() != code {
			continue
		}
		for _, name := range []string{Name(code), cldrName(code), display.Self.Name(tag)} {
			if name = strings.ToLower(name); name != "" && codes[name] == "" {
				codes[name] = code
			}
		}
	}
	return codes
})

// Name returns a language's name in English.
func Name(code string) string {
	if code == "bn" {
		return "Bengali" // as the benchmarks call it; CLDR has "Bangla"
	}
	return cldrName(code)
}

func cldrName(code string) string { return display.English.Languages().Name(language.Make(code)) }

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
