package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/language"
	"github.com/stepbeam/stepbeam/search"
)

func gradeCommand() *cobra.Command {
	var flags styleFlags
	var answers answerFlags
	var out output
	var lang string
	var columns dataset.Columns
	cmd := &cobra.Command{
		Use:   "grade TASK FILE",
		Short: "Grade outputs made elsewhere, with no model",
		Long: "Grade outputs made elsewhere. FILE has records of output, gold and, optionally, id,\n" +
			"options and lang; - is standard input. With --style pal or pot, an output is a whole program.",
		Example: "  stepbeam grade gsm8k outputs.jsonl --style pal\n  stepbeam grade mgsm outputs.jsonl --lang de\n" +
			"  stepbeam grade custom outputs.jsonl --answer-type math",
		Args: asInUsage,
	}
	out.register(cmd)
	flags.register(cmd, search.CoT) // nothing runs as a program unless the user says that it is one
	answers.register(cmd)
	cmd.Flags().StringVar(&lang, "lang", "", "the `LANGUAGE` of the questions, for records without a lang (default: that of each output's answer marker)")
	cmd.Flags().StringVar((*string)(&columns.AnswerIs), "answer-is", "", fmt.Sprintf("how a gold names its option: one of %v (default: a letter or a text)", dataset.GoldForms))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		t, err := answers.load(args[0])
		if err != nil {
			return err
		}
		if err := columns.Check(); err != nil {
			return badinput.Errorf("--%w", err)
		}
		t.Data.Columns = columns // the task's own describe its file of questions
		if lang != "" {
			if lang, err = language.Parse(lang); err != nil {
				return badinput.Errorf("--lang: %v", err)
			}
		}
		list, err := readRecords(cmd.Context(), args[1], "output")
		if err != nil {
			return err
		}
		outputs, err := t.Outputs(list, lang)
		if err != nil {
			return err
		}
		notes(outputs.Notes)
		reader, err := task.NewReader(t.Answer, flags.style)
		if err != nil {
			return err
		}
		if err := reader.Start(cmd.Context(), flags.unconfined); err != nil {
			return err
		}
		defer reader.Close()
		grades, err := reader.Grade(cmd.Context(), outputs)
		if err != nil {
			return err
		}

		correct := 0
		for _, grade := range grades {
			if grade.Correct {
				correct++
			}
			if err := out.write(grade, gradeLine(grade)); err != nil {
				return err
			}
		}
		note("%d of %d correct, read as %s", correct, len(grades), reader.Style)
		return nil
	}
	return cmd
}

func gradeLine(grade task.Grade) string {
	verdict, answer := "wrong", cmp.Or(string(grade.Answer), "no answer")
	if grade.Correct {
		verdict = "correct"
	}
	if grade.Error != nil {
		answer = *grade.Error
	}
	return fmt.Sprintf("%s\t%s\t%s\n", oneLine(grade.ID), verdict, oneLine(answer))
}
