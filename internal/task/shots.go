package task

import (
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
)

// in returns an example in a language. Its prose is "" if there is none.
func (e example) in(lang string) translation {
	if i := slices.IndexFunc(e.Translations, func(t translation) bool { return t.Lang == lang }); i >= 0 {
		return e.Translations[i]
	} else if lang == language.English {
		return translation{lang, e.Question, e.Options, e.Prose}
	}
	return translation{}
}

// shotsFor returns the first examples, up to the plan's number, that exist in every language that a question needs.
func (p *Prompter) shotsFor(native string) []example {
	needed := append(p.Plan.asked(native), native)
	usable := slices.DeleteFunc(slices.Clone(p.examples), func(e example) bool {
		return slices.ContainsFunc(needed, func(lang string) bool { return blank(e.in(lang).Prose) })
	})
	return usable[:min(len(usable), p.Plan.shots)]
}

// CheckLanguages reports a question whose language lacks the cues or the examples that the plan needs.
func (p *Prompter) CheckLanguages(questions []dataset.Question) error {
	checked := map[string]bool{}
	for _, q := range questions {
		native := languageOf(q)
		if checked[native] || !p.Plan.Active() {
			continue
		}
		checked[native] = true
		if err := p.Plan.check(native); err != nil {
			return err
		}
		if found := len(p.shotsFor(native)); found < p.Plan.shots {
			needed := slices.Compact(slices.Sorted(slices.Values(append(p.Plan.asked(native), native))))
			return badinput.Option("shots", "is %d, and the task has %d examples with prose in all of %s; give fewer, add translations in a task file, or borrow them with the task custom",
				p.Plan.shots, found, strings.Join(needed, ", "))
		}
	}
	return nil
}

func (p *Prompter) questionIn(e example, lang string) string {
	return p.worded(e.in(lang).Question, e.in(lang).Options)
}

// statedIn returns an example's answer as the model is to write it in a language.
func (p *Prompter) statedIn(e example, lang string) string {
	if p.Kind.Type == answer.YesNo || p.Kind.Type == answer.YesNoMaybe {
		cues := language.CuesOf(lang)
		if verdict, ok := p.Kind.Rule(nil).FromGold(e.Answer); ok {
			return map[string]string{"yes": cues.Yes, "no": cues.No, "maybe": cues.Maybe}[verdict]
		}
	}
	return p.stated(e)
}

func (p *Prompter) solutionIn(e example, lang string) string {
	return opening(lang) + prefixed("", e.in(lang).Prose) + p.Plan.marker(lang) + " " + p.statedIn(e, lang)
}

// debateOf returns an example's solution as cross-tot's experts would give it, each step in every language, so they never disagree.
func (p *Prompter) debateOf(e example, experts []string) string {
	var text strings.Builder
	for step := range nonBlankLines(e.Prose) {
		text.WriteString(stepHeading(step))
		for i, lang := range experts {
			text.WriteString(expertLabel(i, lang) + " " + nonBlankLines(e.in(lang).Prose)[step] + "\n")
		}
	}
	return text.String() + agreedMarker + " " + p.stated(e)
}
