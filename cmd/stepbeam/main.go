// Command stepbeam searches over a language model's reasoning steps, and measures
// accuracy against cost. docs/commands.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/engine"
	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/badinput/recovered"
)

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// version is set by the Makefile.
var version = "unknown"

func fullVersion() string { return version + ", llama.cpp " + llama.Version() }

func main() { os.Exit(execute()) }

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills at once

	understood := false // errors before this are wrong usage
	root := &cobra.Command{
		Use:           "stepbeam",
		Short:         "Search over a local model's reasoning steps, and measure accuracy against cost",
		Version:       fullVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := cmd.ValidateRequiredFlags()
			understood = err == nil
			return err
		},
	}
	root.AddCommand(askCommand(), evalCommand(), sweepCommand(), mergeCommand(), reportCommand(), judgeCommand(), benchCommand(), serveCommand(), scoreCommand(), gradeCommand(),
		regradeCommand(), tasksCommand(), roscoeCommand(), modelsCommand(), dataCommand(), bundleCommand(), doctorCommand(), tryModelCommand(), chatWorkerCommand())

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		note("stepbeam: interrupted")
		return exitInterrupted
	}
	note("stepbeam: %v", recovered.WithStack(err))
	if !understood {
		note("Run '%s --help' for usage.", cmd.CommandPath())
	}
	if _, tooLong := errors.AsType[*engine.TooLongError](err); tooLong || !understood || badinput.Is(err) {
		return exitBadInput
	}
	return exitFailed
}

// group returns a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

// asInUsage accepts the arguments that a command's usage line names before its flags.
// Those in brackets are optional.
func asInUsage(cmd *cobra.Command, args []string) error {
	usage, _, _ := strings.Cut(cmd.Use, " --")
	names := strings.Fields(usage)[1:]
	switch {
	case len(args) < len(names) && !strings.HasPrefix(names[len(args)], "["):
		return fmt.Errorf("%s is missing", names[len(args)])
	case len(args) <= len(names):
		return nil
	case len(names) == 0:
		return fmt.Errorf("unexpected %q", args[0])
	default:
		return fmt.Errorf("unexpected %q after %s; put quotes around text that has spaces", args[len(names)], names[len(names)-1])
	}
}
