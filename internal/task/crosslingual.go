package task

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

// This file words the prompts of a [Plan]. Each has the question first and the cues after it,
// so that the prompts for several languages share the question's rows in the cache.

const agreedMarker = "Agreed answer:"

// wordAcross gives a problem the prompts of the prompter's plan.
func (p *Prompter) wordAcross(problem *search.Problem, q dataset.Question) {
	native, question := languageOf(q), p.worded(q.Text, q.Options)
	starts, shots := p.Plan.starts(native), p.shotsFor(native)
	if problem.Stops = nil; !p.talk.inChat() { // a chat model ends its turn itself
		problem.Stops = questionLabels(append(starts, native, language.English))
	}
	problem.BuiltFor, problem.Direct.BuiltFor = p.Plan.method, p.Plan.method
	switch {
	case p.Plan.traits.AnswerOnly:
		problem.Direct.Prompts = []engine.Prompt{p.answering(shots, native, question)}
	case p.Plan.is(search.Debating):
		// A chat model may agree on an answer to each step, and ends its turn only after the last.
		if problem.Prompts = []engine.Prompt{p.debating(shots, native, question)}; p.talk.inChat() {
			problem.Concludes = nil
		}
	case p.Plan.is(search.Restating):
		problem.Prompts, problem.Prelude = p.restating(shots, native, question)
	case p.Plan.is(search.Translating) && q.Translation != "":
		problem.Prompts = []engine.Prompt{p.solvingTranslated(shots, q.Translation, q.Options)}
	case p.Plan.is(search.Translating) && native != language.English:
		problem.Prompts, problem.Prelude = p.translating(shots, q, question)
	default:
		for _, target := range starts {
			problem.Prompts = append(problem.Prompts, p.solving(shots, native, target, question))
		}
	}
	for _, target := range starts {
		problem.Markers = append(problem.Markers, p.Plan.marker(target))
	}
}

func questionLabels(langs []string) (labels []string) {
	for _, lang := range langs {
		labels = append(labels, language.CuesOf(lang).Question)
	}
	return labels
}

// asking returns a question under its label, and a line of cues.
func asking(native, question, cues string) string {
	return language.CuesOf(native).Question + " " + question + "\n" + cues
}

func sentences(some ...string) string {
	return strings.Join(slices.DeleteFunc(some, func(s string) bool { return s == "" }), " ")
}

// letterCue is "" unless the answers are letters.
func (p *Prompter) letterCue(lang string) string {
	if p.Kind.Type != answer.Letters {
		return ""
	}
	return language.CuesOf(lang).Letter
}

func (p *Prompter) stepwiseCue(target string) string {
	cues := language.CuesOf(target)
	return sentences(cues.Stepwise, p.letterCue(target), cues.Closing)
}

func opening(target string) string { return language.CuesOf(target).Opening + "\n" }

// afterShots asks a question with some cues, after asking the examples likewise. reply answers those, and begun starts the model's.
func (p *Prompter) afterShots(shots []example, native, question, cues, begun string, reply func(example) string) engine.Prompt {
	var examples []chat.Turn
	for _, e := range shots {
		examples = append(examples, chat.Turn{User: asking(native, p.questionIn(e, native), cues), Assistant: reply(e)})
	}
	return p.talk.prompt(examples, asking(native, question, cues), begun)
}

// answering is the prompt of direct.
func (p *Prompter) answering(shots []example, native, question string) engine.Prompt {
	cues := language.CuesOf(native)
	reply := func(e example) string { return cues.Answer + " " + p.statedIn(e, native) }
	return p.afterShots(shots, native, question, sentences(cues.Alone, p.letterCue(native)), cues.Answer, reply)
}

// solving is the prompt of native-cot and en-cot, and of each language in cross-beam.
func (p *Prompter) solving(shots []example, native, target, question string) engine.Prompt {
	reply := func(e example) string { return p.solutionIn(e, target) }
	return p.afterShots(shots, native, question, p.stepwiseCue(target), opening(target), reply)
}

// translating is the first turn of translate-en. The second is a new conversation, which never sees the original.
func (p *Prompter) translating(shots []example, q dataset.Question, question string) ([]engine.Prompt, *search.Prelude) {
	const lead = "Translation:"
	cue := fmt.Sprintf("Translate all of this from %s into English. Do not answer it.", language.Name(q.Lang))
	reply := func(e example) string { return lead + " " + p.questionIn(e, language.English) }
	return []engine.Prompt{p.afterShots(shots, q.Lang, question, cue, lead, reply)}, &search.Prelude{
		Stop: afterParagraphOf(len(nonBlankLines(question))),
		Then: func(_ int, translation string) engine.Prompt {
			return p.solvingTranslated(shots, translation, q.Options)
		},
	}
}

// solvingTranslated shows the original options where a translation has left them out.
func (p *Prompter) solvingTranslated(shots []example, translation string, options []string) engine.Prompt {
	if len(options) > 0 && strings.Contains(strings.ToLower(translation), label(answer.Letter(len(options)-1))) {
		options = nil
	}
	return p.solving(shots, language.English, language.English, p.worded(translation, options))
}

// afterParagraphOf ends a reply at the first blank line that follows so many others.
func afterParagraphOf(lines int) engine.StopRule {
	return func(text string) (cut int, stop bool) {
		seen := 0
		for line := range strings.Lines(text) {
			if !blank(line) {
				seen++
			} else if seen >= lines && strings.HasSuffix(line, "\n") {
				return cut, true
			}
			cut += len(line)
		}
		return 0, false
	}
}

func nonBlankLines(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), blank)
}

// restating is the first turn of clp, for each target language. The second continues the conversation.
func (p *Prompter) restating(shots []example, native, question string) ([]engine.Prompt, *search.Prelude) {
	targets := p.Plan.starts(native)
	restate := func(question, target string) string {
		return asking(native, question, fmt.Sprintf("You are an expert in %s. Restate this task in %s, one fact to a line, so that it is fully understood. Do not solve it yet.",
			language.Name(native), language.Name(target)))
	}
	solve := func(target string) string {
		return sentences(fmt.Sprintf("Now you are an expert in %s.", cmp.Or(p.subject, "the task's subject")), p.stepwiseCue(target))
	}
	prompts, examples := make([]engine.Prompt, len(targets)), make([][]chat.Turn, len(targets))
	for i, target := range targets {
		for _, e := range shots {
			examples[i] = append(examples[i],
				chat.Turn{User: restate(p.questionIn(e, native), target), Assistant: opening(target) + p.questionIn(e, target)},
				chat.Turn{User: solve(target), Assistant: p.solutionIn(e, target)})
		}
		prompts[i] = p.talk.prompt(examples[i], restate(question, target), opening(target))
	}
	prelude := &search.Prelude{Then: func(i int, reply string) engine.Prompt {
		first := chat.Turn{User: restate(question, targets[i]), Assistant: opening(targets[i]) + reply}
		return p.talk.prompt(examples[i], solve(targets[i]), opening(targets[i]), first)
	}}
	if !p.talk.inChat() { // a base model does not end its turn
		prelude.Stop = afterParagraphOf(1)
	}
	return prompts, prelude
}

// debating is the prompt of cross-tot.
func (p *Prompter) debating(shots []example, native, question string) engine.Prompt {
	experts := p.Plan.asked(native)
	var cast []string
	for i, lang := range experts {
		cast = append(cast, fmt.Sprintf("Expert %d's mother tongue is %s.", i+1, language.Name(lang)))
	}
	cues := sentences(
		fmt.Sprintf("Play %d experts who solve this together.", len(experts)), sentences(cast...),
		"Each takes the first step alone, and writes it in their own mother tongue.",
		"After every step they compare their work, and each refines their reasoning in their own language.",
		"They go on step by step until the whole question is answered and all agree.",
		fmt.Sprintf("Start each line with its expert, as in %q.", expertLabel(0, experts[0])),
		p.letterCue(language.English), fmt.Sprintf("Only then, end with a line that holds only %q and the answer.", agreedMarker))
	return p.afterShots(shots, native, question, cues, stepHeading(0), func(e example) string { return p.debateOf(e, experts) })
}

func expertLabel(i int, lang string) string {
	return fmt.Sprintf("Expert %d (%s):", i+1, language.Name(lang))
}

func stepHeading(i int) string { return fmt.Sprintf("Step %d\n", i+1) }
