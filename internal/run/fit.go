package run

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

const (
	// With less room than this after the prompt, ordinary chains and answers would be cut off.
	chainRoom, answerRoom = 256, 32
	// Questions are measured from the most bytes down, until so many of their language have fitted.
	enoughFitted = 20
	// One question in so many may be longer than the whole context. More show that the context does not suit the data.
	questionsPerOutlier = 100
)

// checkFit refuses a context in which questions would be graded wrong for want of room.
// It lets pass those that no context could help, and a rare one that overflows it even with no examples.
// It reports whether some question is known to fit.
func (e Evaluation) checkFit(ctx context.Context, x Experiment, questions []dataset.Question) (someFit bool, _ error) {
	questions = slices.SortedStableFunc(slices.Values(questions), func(a, b dataset.Question) int { return cmp.Compare(bytesOf(b), bytesOf(a)) })
	room, outliersLeft := leastRoom(x.Settings), max(1, x.Questions/max(1, x.Repeats)/questionsPerOutlier)
	fitted, measured := map[string]int{}, map[string]bool{}
	for _, q := range questions {
		if fitted[q.Lang] == enoughFitted || measured[q.ID] {
			continue
		}
		measured[q.ID] = true
		prompt, err := e.measure(ctx, q)
		switch {
		case err != nil && e.blamesSetup(ctx, err):
			return false, err
		case err != nil || prompt.pastTraining:
			continue
		case x.Context == 0 || prompt.tokens+room <= x.Context: // a server need not tell its context
			fitted[q.Lang]++
			someFit = someFit || x.Context > 0 && prompt.tokens > 0
			continue
		}
		alone, err := e.measureForGenerator(ctx, engine.Text(q.Text))
		if err != nil {
			return false, err
		}
		if outliersLeft--; outliersLeft < 0 || alone.tokens < x.Context {
			return false, tooSmall(x, q, prompt.tokens, room)
		}
	}
	return someFit, nil
}

func tooSmall(x Experiment, q dataset.Question, prompt, room int) error {
	fix := "--context"
	if x.ServerModel != "" {
		fix = "the server's context"
	}
	return badinput.Errorf("question %s needs %d tokens for its prompt and %d for a chain, but the context holds %d: raise %s to %d or more",
		q.ID, prompt, room, x.Context, fix, prompt+room)
}

func bytesOf(q dataset.Question) int {
	bytes := len(q.Text)
	for _, option := range q.Options {
		bytes += len(option)
	}
	return bytes
}

func leastRoom(s search.Settings) int {
	switch {
	case s.Method.Traits().AnswerOnly:
		return min(answerRoom, s.MaxTokens)
	case s.Method.Guided():
		return min(chainRoom, s.MaxTokens, s.MaxSteps*s.MaxStepTokens)
	}
	return min(chainRoom, s.MaxTokens)
}

// A length is a prompt's, in tokens. It is 0 where a server cannot count them.
type length struct {
	tokens       int
	pastTraining bool
}

// measure returns the length of a question's longest prompt, the judge's included.
func (e Evaluation) measure(ctx context.Context, q dataset.Question) (longest length, _ error) {
	problem := e.Prompter.Problem(q).For(e.Solver.Settings.Method)
	var lengths []length
	for _, prompt := range problem.Prompts {
		l, err := e.measureForGenerator(ctx, prompt)
		if err != nil {
			return longest, err
		}
		lengths = append(lengths, l)
	}
	if e.Solver.AsksForVerdicts() {
		l, err := e.measureForJudge(ctx, problem)
		if err != nil {
			return longest, err
		}
		lengths = append(lengths, l)
	}
	return slices.MaxFunc(lengths, func(a, b length) int { return cmp.Compare(a.tokens, b.tokens) }), nil
}

// measureForGenerator draws nothing: a request with no seeds, or no labels, only has its prompt read.
func (e Evaluation) measureForGenerator(ctx context.Context, prompt engine.Prompt) (length, error) {
	read, err := e.Solver.Generator.Sample(ctx, []engine.SampleRequest{{Prompt: prompt, MaxTokens: 1}})
	if err != nil {
		return length{}, err
	}
	return lengthOf(read[0].Usage, read[0].Err), nil
}

func (e Evaluation) measureForJudge(ctx context.Context, problem search.Problem) (length, error) {
	prompt, err := problem.Judge(search.Chain{Steps: []search.Step{{Text: "\n"}}})
	if err != nil {
		return length{}, err
	}
	read, err := cmp.Or(e.Solver.Judge, e.Solver.Generator).Score(ctx, []engine.ScoreRequest{{Prompt: prompt}})
	if err != nil {
		return length{}, err
	}
	return lengthOf(read[0].Usage, read[0].Err), nil
}

// lengthOf leaves any other refusal to be met when the question is solved.
func lengthOf(usage engine.Usage, refusal error) length {
	if tooLong, ok := errors.AsType[*engine.TooLongError](refusal); ok {
		return length{tooLong.Tokens, tooLong.Trained}
	}
	return length{tokens: usage.Prompt}
}
