package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

func askCommand() *cobra.Command {
	var flags searchFlags
	var out output
	var answers answerFlags
	var taskName, lang string
	var options []string
	cmd := &cobra.Command{
		Use:     "ask QUESTION",
		Short:   "Solve one question and show each step",
		Long:    "Solve one question, and show each step with the generator's probability P and the\njudge's confidence C. The question - is read from standard input.",
		Example: `  stepbeam ask "A pen costs 3 dollars. What do 12 pens cost?"`,
		Args:    asInUsage,
	}
	cmd.Flags().StringVar(&taskName, "task", "gsm8k", "the task or task file whose prompts to use")
	cmd.Flags().StringArrayVar(&options, "option", nil, "an answer to choose from; repeat the flag for each")
	cmd.Flags().StringVar(&lang, "lang", "", "the question's `LANGUAGE`, such as de; the default task is then mgsm")
	answers.register(cmd)
	out.register(cmd)
	flags.register(cmd)
	flags.server.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		ctx, question := cmd.Context(), args[0]
		if err := flags.check(); err != nil {
			return err
		}
		if len(options) > answer.MaxLetters {
			return badinput.Errorf("a question has at most %d options, not %d", answer.MaxLetters, len(options))
		}
		if !cmd.Flags().Changed("task") && (answers.kind != "" || len(options) > 0) {
			taskName = "custom" // which borrows the examples that suit them
		} else if !cmd.Flags().Changed("task") && (lang != "" || flags.settings.Method.CrossLingual()) {
			taskName = "mgsm"
		}
		if lang != "" {
			if lang, err = language.Parse(lang); err != nil {
				return fmt.Errorf("--lang: %w", err)
			}
		}
		t, err := answers.load(taskName)
		if err != nil {
			return err
		}
		if len(options) > 0 {
			t.Answer.Type = cmp.Or(t.Answer.Type, answer.Letters)
		}
		if question == "-" {
			if question, err = readQuestion(ctx); err != nil {
				return err
			}
		}
		if strings.TrimSpace(question) == "" {
			return badinput.Errorf("the question is empty")
		}
		q := dataset.Question{Text: question, Options: options, Lang: lang}
		if lang == "" && flags.settings.Method.CrossLingual() {
			note("taking the question to be in English; --lang states its language")
		}
		s, err := flags.setUp(ctx, t, []dataset.Question{q})
		if err != nil {
			return err
		}
		if flags.printPrompts {
			return showPrompts(out, s.poser.Prompts(flags.settings.Method, q))
		}

		session, err := flags.startSession(ctx, s)
		if err != nil {
			return err
		}
		defer session.close()
		var rounds []search.Round
		session.Observe = func(round search.Round) {
			rounds = append(rounds, round)
			note("%s", report.Round(round))
		}
		result, err := session.Solve(ctx, s.poser.Problem(q))
		if err != nil {
			return err
		}
		result.Cost.Add(search.Cost{Seconds: session.loadTime.Seconds(), LoadSeconds: session.loadTime.Seconds()})
		warn(run.Examine(rounds, result).Warnings())
		return out.write(result, report.Solution(result))
	}
	return cmd
}
