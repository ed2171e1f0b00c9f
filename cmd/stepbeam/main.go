// Command stepbeam searches over a language model's reasoning steps, and measures accuracy
// against cost. It parses flags and prints, and package app does the rest. docs/commands.md is its manual.
package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/internal/app"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/badinput/recovered"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/task/chat"
)

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() { os.Exit(execute()) }

func execute() int {
	log.SetFlags(0)
	log.SetOutput(plainWriter{os.Stderr})
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills at once

	root, understood := rootCommand(), false // errors before that are wrong usage
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		understood = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		log.Print("stepbeam: interrupted")
		return exitInterrupted
	}
	log.Printf("stepbeam: %v", recovered.WithStack(err))
	if !understood {
		log.Printf("Run '%s --help' for usage.", cmd.CommandPath())
	}
	if _, tooLong := errors.AsType[*engine.TooLongError](err); tooLong || !understood || badinput.Is(err) {
		return exitBadInput
	}
	return exitFailed
}

func rootCommand() *cobra.Command {
	root := describe(about{
		usage: "stepbeam", short: "Search over a local model's reasoning steps, and measure accuracy against cost",
		examples: [2]string{"stepbeam compare custom --data questions.xlsx --budget 30m --out runs/mine", `stepbeam ask "A pen costs 3 dollars. What do 12 pens cost?"`},
	}).Command
	root.Args, root.Version, root.SilenceErrors, root.SilenceUsage = nil, session.Version(), true, true
	root.SetHelpFunc(help)
	root.AddCommand(
		compareCommand(), askCommand(), evalCommand(), sweepCommand(), judgeCommand(), trainCommand(), benchCommand(), serveCommand(), scoreCommand(),
		reportCommand(), showCommand(), mergeCommand(), regradeCommand(), gradeCommand(), roscoeCommand(),
		tasksCommand(), modelsCommand(), dataCommand(), bundleCommand(), doctorCommand(),
	)
	// The program starts itself with these, where a model's file could crash or hang it.
	root.AddCommand(&cobra.Command{
		Use: session.TrialWorker + " TRIAL FILE", Hidden: true, Args: asInUsage,
		RunE: func(cmd *cobra.Command, args []string) error {
			return session.RunTrial(cmd.Context(), args[0], args[1])
		},
	}, &cobra.Command{
		Use: session.ChatWorker, Hidden: true, RunE: func(*cobra.Command, []string) error { return chat.Work() },
	})
	return root
}

// plainWriter keeps what users and models wrote from driving a terminal.
type plainWriter struct{ io.Writer }

func (w plainWriter) Write(text []byte) (int, error) {
	_, err := io.WriteString(w.Writer, report.Plain(string(text)))
	return len(text), err
}

// write puts a command's output on standard output, as lines of JSON or as text.
func write(out app.Output, asJSON bool) error {
	w := bufio.NewWriter(os.Stdout) // which keeps its first error for Flush
	for _, item := range out {
		switch {
		case item.Note:
			_ = w.Flush()
			log.Print(item.Text)
		case asJSON:
			if err := report.WriteJSON(w, item.Value); err != nil {
				return err
			}
		case item.Exact && !report.IsTerminal(os.Stdout):
			_, _ = w.WriteString(item.Text)
		default:
			_, _ = w.WriteString(report.Plain(item.Text))
		}
	}
	return w.Flush()
}
