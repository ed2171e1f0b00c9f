package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

func dataCommand() *cobra.Command {
	return group("data", "Fetch and verify the benchmarks' files",
		pinnedDataCommand("pull", "Download the files that are missing (default: of every built-in task)", true),
		pinnedDataCommand("verify", "Check files against their SHA-256 (default: all that are here)", false),
	)
}

// A dataFile is a line of the data commands' output.
type dataFile struct {
	Task      string `json:"task"`
	Lang      string `json:"lang,omitempty"`
	Path      string `json:"path"`
	SHA256    string `json:"sha256"` // "" for a file that is not pinned, and so not checked
	Licence   string `json:"licence"`
	Publisher string `json:"publisher"`
}

// A pinnedData verifies and shows the files of tasks.
type pinnedData struct {
	out  output
	lang string
	pull bool // whether to fetch those that are missing
}

// pinnedDataCommand makes a command in which one task's failure does not stop the others.
func pinnedDataCommand(name, short string, pull bool) *cobra.Command {
	p := pinnedData{pull: pull}
	cmd := &cobra.Command{Use: name + " [TASK]...", Short: short}
	p.out.register(cmd)
	registerLang(cmd, &p.lang)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		names := args
		if len(args) == 0 && p.lang != "" {
			return badinput.Errorf("--lang needs a task, as in: stepbeam data %s mgsm --lang de", name)
		} else if len(args) == 0 {
			names = task.Names()
		}
		for _, name := range names {
			err = errors.Join(err, p.show(cmd.Context(), name, len(args) > 0))
		}
		return err
	}
	return cmd
}

func (p *pinnedData) show(ctx context.Context, name string, named bool) error {
	t, err := task.Load(name)
	if err != nil {
		return err
	}
	langs, err := askedLanguages(t, p.lang)
	if err == nil {
		langs, err = t.OwnLanguages(langs)
	}
	pinned := t.Data.SHA256 != "" || slices.ContainsFunc(t.Data.Languages, func(e dataset.Edition) bool { return e.SHA256 != "" })
	switch {
	case err != nil:
		return err
	case !pinned && t.Data.Archive == "" && named:
		return badinput.Errorf("%s pins no file by its SHA-256", name)
	case !pinned && t.Data.Archive == "":
		return nil
	}

	found, err := findData(t, langs)
	if err == nil && p.pull && (named || t.Data.Archive == "") {
		found.files, err = provideData(ctx, t, langs)
		found.missing = nil
	}
	if err != nil {
		return err
	}
	for _, file := range found.files {
		err = errors.Join(err, p.verify(t, file))
	}
	switch {
	case len(found.missing) == 0:
	case t.Data.Archive != "" && named:
		err = errors.Join(err, fmt.Errorf("%s: %s", found.lack(t), found.byHand(t)))
	case t.Data.Archive != "" && p.pull:
		note("%s: %s", found.lack(t), found.byHand(t))
	case named:
		err = errors.Join(err, fmt.Errorf("%s; run `stepbeam data pull %s`", found.lack(t), name))
	case len(found.files) == 0:
		note("%s is not here", name)
	default:
		note("%s is not here for --lang %s", name, strings.Join(found.missing, ","))
	}
	return err
}

func (p *pinnedData) verify(t *task.Task, file dataset.File) error {
	source, state := t.Data.In(file.Lang), "unchecked"
	if source.SHA256 != "" {
		if err := source.Verify(file.Path); err != nil {
			return err
		}
		state = "ok"
	}
	line := dataFile{t.Name, file.Lang, file.Path, source.SHA256, source.Licence, source.Publisher}
	return p.out.write(line, fmt.Sprintf("%s\t%s\t%s\t%s\n", line.Task, state, line.Licence, line.Path))
}
