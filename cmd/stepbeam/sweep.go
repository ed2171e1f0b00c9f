package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepbeam/stepbeam/internal/app/sweep"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
)

// usualOverrides are those of eval's flags that sweep's help lists. It takes the others too.
var usualOverrides = []string{"limit", "subset", "model", "threads", "unsafe-no-sandbox"}

func sweepCommand() *cobra.Command {
	var (
		request sweep.Request
		out     output
		dryRun  bool
		probe   int
		part    run.Shard
	)
	cmd := &cobra.Command{
		Use:   "sweep FILE --out DIR",
		Short: "Run a grid of evaluations, or methods at equal budgets, from a YAML file",
		Long: "Run every cell of a YAML file's grids as a run of its own under --out, loading each model once.\n" +
			"The file's keys are eval's flags, and a list is an axis. The same command again resumes.\n" +
			"Any of eval's settings given here replaces the file's in every cell.",
		Example: "  stepbeam sweep examples/guided-search/table-3.yaml --out runs/table-3 --dry-run\n" +
			"  stepbeam sweep examples/guided-search/table-3.yaml --out runs/try --task gsm8k --model smollm2-135m --limit 2",
		Args: asInUsage,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&request.Out, "out", "", "the `DIR` that holds a run directory for each cell")
	flags.BoolVar(&dryRun, "dry-run", false, "list the cells and estimate the time; write nothing under --out")
	flags.IntVar(&probe, "probe", 2, "with --dry-run, time at least `N` questions of each cell that is unlike those timed so far; 0 loads no model")
	registerShard(cmd, &part)
	out.register(cmd)

	_, overrides := newEvalFlags()
	overrides.String(sweep.TaskKey, "", "run this `TASK` in place of the file's")
	overrides.VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = flag.Name != sweep.TaskKey && !slices.Contains(usualOverrides, flag.Name)
	})
	flags.AddFlagSet(overrides)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case request.Out == "" && !dryRun:
			return badinput.Errorf("sweep needs --out DIR, where it stores the runs")
		case probe < 0:
			return badinput.Errorf("--probe cannot be negative")
		case flags.Changed("probe") && !dryRun:
			return badinput.Errorf("--probe needs --dry-run")
		case flags.Changed("print-prompts"):
			return badinput.Errorf("--print-prompts is for eval, which shows the prompts of one cell")
		}
		overrides.VisitAll(func(flag *pflag.Flag) {
			if flag.Changed {
				request.Overrides = append(request.Overrides, sweep.Flag{Name: flag.Name, Value: flag.Value.String()})
			}
		})
		evaluator := newCellEvaluator(part)
		defer evaluator.pool.close()
		request.File, request.Evaluator, request.Log = args[0], evaluator, note
		_, request.Keys = newEvalFlags()

		if dryRun {
			forecast, err := sweep.DryRun(cmd.Context(), request, probe)
			if err != nil {
				return err
			}
			return out.write(forecast, forecast.Text())
		}
		results, err := sweep.Run(cmd.Context(), request)
		if err != nil {
			return err
		}
		warn(results.Warnings())
		return out.write(results, results.Text())
	}
	return cmd
}
