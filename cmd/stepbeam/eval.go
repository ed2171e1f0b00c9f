package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/engine/llama"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/task"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/search"
)

type evalFlags struct {
	manyFlags
	out     runOutput
	repeats int
	shard   run.Shard
	whole   []dataset.Question // the questions before they were dealt to shards
	scored  bool
	roscoe  roscoeFlags
}

const maxRepeats = 100

func evalCommand() *cobra.Command {
	var flags evalFlags
	cmd := &cobra.Command{
		Use:   "eval TASK --out DIR",
		Short: "Run a method on a task, and report accuracy and cost",
		Long:  "Run a method on a task's questions, and report accuracy and cost. Each question is stored\nas it finishes, and the same command again resumes.",
		Example: "  stepbeam eval gsm8k --limit 20 --method greedy --out runs/greedy\n  stepbeam eval custom --data questions.xlsx --out runs/mine --csv results.csv\n" +
			"  stepbeam eval mgsm --lang de,zh --method cross-tot --out runs/tot",
		Args: asInUsage,
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd.Context(), args[0]) },
	}
	flags.out.register(cmd)
	registerShard(cmd, &flags.shard)
	flags.registerExperiment(cmd)
	return cmd
}

// registerExperiment registers all but the flags about output. They are also the keys of a sweep file.
func (f *evalFlags) registerExperiment(cmd *cobra.Command) {
	f.registerRepeats(cmd)
	cmd.Flags().BoolVar(&f.scored, "roscoe", false, "also score the chains by ROSCOE")
	f.roscoe.register(cmd)
	f.register(cmd)
	f.server.register(cmd)
}

func (f *evalFlags) registerRepeats(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.repeats, "repeats", 1, "solve each question `N` times, with different random draws")
}

func (f *evalFlags) checkExperiment() error {
	switch err := f.check(); {
	case err != nil:
		return err
	case f.repeats < 1 || f.repeats > maxRepeats:
		return badinput.Errorf("--repeats must be from 1 to %d, not %d", maxRepeats, f.repeats)
	case f.roscoe.embedder != "" && !f.scored:
		return badinput.Errorf("--embedder needs --roscoe")
	}
	return nil
}

func (f *evalFlags) run(ctx context.Context, taskName string) error {
	if err := f.checkExperiment(); err != nil {
		return err
	}
	if f.out.dir == "" && !f.printPrompts {
		return badinput.Errorf("eval needs --out DIR, where it stores the run")
	}
	t, data, err := f.data.read(ctx, taskName, f.settings.Seed)
	if err != nil {
		return err
	}
	if err := f.out.checkCSV(report.CSVStart, data.Paths...); err != nil {
		return err
	}
	f.model.sameOnEveryNode = !f.shard.IsZero()
	f.keepBegunContext()
	s, err := f.setUp(ctx, t, data.Questions)
	if err != nil {
		return err
	}
	if f.printPrompts {
		return showPrompts(f.out.output, s.poser.Prompts(f.settings.Method, data.Questions[0]))
	}
	data.Questions = run.Repeated(data.Questions, f.repeats)
	f.warnOfIdleRepeats(s.poser.Plan)

	experiment := f.experiment(t, s, data)
	if err := f.checkShardContext(experiment.Context); err != nil {
		return err
	}
	if f.scored {
		if _, err := f.roscoe.prepare(ctx, experiment); err != nil {
			return err
		}
	}
	dir, err := run.Open(f.out.dir, experiment)
	if err != nil {
		return err
	}
	defer dir.Close()
	if !f.shard.IsZero() {
		f.whole, data.Questions = data.Questions, run.Deal(f.shard, data.Questions)
		if err := dir.Declare(""); err != nil {
			return err
		}
	}
	if len(dir.Remaining(data.Questions)) > 0 {
		if err := f.evaluate(ctx, dir, s, data); err != nil {
			if len(dir.Results) > 0 || !badinput.Is(err) {
				note("%d of %d questions are stored in %s; the same command resumes", len(dir.Results), len(data.Questions), f.out.dir)
			}
			return err
		}
	}
	if !f.scored || len(dir.Results) == 0 {
		return f.out.finish(dir, nil, nil)
	}
	means, scores, err := f.roscoe.score(ctx, &dir.Run, f.model.threads)
	if err != nil {
		return err
	}
	return f.out.finish(dir, &means, scores)
}

// keepBegunContext lets the same command resume a run, whatever memory is free now.
func (f *evalFlags) keepBegunContext() {
	if f.model.context != 0 || f.out.dir == "" {
		return
	}
	if begun, err := run.ReadExperiment(f.out.dir); err == nil && begun.ServerModel == "" { // run.Open tells of any fault
		f.model.context = begun.Context
	}
}

func (f *evalFlags) warnOfIdleRepeats(plan task.Plan) {
	s := f.settings
	if f.repeats > 1 && (s.Method == search.Greedy || s.Method == search.Direct && !plan.Active() || s.Method == search.Frugal && s.Samples == 1 || s.Temperature == 0) {
		note("warning: %s runs at temperature 0 here, so its repeats will hardly differ", s.Method)
	}
}

func (f *evalFlags) evaluate(ctx context.Context, dir *run.Dir, s setup, data dataset.Dataset) error {
	session, err := f.startSession(ctx, s)
	if err != nil {
		return err
	}
	defer session.close()

	environment := f.environment(s, session.info, data)
	if s.server != nil {
		if environment.ServerReflexes, err = run.MeasureReflexes(ctx, s.server); err != nil {
			return fmt.Errorf("--server: %w", err)
		}
	}
	progress := report.NewProgress(os.Stderr, len(data.Questions), dir.Summary())
	defer progress.Close()
	return dir.Evaluate(ctx, data.Questions, run.Evaluation{
		Poser: s.poser, Solver: session.Solver, Environment: environment,
		LoadTime: session.loadTime, Whole: f.whole, Progress: progress.Add,
		Failed: func(err error) { note("warning: going on without %v", err) },
	})
}

func (f *evalFlags) experiment(t *task.Task, s setup, data dataset.Dataset) run.Experiment {
	e := run.Experiment{
		Task: t.Name, Style: s.poser.Style, Answer: s.poser.Kind, Settings: f.settings,
		Limit: f.data.limit, Subset: f.data.subset, Questions: len(data.Questions),
		DataSHA256: data.SHA256, Layout: t.Data.Layout, Columns: t.Data.Columns,
		ModelSHA256: s.generator.SHA256, JudgeModelSHA256: s.judge.SHA256,
		Context: s.generator.options.Context, QuantizedKV: f.model.kvType == "q8_0", NoReuse: f.model.noReuse,
		Chat: f.chat, Prompts: s.poser.Prompts(f.settings.Method, task.Placeholders(data.Questions)...),
		Lang: f.data.languages(), Experts: s.poser.Plan.Experts(), Shots: s.poser.Plan.Shots(), Repeats: f.repeats,
		ShuffleOptions: f.data.shuffle, Deterministic: f.model.deterministic, Thinking: f.thinks(), Shard: f.shard,
	}
	if s.server != nil {
		e.ServerModel, e.Context = identity(s.server.Info()), s.server.Info().Context
	}
	return e
}

func (f *evalFlags) environment(s setup, local llama.Info, data dataset.Dataset) run.Environment {
	e := run.Environment{
		Started: time.Now().UTC().Truncate(time.Second), Data: data.Path,
		Stepbeam: version, Sandbox: s.poser.Sandbox(), Parallel: f.questionsInFlight(),
	}
	if len(data.Paths) > 1 {
		e.DataFiles = data.Paths
	}
	if s.server != nil {
		info := s.server.Info()
		e.Server, e.Model, e.Llama = f.server.url, info.Model, info.Build
		return e
	}
	e.Model, e.JudgeModel, e.Llama, e.CPUFeatures = s.generator.Name, s.judge.Name, llama.Version(), llama.CPUFeatures()
	e.Kernels, e.Threads, e.GPULayers, e.FlashAttention, e.Memory = local.Kernels, local.Threads, local.GPULayers, local.FlashAttention, local.Memory
	for _, device := range llama.Devices() {
		e.Devices = append(e.Devices, device.Description)
	}
	return e
}
