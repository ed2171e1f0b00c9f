package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/search"
)

type regradeFlags struct {
	out        runOutput
	golds      fileFlags
	answers    answerFlags
	pick       search.Pick
	unconfined bool
}

func regradeCommand() *cobra.Command {
	var flags regradeFlags
	cmd := &cobra.Command{
		Use:     "regrade DIR --out NEW",
		Short:   "Grade a run again from its traces, with no model",
		Long:    "Grade a run again from its traces, with no model: against corrected golds, with another\npick, or by another rule for answers. The run itself is not changed.",
		Example: "  stepbeam regrade runs/beam --data corrected.csv --out runs/corrected\n  stepbeam regrade runs/vote --pick weighted --out runs/weighted",
		Args:    asInUsage,
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.run(cmd.Context(), args[0]) },
	}
	flags.out.register(cmd)
	_ = cmd.MarkFlagRequired("out") // it fails only for an unknown flag
	flags.golds.register(cmd, "a `FILE` of the questions, or some of them, with corrected answers")
	flags.answers.register(cmd)
	cmd.Flags().StringVar((*string)(&flags.pick), "pick", "", "best, vote or weighted (default: the run's)")
	registerUnconfined(cmd, &flags.unconfined)
	return cmd
}

func (f *regradeFlags) run(ctx context.Context, path string) error {
	from, err := run.Read(path)
	if err != nil {
		return err
	}
	was, now := from.Experiment(), from.Regrading()
	now.Pick = cmp.Or(f.pick, was.Pick)
	if len(from.Results) == 0 {
		return badinput.Errorf("%s has no results yet", path)
	} else if now.Pick != was.Pick && !was.Method.Guided() {
		return badinput.Errorf("--pick is for runs of the methods beam and cross-beam, and %s is %s", path, was.Method)
	}
	if err := cmp.Or(now.Check(), f.answers.apply(&now.Answer), f.out.checkCSV(report.CSVStart, append(from.Inputs(), f.golds.path)...)); err != nil {
		return err
	}
	if err := f.regold(ctx, from, &now); err != nil {
		return err
	}
	if why := from.Shortfall(); why != "" {
		note("warning: %s is %s, so only %d of its %d questions are regraded", path, why, len(from.Results), was.Questions)
	}
	if now.Pick != was.Pick && was.Pick != search.Best && was.Searches > 1 && !was.FullVote {
		note("warning: the run's votes could stop early, and the new pick has only the searches that ran; eval --full-vote runs them all")
	}

	reader, err := task.NewReader(now.Answer, now.Style)
	if err != nil {
		return err
	}
	if reader.Plan, err = new(task.Task).Plan(now.Method, now.Lang != "", now.Experts, now.Shots); err != nil {
		return err
	}
	start := reader.StartComparing
	// Only these bring programs to be run whose values the traces do not hold.
	if now.Method != search.Direct && (now.Pick != was.Pick || now.Answer != was.Answer) {
		start = reader.Start
	}
	if err := start(ctx, f.unconfined); err != nil {
		return err
	}
	defer reader.Close()
	dir, err := run.Open(f.out.dir, now)
	if err != nil {
		return err
	}
	defer dir.Close()
	uncompleted, err := dir.Regrade(ctx, from, reader)
	if err != nil {
		note("%d of %d questions are stored in %s; the same command resumes", len(dir.Results), len(from.Results), f.out.dir)
		return err
	}
	if uncompleted > 0 {
		note("warning: %d chains did not vote, since completing them takes the model; eval --pick %s would complete them", uncompleted, now.Pick)
	}
	return f.out.finish(dir, nil, nil)
}
