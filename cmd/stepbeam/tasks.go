package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

func tasksCommand() *cobra.Command {
	var flags dataFlags
	var out output
	var seed uint64
	cmd := &cobra.Command{
		Use:   "tasks [TASK]",
		Short: "List the tasks, or one task's questions as they were read",
		Args:  asInUsage,
	}
	flags.register(cmd)
	out.register(cmd)
	cmd.Flags().Uint64Var(&seed, "seed", 0, "seed of --subset and --shuffle-options")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) > 0 {
			_, data, err := flags.read(cmd.Context(), args[0], seed)
			if err != nil {
				return err
			}
			return listQuestions(out, data.Questions)
		}
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if flag.Name != "json" {
				err = badinput.Errorf("--%s needs a task, as in: stepbeam tasks custom --data questions.csv", flag.Name)
			}
		})
		if err != nil {
			return err
		}
		return listTasks(out)
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "show TASK",
		Short:   "Print a task's file, to start your own from",
		Example: "  stepbeam tasks show svamp > mine.yaml",
		Args:    asInUsage,
		RunE: func(_ *cobra.Command, args []string) error {
			t, err := task.Load(args[0])
			if err != nil {
				return err
			}
			return new(output).write(nil, t.Text())
		},
	})
	return cmd
}

func listQuestions(out output, questions []dataset.Question) error {
	buffered := bufio.NewWriter(os.Stdout)
	for _, q := range questions {
		fields := append([]string{q.ID, q.Gold, q.Text}, q.Options...)
		for i, field := range fields {
			fields[i] = oneLine(field)
		}
		if err := out.writeTo(buffered, q, strings.Join(fields, "\t")+"\n"); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func listTasks(out output) error {
	for _, name := range task.Names() {
		t, err := task.Load(name)
		if err != nil {
			return err
		}
		entry := map[string]string{"name": t.Name, "style": string(t.Style), "about": t.About}
		if err := out.write(entry, fmt.Sprintf("%s\t%s\t%s\n", t.Name, t.Style, t.About)); err != nil {
			return err
		}
	}
	return nil
}
