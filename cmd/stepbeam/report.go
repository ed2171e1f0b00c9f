package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
)

// reportFlags say how to compare runs, and where to show them.
type reportFlags struct {
	output
	options              compare.Options
	csv, curve           bool
	unconfined           bool
	csvFile, html, plots string
}

func reportCommand() *cobra.Command {
	var flags reportFlags
	afterCSV := -1 // the index of the argument that follows --csv
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Compare runs: accuracy against cost, paired differences, and their searches",
		Long:  "Compare runs: accuracy against cost, and paired differences on the questions that they share.\nA DIR is a run's directory, or a folder that holds runs. No run is changed.",
		Example: "  stepbeam report runs/greedy runs/beam\n  stepbeam report runs --html report.html --plots plots\n" +
			"  stepbeam report runs --baseline self-consistency --cost seconds --csv table.csv",
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd.Context(), args, afterCSV) },
	}
	flags.register(cmd)
	cmd.Flags().BoolFunc("csv", "write a row for each run as CSV, to the FILE.csv that follows or else to standard output", func(value string) (err error) {
		afterCSV = cmd.Flags().NArg()
		if hasExtension(value, ".csv") {
			flags.csvFile = value
		} else if flags.csv, err = strconv.ParseBool(value); err != nil {
			return errors.New("the file's name must end in .csv")
		}
		return nil
	})
	cmd.Flags().StringVar(&flags.html, "html", "", "also write a page with plots and every search to this `FILE`")
	cmd.Flags().StringVar(&flags.plots, "plots", "", "also save each plot in this `FOLDER`, as SVG and PNG")
	cmd.Flags().StringVar((*string)(&flags.options.Cost), "cost", string(compare.ComputedTokens), "the cost's `AXIS`: paper (generated and judged tokens), computed (tokens) or seconds")
	cmd.Flags().StringVar(&flags.options.Baseline, "baseline", "", "compare with this `RUN`: its directory, method, name or number (default: the plainest method)")
	cmd.Flags().BoolVar(&flags.curve, "curve", false, "add the smaller votes that each run of self-consistency with --full-vote holds")
	registerUnconfined(cmd, &flags.unconfined)
	return cmd
}

func (f *reportFlags) run(ctx context.Context, paths []string, afterCSV int) error {
	if f.csv && afterCSV < len(paths) && hasExtension(paths[afterCSV], ".csv") {
		f.csv, f.csvFile = false, paths[afterCSV]
		paths = slices.Delete(paths, afterCSV, afterCSV+1)
	}
	if len(paths) == 0 {
		return badinput.Errorf("DIR is missing: give a run's directory, or a folder that holds runs")
	} else if f.csv && f.json {
		return badinput.Errorf("--csv and --json would both write to standard output; give --csv a FILE.csv")
	}
	runs, err := run.Find(paths...)
	if err != nil {
		return err
	}
	if f.curve {
		var warnings []string
		if runs, warnings, err = run.WithCurves(ctx, runs, f.unconfined); err != nil {
			return err
		}
		warn(warnings)
	}
	return f.show(ctx, runs)
}

// show takes runs from disk or from memory.
func (f *reportFlags) show(ctx context.Context, runs []*run.Run) error {
	r, err := compare.Runs(runs, f.options)
	if err != nil {
		return err
	}
	if err := f.prepareFiles(); err != nil {
		return err
	}
	err = f.saveDrawings(ctx, r)
	if err == nil && f.csvFile != "" {
		err = renameio.WriteFile(f.csvFile, report.ComparisonCSV(r), 0o666)
	}
	if err != nil {
		return err
	}
	for _, group := range r.Groups {
		warn(group.AllWarnings())
	}
	if f.csv {
		_, err := os.Stdout.Write(report.ComparisonCSV(r))
		return err
	}
	return f.write(r, report.Comparison(r))
}
