package task

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

// A Plan is a cross-lingual method, or direct as their baseline, with its options. The zero
// value stands for the other methods, which learn their format from a task's English examples.
type Plan struct {
	method  search.Method
	traits  search.Traits
	experts language.Experts
	shots   int
}

const usualExperts = "native,en"

// Planned reports whether a method has a plan, for questions that have languages or not.
func Planned(method search.Method, languages bool) bool {
	return method.CrossLingual() || method.Traits().AnswerOnly && languages
}

// Plan returns a method's plan, if it is [Planned]. With experts "", it takes the usual ones.
func (t *Task) Plan(method search.Method, languages bool, experts string, shots int) (p Plan, err error) {
	if !Planned(method, languages) {
		return Plan{}, nil
	}
	if shots < 0 {
		return p, badinput.Option("shots", "cannot be negative")
	}
	p = Plan{method: method, traits: method.Traits(), shots: shots}
	across := p.traits.Across
	if across.Experts == search.NoExperts {
		return p, nil
	}
	switch p.experts, err = language.ParseExperts(cmp.Or(experts, across.Languages, t.Experts, usualExperts)); {
	case err != nil:
		return p, badinput.Blame("experts", fmt.Errorf("--experts: %w", err))
	case across.Experts == search.OneExpert && p.experts.Len() > 1:
		return p, badinput.Blame("experts", badinput.Errorf("%s reasons in one language, and --experts names %d; clsp votes over several", method, p.experts.Len()))
	case across.Experts == search.JointExperts && p.experts.Len() < 2:
		return p, badinput.Blame("experts", badinput.Errorf("%s needs at least two --experts", method))
	}
	return p, nil
}

// Active reports whether there is a plan.
func (p Plan) Active() bool { return p.method != "" }

// Method returns the plan's method, or "" if there is no plan.
func (p Plan) Method() search.Method { return p.method }

// Experts returns the plan's experts as --experts names them, or "" if its method has none.
func (p Plan) Experts() string { return p.experts.String() }

// Shots returns the number of examples.
func (p Plan) Shots() int { return p.shots }

func languageOf(q dataset.Question) string { return cmp.Or(q.Lang, language.English) }

// asked returns the languages that reasoning is asked for in, given the question's.
func (p Plan) asked(native string) []string {
	switch across := p.traits.Across; {
	case across.Experts != search.NoExperts:
		return p.experts.For(native)
	case across.Languages == "native":
		return []string{native}
	default:
		return []string{cmp.Or(across.Languages, language.English)}
	}
}

func (p Plan) is(wording search.Wording) bool { return p.traits.Across.Wording == wording }

// starts returns the language of each starting prompt's cues.
func (p Plan) starts(native string) []string {
	if p.is(search.Debating) {
		return []string{language.English}
	}
	return p.asked(native)
}

// marker returns the label of the answer in a language.
func (p Plan) marker(lang string) string {
	if p.is(search.Debating) {
		return agreedMarker
	}
	return language.CuesOf(lang).Answer
}

// check refuses a question's language if it leaves too few experts, or reasoning would be asked for
// in one that has no cues. The method direct asks for none, and can do with the English ones.
func (p Plan) check(native string) error {
	if found := len(p.experts.For(native)); found < p.experts.Len() {
		return badinput.Option("experts", "asks for %d languages, and for a question in %s there are only %d", p.experts.Len(), language.Name(native), found)
	}
	for _, lang := range p.starts(native) {
		if !p.traits.AnswerOnly && !slices.Contains(language.WithCues(), lang) {
			return badinput.Errorf("%s would reason in %s, and there are cues only for %v; choose another method, or other --experts",
				p.method, language.Name(lang), language.WithCues())
		}
	}
	return nil
}
