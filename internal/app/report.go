package app

import (
	"context"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
)

// ReportOptions say how to compare runs, and where to show them.
type ReportOptions struct {
	compare.Options
	Curve, Unconfined    bool
	CSV, JSON            bool // the form of the output
	CSVFile, HTML, Plots string
}

// Report compares the runs in some directories.
func Report(ctx context.Context, paths []string, o ReportOptions) (Output, error) {
	if len(paths) == 0 {
		return nil, badinput.Errorf("DIR is missing: give a run's directory, or a folder that holds runs")
	} else if o.CSV && o.JSON {
		return nil, badinput.Errorf("--csv and --json would both write to standard output; give --csv a FILE.csv")
	}
	runs, err := run.Find(paths...)
	if err != nil {
		return nil, err
	}
	if o.Curve {
		var warnings []string
		if runs, warnings, err = run.WithCurves(ctx, runs, o.Unconfined); err != nil {
			return nil, err
		}
		warn(warnings)
	}
	r, err := compare.Runs(runs, o.Options)
	if err != nil {
		return nil, err
	} else if err := o.prepareFiles(); err != nil {
		return nil, err
	}
	if err = o.saveDrawings(ctx, r); err == nil && o.CSVFile != "" {
		err = renameio.WriteFile(o.CSVFile, report.ComparisonCSV(r), 0o666)
	}
	if err != nil {
		return nil, err
	}
	for _, group := range r.Groups {
		warn(group.AllWarnings())
	}
	if o.CSV {
		return Output{{Text: string(report.ComparisonCSV(r)), Exact: true}}, nil
	}
	return show(r, report.Comparison(r)), nil
}
