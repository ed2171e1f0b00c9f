package app

import (
	"cmp"
	"context"
	"log"
	"strings"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

// AskOptions are those of [Ask].
type AskOptions struct {
	session.Options
	Task    string // "" for one that suits the question
	Choices []string
}

// Ask solves one question, which is read from standard input if it is "-".
func Ask(ctx context.Context, question string, o AskOptions) (Output, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	t, q, err := o.read(ctx, question)
	if err != nil {
		return nil, err
	}
	setup, err := o.SetUp(ctx, t, []dataset.Question{q})
	if err != nil {
		return nil, err
	}
	defer setup.Close()
	if o.PrintPrompts {
		return showPrompts(setup.Prompts(q)), nil
	}
	s, err := setup.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer s.Close()

	var rounds []search.Round
	s.Observe = func(round search.Round) {
		rounds = append(rounds, round)
		log.Print(report.Round(round))
	}
	result, err := s.Solve(ctx, setup.Prompter.Problem(q))
	if err != nil {
		return nil, err
	}
	result.Cost.Add(search.Cost{Seconds: s.LoadTime.Seconds(), LoadSeconds: s.LoadTime.Seconds()})
	warn(run.Examine(rounds, result).Warnings())
	return show(result, report.Solution(result)), nil
}

func (o AskOptions) read(ctx context.Context, text string) (_ *task.Task, q dataset.Question, err error) {
	q = dataset.Question{Text: text, Options: o.Choices}
	if len(q.Options) > answer.MaxLetters {
		return nil, q, badinput.Errorf("a question has at most %d options, not %d", answer.MaxLetters, len(q.Options))
	}
	if q.Lang, err = oneLanguage(o.Lang); err != nil {
		return nil, q, err
	}
	t, err := o.LoadTask(cmp.Or(o.Task, o.suitableTask()))
	if err != nil {
		return nil, q, err
	}
	if len(q.Options) > 0 {
		t.Answer.Type = cmp.Or(t.Answer.Type, answer.Letters)
	} else if o.Task == "" && o.AnswerType == "" {
		t.Answer.Type = answer.Mixed // the examples are sums, but the question need not be
	}
	if text == "-" {
		if q.Text, err = readQuestion(ctx); err != nil {
			return nil, q, err
		}
	}
	if strings.TrimSpace(q.Text) == "" {
		return nil, q, badinput.Errorf("the question is empty")
	}
	if q.Lang == "" && o.Method.CrossLingual() {
		log.Print("taking the question to be in English; --lang states its language")
	}
	return t, q, nil
}

func (o AskOptions) suitableTask() string {
	switch {
	case o.AnswerType != "" || len(o.Choices) > 0:
		return "custom" // which falls back on the examples that suit them
	case o.Lang != "" || o.Method.CrossLingual():
		return "mgsm"
	}
	return "gsm8k"
}

// oneLanguage reads a --lang that names one, or none.
func oneLanguage(value string) (lang string, err error) {
	if value == "" {
		return "", nil
	} else if lang, err = language.Parse(value); err != nil {
		return "", badinput.Errorf("--lang: %w", err)
	}
	return lang, nil
}
