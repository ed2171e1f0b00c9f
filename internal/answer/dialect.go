package answer

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/stepbeam/stepbeam/internal/text/language"
)

// wordList is one language of words.yaml, which explains the fields.
type wordList struct {
	Answer, Is, Question, Lookalikes []string
	Yes, No, Maybe                   []string
	Not, Denials, Remainders         []string
	Filler, Endings                  []string
	Or, And, Because                 []string
	Letters                          map[string]string
	Scales                           map[int64][]string
	ScalesLead                       bool `yaml:"scales_lead"`
	Minus, Abbreviations, Counters   []string
	Bounds, Ranges, About, Approvals []string
	BoundsAfter                      []string `yaml:"bounds_after"`
	Scenes                           []string
	ScenesAfter                      []string `yaml:"scenes_after"`
	Months, Numerals                 string
}

//go:embed words.yaml
var wordsFile []byte

var wordLists = sync.OnceValue(func() (byLanguage map[string]wordList) {
	if err := yaml.Unmarshal(wordsFile, &byLanguage); err != nil {
		panic(err) // the file is part of the program
	}
	return byLanguage
})

// wordsOf adds the words with which prompts ask for an answer to a language's list.
func wordsOf(code string) (_ wordList, known bool) {
	w, known := wordLists()[code]
	if !slices.Contains(language.WithCues(), code) {
		return w, known
	}
	cues := language.CuesOf(code)
	with := func(cue string, list []string) []string {
		return append([]string{strings.TrimRight(plainSpaces(cue), ":： \u202f")}, list...)
	}
	w.Answer, w.Question = with(cues.Answer, w.Answer), with(cues.Question, w.Question)
	w.Yes, w.No, w.Maybe = with(cues.Yes, w.Yes), with(cues.No, w.No), with(cues.Maybe, w.Maybe)
	return w, true
}

// A dialect is what a text's languages add to English, whose words are in the patterns of
// this package. It does not change once it is made.
type dialect struct {
	// first is the language of a statement that has no marker to tell.
	first locale
	// foreign is false if the dialect adds nothing.
	foreign bool
	// These hold if they do for any of the languages.
	decimalComma, groupingPoint bool

	newQuestion *regexp.Regexp
	nouns       vocabulary[locale] // for "answer"
	verdicts    vocabulary[string]
	connectives vocabulary[string] // in English
	letters     vocabulary[string] // in Latin
	months      vocabulary[time.Month]
	numerals    vocabulary[int]

	scales, leadingScales vocabulary[scaleWord]

	copulas, lookalikes, filler, endings, minus, abbreviations, counters                       phrases
	negations, denials, remainders, boundsBefore, boundsAfter, prepositions, approvals, ranges phrases
	scenesBefore, scenesAfter                                                                  phrases
}

var english = &dialect{first: inEnglish, newQuestion: questionLabel(nil)}

// dialects holds a func() *dialect for each list of languages that has been asked for.
var dialects sync.Map

func dialectOf(languages []string) *dialect {
	key := strings.Join(languages, " ")
	if key == "" || key == language.English {
		return english
	}
	get, ok := dialects.Load(key)
	if !ok {
		get, _ = dialects.LoadOrStore(key, sync.OnceValue(func() *dialect { return newDialect(strings.Split(key, " ")) }))
	}
	return get.(func() *dialect)()
}

func newDialect(languages []string) *dialect {
	d := &dialect{first: localeOf(languages[0])}
	var questions []string
	for _, code := range languages {
		l := localeOf(code)
		if l == inEnglish {
			continue
		}
		w, known := wordsOf(code)
		d.foreign = d.foreign || known || l.group != inEnglish.group
		d.decimalComma = d.decimalComma || l.decimal == ','
		d.groupingPoint = d.groupingPoint || l.group == '.'
		questions = append(questions, w.Question...)
		d.learn(l, w)
	}
	d.newQuestion = questionLabel(questions)
	return d
}

func (d *dialect) learn(l locale, w wordList) {
	d.nouns.add(l, w.Answer...)
	d.nouns.add(l, w.Lookalikes...) // so that the noun inside one is passed over
	d.verdicts.add(yes, w.Yes...)
	d.verdicts.add(no, w.No...)
	d.verdicts.add(maybe, w.Maybe...)
	d.connectives.add("or", w.Or...)
	d.connectives.add("and", w.And...)
	d.connectives.add("because", w.Because...)
	for i, names := range strings.Fields(w.Months) {
		d.months.add(time.Month(i+1), strings.Split(names, "|")...)
	}
	for n, names := range strings.Fields(w.Numerals) {
		d.numerals.add(min(n, 20)+10*max(0, n-20), strings.Split(names, "|")...)
	}
	// In other scripts, any word may follow a letter.
	for _, copula := range w.Is {
		if unicode.In(firstRune(copula), unicode.Latin, unicode.Greek) {
			d.connectives.add("is", copula)
		}
	}
	for letter, latin := range w.Letters {
		d.letters.add(latin, letter)
	}
	for scale, words := range w.Scales {
		d.scales.add(scaleWord{scale, l.code}, words...)
		if w.ScalesLead {
			d.leadingScales.add(scaleWord{scale, l.code}, words...)
		}
	}
	for v, list := range map[*phrases][]string{
		&d.copulas: w.Is, &d.lookalikes: w.Lookalikes, &d.filler: w.Filler, &d.endings: w.Endings,
		&d.minus: w.Minus, &d.abbreviations: w.Abbreviations, &d.counters: w.Counters,
		&d.negations: w.Not, &d.denials: w.Denials, &d.remainders: w.Remainders,
		&d.boundsBefore: w.Bounds, &d.boundsAfter: w.BoundsAfter, &d.prepositions: w.About, &d.approvals: w.Approvals, &d.ranges: w.Ranges,
		&d.scenesBefore: w.Scenes, &d.scenesAfter: w.ScenesAfter,
	} {
		v.add(struct{}{}, list...)
	}
}
