package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

type judgeFlags struct {
	evalFlags
	from string
	all  *pflag.FlagSet
}

func judgeCommand() *cobra.Command {
	var flags judgeFlags
	cmd := &cobra.Command{
		Use:   "judge [TASK]",
		Short: "Measure how well a model tells right chains from wrong ones",
		Long: "Sample chains, have the judge check each step, and report how well P, C and E tell the chains\n" +
			"with a right answer from the others. With --from, the chains are those of a run.",
		Example: "  stepbeam judge gsm8k --style cot --out runs/pool\n  stepbeam judge --from runs/pool --verdict short --judge-model other.gguf",
		Args:    asInUsage,
		RunE:    func(cmd *cobra.Command, args []string) error { return flags.run(cmd.Context(), cmp.Or(args...)) },
	}
	flags.out.register(cmd)
	cmd.Flags().StringVar(&flags.from, "from", "", "judge the chains of the run in this `DIR`, and sample none")
	flags.registerRepeats(cmd)
	flags.register(cmd)
	flags.server.register(cmd)
	flags.usedByCommand, flags.all = []string{"judge-model", "judge-weight", "verdict", "samples"}, cmd.Flags()
	for name, usage := range map[string]string{
		"out": "keep the sampled chains as a run in this `DIR`", "csv": "also write a row for each chain to this `FILE`",
		"judge-model": "another model to judge the steps, named like --model", "judge-weight": "weight of C against P in E, from 0 to 1",
		"verdict": "the judge's question: long (four lines) or short (one, and fewer tokens)", "samples": "chains for each question",
	} {
		cmd.Flags().Lookup(name).Usage = usage
	}
	for name, value := range map[string]string{"method": string(search.SelfConsistency), "samples": "4", "limit": "25", "full-vote": "true"} {
		flag := cmd.Flags().Lookup(name)
		flag.DefValue, _ = value, flag.Value.Set(value) // each is of its flag's type
	}
	return cmd
}

func (f *judgeFlags) run(ctx context.Context, taskName string) error {
	if !f.given("limit") && (f.from != "" || f.given("subset")) {
		f.data.limit = 0
	}
	if f.from == "" {
		for _, name := range []string{"method", "samples"} { // so that every preset judges the same amount of plain samples
			f.settingFlags.Lookup(name).Changed = true
		}
	}
	f.settings.FullVote = f.settings.FullVote && (f.given("full-vote") || !f.given("stop-confidence"))
	switch err := f.checkExperiment(); {
	case err != nil:
		return err
	case taskName == "" && f.from == "":
		return badinput.Errorf("TASK is missing, or else --from DIR")
	case f.from != "" && (f.out.dir != "" || f.given("subset") || f.given("lang")):
		return badinput.Errorf("--out, --subset and --lang are for sampling, and --from samples nothing; --limit takes the run's first questions")
	case f.data.limit < 0 || !(f.settings.JudgeWeight >= 0 && f.settings.JudgeWeight <= 1):
		return badinput.Errorf("--limit cannot be negative, and --judge-weight must be from 0 to 1")
	case f.frugal() && slices.ContainsFunc([]string{"judge-model", "judge-weight", "verdict"}, f.given):
		return badinput.Errorf("frugal asks no judge, so leave out --judge-model, --judge-weight and --verdict")
	case f.from != "":
		return f.judgeRun(ctx, taskName)
	}
	return f.judgeSamples(ctx, taskName)
}

// judgeSamples frees the generator before it loads the judge, so the two need not fit together.
func (f *judgeFlags) judgeSamples(ctx context.Context, taskName string) error {
	t, data, err := f.data.read(ctx, taskName, f.settings.Seed)
	if err != nil {
		return err
	} else if !slices.ContainsFunc(data.Questions, func(q dataset.Question) bool { return q.Gold != "" }) {
		return badinput.Errorf("%s gives no answers, so no chain could be told to be right", data.Path)
	}
	asked := f.model.context
	f.keepBegunContext()
	s, err := f.setUp(ctx, t, data.Questions)
	f.model.context = asked // the judge's is chosen by itself
	if err != nil {
		return err
	} else if f.printPrompts {
		first := data.Questions[0]
		return f.showPrompts(ctx, t, f.experiment(t, s, data), s.poser.Prompts(f.settings.Method, first), first)
	}
	if f.judgeModel != "" { // a wrong name must not wait for the sampling
		if _, err := pullModel(ctx, f.judgeModel); err != nil {
			return fmt.Errorf("--judge-model: %w", err)
		}
	}
	if err := f.out.checkCSV(report.JudgeCSVStart, append([]string{taskName, s.generator.Path}, data.Paths...)...); err != nil {
		return err
	}
	path := f.out.dir
	if path == "" {
		if path, err = os.MkdirTemp("", "stepbeam-chains-"); err != nil {
			return err
		}
		defer os.RemoveAll(path)
	}
	data.Questions = run.Repeated(data.Questions, f.repeats)
	dir, err := run.Open(path, f.experiment(t, s, data))
	if err != nil {
		return err
	}
	defer dir.Close()
	if len(dir.Remaining(data.Questions)) > 0 {
		note("sampling chains")
		if err := f.evaluate(ctx, dir, s, data); err != nil {
			return err
		}
	}
	questions, err := judging.Read(&dir.Run, 0, 0)
	if err != nil {
		return err
	} else if f.frugal() {
		return f.scoreFrugally(dir.Experiment(), questions)
	}
	return f.judge(ctx, t, dir.Experiment(), questions)
}

func (f *judgeFlags) judgeRun(ctx context.Context, taskName string) error {
	from, err := run.Read(f.from)
	if err != nil {
		return err
	}
	f.warnOfSamplingFlags()
	was, mostChains := from.Experiment(), 0
	if f.given("samples") {
		mostChains = f.settings.Samples
	}
	questions, err := judging.Read(from, f.data.limit, mostChains)
	if err != nil {
		return err
	} else if len(questions) == 0 {
		return badinput.Errorf("%s has no result with a gold, so no chain could be told to be right", f.from)
	}
	if why := from.Shortfall(); why != "" && !was.Shard.IsZero() {
		note("warning: %s is only %s", f.from, why)
	}
	switch err := f.out.checkCSV(report.JudgeCSVStart, append(from.Inputs(), taskName)...); {
	case err != nil:
		return err
	case f.given("style") && f.style != was.Style:
		return badinput.Errorf("the chains of %s are in the style %s, so leave out --style", f.from, was.Style)
	case f.frugal() && taskName != "" && taskName != was.Task:
		return badinput.Errorf("%s is a run of %s, and frugal needs no judge's examples, so leave out %s", f.from, was.Task, taskName)
	case f.frugal() && f.printPrompts:
		return showPrompts(f.out.output, was.Prompts)
	case f.frugal():
		return f.scoreFrugally(was, questions)
	}
	t, err := task.Load(cmp.Or(taskName, was.Task))
	if err != nil && taskName == "" {
		return badinput.Errorf("%s is a run of the task %q, which is not built in; give its file as TASK", f.from, was.Task)
	} else if err != nil {
		return err
	}
	if t.Answer = was.Answer; t.Name != was.Task {
		note("warning: %s is a run of %s, and the judge gets the examples of %s", f.from, was.Task, t.Name)
	}
	if !f.given("judge-weight") {
		f.settings.JudgeWeight = was.SettingsInEffect().JudgeWeight
	}
	if starts := from.Environments(); !f.given("model") && f.judgeModel == "" && !f.server.given() {
		if len(starts) == 0 || was.ServerModel != "" {
			return badinput.Errorf("%s names no local model; choose the judge with --model or --server", f.from)
		}
		f.model.name = cmp.Or(starts[len(starts)-1].JudgeModel, starts[len(starts)-1].Model)
	}
	if f.printPrompts {
		return f.showPrompts(ctx, t, was, was.Prompts, questions[0].AsAsked())
	}
	return f.judge(ctx, t, was, questions)
}

// warnOfSamplingFlags tells of the typed flags that choose or sample questions, which --from does not.
func (f *judgeFlags) warnOfSamplingFlags() {
	sampling := new(cobra.Command)
	new(dataFlags).register(sampling)
	new(evalFlags).registerRepeats(sampling)
	sampling.Flags().AddFlagSet(settingFlags(new(search.Settings)))
	used := append([]string{"limit"}, f.usedByCommand...)
	if f.frugal() {
		used = append(used, "method")
	}
	f.all.Visit(func(flag *pflag.Flag) {
		forSampling := sampling.Flags().Lookup(flag.Name) != nil || slices.Contains([]string{"experts", "shots", "think"}, flag.Name)
		if forSampling && !slices.Contains(used, flag.Name) {
			note("warning: --%s has no effect with --from, which samples nothing", flag.Name)
		}
	})
}
