package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/search"
)

const (
	groupKey  = "group" // of a flag's annotation
	helpWidth = 120
	// A command with no more flags than this lists them in one run.
	fewFlags = 10
)

// help starts with examples, since most readers want only those.
func help(cmd *cobra.Command, _ []string) {
	w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 3, ' ', 0)
	defer w.Flush()
	section := func(title, text string) {
		if text != "" {
			fmt.Fprintf(w, "\n%s:\n%s\n", title, strings.TrimSuffix(text, "\n"))
		}
	}
	fmt.Fprintln(w, cmd.Short)
	section("Examples", cmd.Example)
	section("Usage", "  "+cmd.UseLine())
	if cmd.Long != "" {
		fmt.Fprintf(w, "\n%s\n", cmd.Long)
	}
	var commands, methods strings.Builder
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			fmt.Fprintf(&commands, "  %s\t%s\n", sub.Name(), sub.Short)
		}
	}
	section("Commands", commands.String())
	for _, group := range flagGroups(cmd) {
		section(group.Name(), group.FlagUsagesWrapped(helpWidth))
	}
	for _, m := range search.Methods() {
		if flag := cmd.Flags().Lookup("method"); flag != nil && !flag.Hidden && (cmd.Name() != "serve" || m.Traits().Served) {
			fmt.Fprintf(&methods, "  %s\t%s\n", m, m.Traits().Help)
		}
	}
	section("Methods", methods.String())
}

// flagGroups returns a command's own flags, and then each group of its options.
func flagGroups(cmd *cobra.Command) (groups []*pflag.FlagSet) {
	var shown []*pflag.Flag
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			shown = append(shown, flag)
		}
	})
	byName := map[string]*pflag.FlagSet{}
	group := func(name string) *pflag.FlagSet {
		if byName[name] == nil {
			byName[name] = pflag.NewFlagSet(name, pflag.ContinueOnError)
			byName[name].SortFlags, groups = false, append(groups, byName[name])
		}
		return byName[name]
	}
	own := group("Flags")
	for _, flag := range shown {
		if name := cmp.Or(flag.Annotations[groupKey]...); name != "" && len(shown) > fewFlags {
			group(name).AddFlag(flag)
		} else {
			own.AddFlag(flag)
		}
	}
	return groups
}
