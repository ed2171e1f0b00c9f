package main

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/internal/session"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

var update = flag.Bool("update", false, "write the flags' tables into docs/commands.md")

// visibleCommands returns a command and all below it.
func visibleCommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			all = append(all, visibleCommands(sub)...)
		}
	}
	return all
}

func TestEveryHelpStartsWithTwoExamplesAndGroupsItsFlags(t *testing.T) {
	t.Parallel()
	start, heading := regexp.MustCompile(`^.+\n\nExamples:\n(  .*stepbeam .+\n){2}\nUsage:\n`), regexp.MustCompile(`(?m)^\w[\w ]*:$`)
	for _, cmd := range visibleCommands(rootCommand()) {
		var text strings.Builder
		cmd.SetOut(&text)
		if help(cmd, nil); !start.MatchString(text.String()) {
			t.Errorf("the help of %s starts otherwise:\n%s", cmd.CommandPath(), &text)
		}
		for _, section := range heading.Split(text.String(), -1) {
			if flags := strings.Count(section, "\n      --"); flags > 12 {
				t.Errorf("the help of %s lists %d flags in one run", cmd.CommandPath(), flags)
			}
		}
	}
}

func TestEvalTakesEveryOption(t *testing.T) {
	t.Parallel()
	flags := evalCommand().Flags()
	for _, option := range session.AllOptions() {
		if flags.Lookup(option.Name) == nil {
			t.Errorf("eval has no --%s: its group, %q, is in no list of command.go", option.Name, option.Group)
		}
	}
}

// In the manual, a table follows each line "<!-- flags: WHAT -->". WHAT is "options", for
// those of the table by their groups, or a command, for the flags that are its own.
func TestTheManualsTablesAreTheFlags(t *testing.T) {
	const manual = "../../docs/commands.md"
	have := readFile(t, manual)
	want := regexp.MustCompile(`(?m)^<!-- flags: (.+) -->\n(\|.*\n)*`).ReplaceAllStringFunc(have, func(block string) string {
		mark, _, _ := strings.Cut(block, "\n")
		return mark + "\n|Flag|Meaning|\n|-|-|\n" + flagRows(t, strings.TrimSuffix(strings.TrimPrefix(mark, "<!-- flags: "), " -->"))
	})
	if *update {
		writeFile(t, manual, want)
	} else if have != want {
		t.Errorf("the flags have changed; run: go test ./cmd/stepbeam -run Manual -update")
	}
	for _, cmd := range visibleCommands(rootCommand()) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden && !strings.Contains(want, "--"+f.Name) {
				t.Errorf("the manual lacks --%s of %s", f.Name, cmd.CommandPath())
			}
		})
	}
}

func flagRows(t *testing.T, what string) string {
	var rows strings.Builder
	row := func(f *pflag.Flag) {
		value, meaning := pflag.UnquoteUsage(f)
		if !strings.Contains(f.Usage, "`") {
			value = ""
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
			meaning += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(&rows, "|`%s`|%s|\n", strings.TrimSpace("--"+f.Name+" "+value), meaning)
	}
	if what == "options" {
		for _, group := range flagGroups(evalCommand())[1:] {
			fmt.Fprintf(&rows, "|**%s**||\n", group.Name())
			group.VisitAll(row)
		}
		return rows.String()
	}
	cmd, _, err := rootCommand().Find(strings.Fields(what))
	testkit.NoError(t, err)
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Annotations[groupKey] == nil && !f.Hidden && f.Name != "json" {
			row(f)
		}
	})
	return rows.String()
}
