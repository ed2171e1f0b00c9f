package task

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/chat"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/records"
	"github.com/stepbeam/stepbeam/internal/text/thought"
	"github.com/stepbeam/stepbeam/search"
)

// A Prompter builds the problems for a task's questions in one style, and reads the answers.
type Prompter struct {
	*Reader
	solver, judge, direct lesson
	verdict               verdictWording
	reward                *RewardFormat // if not nil, it takes the place of judge and verdict
	opening               string        // of every chain

	// A plan's prompts are made of these instead.
	examples []example
	subject  string
	talk     talk
}

// Wording is a user's choices about prompts. The zero value of each is the usual one.
type Wording struct {
	Style   search.Style
	Verdict Verdict
	// VerdictQuestion replaces the text that Verdict names. VerdictLabels are as in "yes,no".
	VerdictQuestion, VerdictLabels string

	Experts string
	Shots   int
}

// PrompterFor words a method's prompts for some questions. Where they have languages, direct is the cross-lingual methods' baseline.
func (t *Task) PrompterFor(questions []dataset.Question, method search.Method, w Wording) (*Prompter, error) {
	languages := slices.ContainsFunc(questions, func(q dataset.Question) bool { return q.Lang != "" })
	plan, err := t.Plan(method, languages, w.Experts, w.Shots)
	if err != nil {
		return nil, err
	}
	p, err := t.prompter(plan, w)
	if err != nil {
		return nil, err
	}
	return p, p.CheckLanguages(questions)
}

// StartFor starts the sandbox if a method needs one, and refuses one that could not run programs like the prompt's examples.
func (p *Prompter) StartFor(ctx context.Context, method search.Method, unconfined bool) error {
	if method.Traits().AnswerOnly || !p.layout.isProgram() {
		return p.StartComparing(ctx, unconfined)
	}
	if err := p.Start(ctx, unconfined); err != nil {
		return err
	}
	return p.Sandbox().CheckPackagesFor(p.Prompts(method, false, dataset.Question{}).Generator)
}

// Prompter returns the task under a plan, in a style and with a wording of the judge's question.
// The zero value of each is the usual one.
func (t *Task) Prompter(plan Plan, style search.Style, verdict Verdict) (*Prompter, error) {
	return t.prompter(plan, Wording{Style: style, Verdict: verdict})
}

func (t *Task) prompter(plan Plan, w Wording) (*Prompter, error) {
	style := w.Style
	if plan.Active() && !plan.traits.AnswerOnly && layouts[style].isProgram() {
		return nil, badinput.Blame("style", badinput.Errorf("%s reasons in prose, so leave out --style %s", plan.method, style))
	} else if plan.Active() && (style == "" || layouts[style].isProgram()) {
		style = search.CoT
	}
	verdict, err := w.verdict()
	if err != nil {
		return nil, err
	}
	t = t.completed(style, plan)
	reader, err := NewReader(t.Answer, t.Style)
	if err != nil {
		return nil, err
	}
	reader.Plan = plan
	p, l := &Prompter{Reader: reader, verdict: verdict, examples: t.Examples, subject: t.Subject}, reader.layout
	instruction := map[search.Style]string{search.PAL: t.Prompts.PAL, search.PoT: t.Prompts.PoT, search.CoT: t.Prompts.CoT}[t.Style]
	var solved, alone, verdicts []shot

	for _, e := range t.Examples {
		question, stated := p.worded(e.Question, e.Options), p.stated(e)
		if solution := l.solved(e, stated); solution != "" {
			solved = append(solved, shot{question, solution})
		}
		alone = append(alone, shot{question, fmt.Sprintf(direct.closing, stated)})
	}
	judged, lacking, otherStyle := t.Judge.Prose, "prose", search.PAL
	if l.isProgram() {
		judged, lacking, otherStyle = t.Judge.Programs, "a program", search.CoT
	}
	if len(solved) == 0 && len(t.Examples) > 0 && !plan.Active() {
		return nil, badinput.Blame("style", badinput.Errorf("no example for %s has %s; use --style %s, or write some in a task file", t.Name, lacking, otherStyle))
	}
	for _, e := range judged {
		verdicts = append(verdicts, shot{p.worded(e.Question, e.Options), l.judged(e, verdict)})
	}

	p.solver = newLesson(l, instruction, solved)
	p.judge = newLesson(l, t.Prompts.Judge, verdicts)
	p.direct = newLesson(direct, t.Prompts.Direct, alone)
	return p, nil
}

// Chat makes the prompts conversations, each in its own model's template. With a nil one, they stay plain.
func (p *Prompter) Chat(generator, judge *chat.Template) error {
	var errs [3]error
	if generator != nil && p.Plan.Active() {
		p.talk, errs[0] = newTalk(generator, p.Plan)
	} else if generator != nil {
		errs[0] = p.solver.inChat(generator)
		errs[1] = p.direct.inChat(generator)
	}
	if judge != nil {
		errs[2] = p.judge.inChat(judge)
	}
	return cmp.Or(errs[:]...)
}

// Problem builds the problem for one question, which must have passed [Prompter.CheckLanguages].
func (p *Prompter) Problem(q dataset.Question) search.Problem {
	problem, question := p.WithoutPrompts(q), p.worded(q.Text, q.Options)
	problem.Labels = p.labels()
	problem.Judge = func(c search.Chain) (engine.Prompt, error) {
		if p.reward != nil {
			return p.reward.prompt(question, p.stepsForReward(c))
		}
		return p.judge.prompt(question, p.shownToJudge(c)+p.layout.askAbout(c.Steps[len(c.Steps)-1].Text, p.verdict.question)), nil
	}
	if p.Plan.Active() {
		p.wordAcross(&problem, q)
		return problem
	}
	problem.Prompts, problem.Opening = []engine.Prompt{p.solver.prompt(question, "")}, p.opening
	problem.Direct.Prompts = []engine.Prompt{p.direct.prompt(question, "")}
	if p.hasLetters() && len(q.Options) > 0 {
		choices := make([]search.Choice, len(q.Options))
		for i := range choices {
			choices[i] = search.Choice{Label: strings.ToLower(answer.Letter(i)), Answer: search.Answer(answer.Letter(i))}
		}
		problem.Choose = func(_ search.Chain, value string) (engine.Prompt, []search.Choice, error) {
			return p.direct.prompt(question+"\nA calculation gives: "+value, " ("), choices, nil
		}
	}
	return problem
}

// shownToJudge presents a chain's thoughts as ordinary steps, so that the judge is never inside one.
func (p *Prompter) shownToJudge(c search.Chain) string {
	if p.layout.isProgram() {
		return c.Text()
	}
	return strings.TrimSuffix(thought.Unmarked(c.Text()), "\n") + "\n" // a limit may have ended the step
}

// hasLetters reports whether any options are shown, and chosen, by their letters.
func (p *Prompter) hasLetters() bool {
	return p.Kind.Type == answer.Letters || p.Kind.Type == answer.Mixed
}

// worded returns a question with its options.
func (p *Prompter) worded(question string, options []string) string {
	text := strings.TrimSpace(question)
	if p.hasLetters() {
		text += optionLines(options)
	} else if len(options) > 0 {
		text += "\nOptions: " + strings.Join(options, "; ")
	}
	return records.WithUnixBreaks(text)
}

// stated returns an example's answer as the model is to write it.
func (p *Prompter) stated(e example) string {
	lettered := p.Kind.Type == answer.Letters || p.hasLetters() && len(e.Options) > 0
	if letter, ok := (answer.Kind{Type: answer.Letters}).Rule(e.Options).FromGold(e.Answer); ok && lettered {
		return label(letter)
	}
	return strings.TrimSpace(e.Answer)
}

// label is in lower case, so that the judge cannot take an option for one of its verdicts.
func label(letter string) string { return "(" + strings.ToLower(letter) + ")" }
