package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/app"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/search"
)

// A command is cobra's, with the ways in which ours get their flags.
type command struct{ *cobra.Command }

// about is a command's help. Its usage names the arguments before any flag, with brackets
// around those that are optional, and dots after one that may be repeated.
type about struct {
	usage, short, long string
	examples           [2]string
}

func describe(a about) command {
	c := command{&cobra.Command{Use: a.usage, Short: a.short, Long: a.long, Args: asInUsage}}
	c.Example, c.Flags().SortFlags = "  "+a.examples[0]+"\n  "+a.examples[1], false
	return c
}

// shows makes the command print what a function returns, as text or with --json as JSON.
func (c command) shows(do func(ctx context.Context, args []string) (app.Output, error)) *cobra.Command {
	asJSON := c.Flags().Bool("json", false, "write JSON")
	return c.does(func(ctx context.Context, args []string) error {
		out, err := do(ctx, args)
		return errors.Join(write(out, *asJSON), err)
	})
}

func (c command) does(do func(ctx context.Context, args []string) error) *cobra.Command {
	c.RunE = func(cmd *cobra.Command, args []string) error { return do(cmd.Context(), args) }
	return c.Command
}

// holds makes it a command that only holds others.
func (c command) holds(commands ...*cobra.Command) *cobra.Command {
	c.Args = cobra.NoArgs
	c.AddCommand(commands...)
	return c.does(func(context.Context, []string) error { return c.Help() })
}

func asInUsage(cmd *cobra.Command, args []string) error {
	usage, _, _ := strings.Cut(cmd.Use, " --")
	names := strings.Fields(usage)[1:]
	switch {
	case strings.HasSuffix(usage, "..."):
		return nil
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

// The groups of options that several commands take.
var (
	choosingQuestions = []string{session.Questions, session.Columns, session.Answers}
	solving           = []string{search.General, session.Prompts, search.Sampling, search.Stopping, search.Searching, search.Scoring, session.Models}
	evaluating        = slices.Concat(choosingQuestions, solving, []string{session.Runs})
)

// takes gives the command a flag for each of some options or groups of them, unless it has one of that name.
func (c command) takes(o *session.Options, names ...string) { c.takesAllBut(o, nil, names...) }

func (c command) takesAllBut(o *session.Options, except []string, names ...string) {
	for _, name := range names {
		for _, option := range session.AllOptions() {
			if option.Name != name && option.Group != name || slices.Contains(except, option.Name) || c.Flags().Lookup(option.Name) != nil {
				continue
			}
			flag := c.Flags().VarPF(optionValue{o, option}, option.Name, "", option.Help)
			if flag.Annotations = map[string][]string{groupKey: {option.Group}}; flag.Value.Type() == "bool" {
				flag.NoOptDefVal = "true"
			}
		}
	}
}

// An optionValue is an option as a flag's value.
type optionValue struct {
	options *session.Options
	session.Option
}

func (v optionValue) String() string        { return v.options.Get(v.Name) }
func (v optionValue) Set(text string) error { return v.options.Set(v.Name, text) }
func (v optionValue) Type() string          { return v.In(v.options).Kind().String() }

// rewords replaces the help of a flag that means something else to this command.
func (c command) rewords(name, help string) { c.Flags().Lookup(name).Usage = help }

func (c command) hides(names ...string) {
	for _, name := range names {
		c.Flags().Lookup(name).Hidden = true
	}
}

func (c command) requires(name string) { _ = c.MarkFlagRequired(name) } // it fails only for an unknown flag

func (c command) takesRunFiles(o *app.RunOptions) {
	c.Flags().StringVar(&o.Out, "out", "", "the run's `DIR`")
	c.Flags().StringVar(&o.CSV, "csv", "", "also write a row for each question to this `FILE`")
}

// takesOptionalFile adds a switch that writes to standard output, unless a file with an
// extension follows it. The function that it returns looks for that file among the arguments.
func (c command) takesOptionalFile(name, extension, help string, toOutput *bool, file *string) func(args []string) {
	next := 0 // the index of the argument that follows the flag
	c.Flags().BoolFunc(name, help+", to the FILE"+extension+" that follows or else to standard output", func(value string) (err error) {
		if next = c.Flags().NArg(); app.HasExtension(value, extension) {
			*file = value
		} else if *toOutput, err = strconv.ParseBool(value); err != nil {
			return errors.New("the file's name must end in " + extension)
		}
		return nil
	})
	return func(args []string) {
		if *toOutput && next < len(args) && app.HasExtension(args[next], extension) {
			*toOutput, *file = false, args[next]
		}
	}
}

// takesTask takes an empty value, as from an unset variable, for an error and not for the default.
func (c command) takesTask(name *string, help string) {
	c.Flags().Func("task", help, func(value string) error {
		if *name = value; value == "" {
			return errors.New("it is empty")
		}
		return nil
	})
}

// takesShard takes an empty value, as from an unset variable, for an error and not for the whole.
func (c command) takesShard(s *run.Shard) {
	help := "solve only part `I/N` of the questions, from 0/N, for merge to join; auto reads a Slurm array's variables, and auto/N its index or a Kubernetes Job's"
	c.Flags().Func("shard", help, func(value string) (err error) {
		*s, err = run.ParseShard(value, os.Getenv)
		return err
	})
}
