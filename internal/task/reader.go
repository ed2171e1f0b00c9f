package task

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/answer/symbolic"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/sandbox"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

// A Reader finds the answers in solutions of one style. It needs no prompts.
type Reader struct {
	Kind  answer.Kind
	Style search.Style
	Plan  Plan

	layout   layout
	sandbox  *sandbox.Sandbox
	comparer *symbolic.Comparer
}

// NewReader returns a reader that must be started before it reads a program or compares maths.
func NewReader(kind answer.Kind, style search.Style) (*Reader, error) {
	l, ok := layouts[style]
	if !ok {
		return nil, badinput.Option("style", "must be one of [pal pot cot], not %q", style)
	}
	return &Reader{Kind: kind, Style: style, layout: l}, nil
}

// Start starts the sandbox if the style or the type of answer needs one.
func (r *Reader) Start(ctx context.Context, unconfined bool) (err error) {
	if r.Kind.NeedsAlgebra() || !r.layout.isProgram() {
		return r.StartComparing(ctx, unconfined)
	}
	r.sandbox, err = sandbox.Start(ctx, sandbox.Options{Unconfined: unconfined})
	return err
}

// StartComparing is [Reader.Start] for where no program will be run.
func (r *Reader) StartComparing(ctx context.Context, unconfined bool) error {
	if !r.Kind.NeedsAlgebra() {
		return nil
	}
	box, err := sandbox.Start(ctx, sandbox.Options{Unconfined: unconfined})
	if err != nil {
		return err
	} else if err := box.StartMath(); err != nil {
		return errors.Join(err, box.Close())
	}
	r.sandbox, r.comparer = box, symbolic.New(box)
	return nil
}

// Sandbox describes the sandbox, or is nil if none was started.
func (r *Reader) Sandbox() *sandbox.Info {
	if r.sandbox == nil {
		return nil
	}
	return new(r.sandbox.Info())
}

// Close ends the sandbox.
func (r *Reader) Close() error {
	if r.sandbox == nil {
		return nil
	}
	return r.sandbox.Close()
}

// WithoutPrompts returns a question's problem without its prompts, which is all that [search.Replay] needs.
func (r *Reader) WithoutPrompts(q dataset.Question) search.Problem {
	native := languageOf(q)
	starts, rulesIn := r.Plan.starts(native), r.rulesFor(q)
	// A model may keep to the question's language, whatever it was asked.
	ruleOf := func(start int) rules { return rulesIn(starts[start], native) }
	equal := func(_ context.Context, a, b search.Answer) (bool, error) {
		return r.Kind.RuleIn(q.Options, starts[0], native).Equal(string(a), string(b)), nil
	}
	concludes := func(line string) bool { return answer.Concludes(line, starts[0], native) }
	if r.Kind.Symbolic(q.Options) {
		equal, concludes = r.agree, answer.Boxes
	}
	lead := directLead
	problem := search.Problem{
		ID:        q.ID,
		Question:  q.Text,
		Options:   q.Options,
		Style:     r.Style,
		Stops:     r.layout.stops,
		Concludes: concludes,
		Cue:       proseCue,
		// The question is left out of the program that runs, so it cannot become code.
		Read: func(ctx context.Context, c search.Chain) (search.Reading, error) {
			return r.read(ctx, q.Options, ruleOf(c.Start), r.layout.header+c.Text())
		},
		Equal: equal,
		Direct: &search.Problem{
			ID:        q.ID,
			Style:     search.CoT,
			Stops:     direct.stops,
			Concludes: func(string) bool { return true },
			Read: func(_ context.Context, c search.Chain) (search.Reading, error) {
				return ruleOf(0).readProse(lead + c.Text()), nil
			},
			Equal: equal,
		},
	}
	r.addChecks(&problem, q)
	if r.Style == search.CoT && (q.Lang != "" || r.Plan.Active()) {
		problem.Voices = func(c search.Chain) []search.Voice { return r.Plan.voices(native, c) }
		problem.Stops = append(questionLabels([]string{native}), r.layout.stops...)
	}
	if r.Plan.Active() {
		lead = r.Plan.marker(native)
		r.readLastLine(&problem, append(starts, native), q.Options, ruleOf)
	}
	read := problem.Read
	problem.Read = func(ctx context.Context, c search.Chain) (search.Reading, error) {
		if c.Start < 0 || c.Start >= len(starts) { // as in a damaged trace
			return search.Reading{}, badinput.Errorf("chain %d follows prompt %d, and the question's prompts are 0 to %d", c.ID, c.Start, len(starts)-1)
		}
		return read(ctx, c)
	}
	return problem
}

// readLastLine adapts a problem to a model that no examples hold to a format. Such a model may
// head its work with "Answer:" or restate the "Question:", and experts give answers of their own.
// So a chain ends only at a marker with nothing after it but an answer, and its last line counts.
func (r *Reader) readLastLine(problem *search.Problem, langs, options []string, ruleOf func(start int) rules) {
	var nouns []string
	for _, lang := range append(langs, language.English) {
		nouns = append(nouns, regexp.QuoteMeta(strings.TrimRight(r.Plan.marker(lang), ":：")))
	}
	marker := regexp.MustCompile(`(?i)(?:` + strings.Join(nouns, "|") + `)[\s*]*(?::|：|is\b:?)`)
	rule := r.Kind.RuleIn(options, langs...)
	problem.Concludes = func(line string) bool {
		around := marker.Split(line, -1)
		after := around[len(around)-1]
		if len(around) == 1 || strings.ContainsAny(after, ":：") {
			return false
		}
		_, alone := rule.FromProse(strings.Trim(after, "* \n"))
		return alone
	}
	problem.Read = func(ctx context.Context, c search.Chain) (search.Reading, error) {
		last := c.Closing
		if last == "" && len(c.Steps) > 0 {
			last = c.Steps[len(c.Steps)-1].Text
		}
		// The earlier lines lose their labels, but still show how the chain writes its numbers.
		earlier := withoutColons.Replace(strings.TrimSuffix(c.Text(), last))
		if r.Plan.is(search.Debating) {
			if !marker.MatchString(last) {
				return search.Reading{}, nil
			}
			last = withoutExpertNumbers(last)
		}
		return r.read(ctx, options, ruleOf(c.Start), earlier+last)
	}
}

var withoutColons = strings.NewReplacer(":", " ", "：", " ")

// read finds the answer of a whole program, or of a text in prose after its thought.
func (r *Reader) read(ctx context.Context, options []string, rule rules, output string) (search.Reading, error) {
	if !r.layout.isProgram() {
		return rule.readProse(output), nil
	}
	value, err := r.sandbox.Run(ctx, sandbox.Program{Source: output, Result: r.layout.result, LaTeX: r.Kind.Symbolic(options)})
	if failure, ok := errors.AsType[*sandbox.Error](err); ok {
		return search.Reading{Failure: failure.Error()}, nil
	}
	if reading := rule.read(answer.Rule.FromValue, value); reading.Answer != "" {
		return reading, err
	}
	return search.Reading{Value: value}, err
}
