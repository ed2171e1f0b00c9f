package app

import (
	"cmp"
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/chart"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/report/page"
	"github.com/stepbeam/stepbeam/internal/run"
)

// ReportOptions say how to compare runs, and where to show them.
type ReportOptions struct {
	compare.Options
	Curve, Unconfined               bool
	CSV, LaTeX, JSON                bool // the form of the output
	CSVFile, LaTeXFile, HTML, Plots string
}

// Report compares the runs in some directories.
func Report(ctx context.Context, paths []string, o ReportOptions) (Output, error) {
	switch {
	case len(paths) == 0:
		return nil, badinput.Errorf("DIR is missing: give a run's directory, or a folder that holds runs")
	case o.CSV && o.JSON:
		return nil, badinput.Errorf("--csv and --json would both write to standard output; give --csv a FILE.csv")
	case o.LaTeX && (o.CSV || o.JSON):
		return nil, badinput.Errorf("--latex would share standard output with --csv or --json; give it a FILE.tex")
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
	if err == nil && o.LaTeXFile != "" {
		err = renameio.WriteFile(o.LaTeXFile, report.LaTeX(r), 0o666)
	}
	if err != nil {
		return nil, err
	}
	for _, group := range r.Groups {
		warn(group.AllWarnings())
	}
	if o.CSV {
		return Output{{Text: string(report.ComparisonCSV(r)), Exact: true}}, nil
	} else if o.LaTeX {
		return Output{{Text: string(report.LaTeX(r))}}, nil
	}
	return show(r, report.Comparison(r)), nil
}

// prepareFiles refuses, before any is written, a file that is not the report's to write.
func (o ReportOptions) prepareFiles() error {
	// A run writes files with these endings, and may not have written them yet.
	if HasExtension(o.HTML, ".json", ".jsonl", ".zst", ".lock", ".csv") {
		return badinput.Errorf("--html writes HTML, so %s would be misnamed", o.HTML)
	}
	if err := cmp.Or(checkReplaceable("--html", o.HTML, page.Start), checkReplaceable("--csv", o.CSVFile, report.ComparisonCSVStart),
		checkReplaceable("--latex", o.LaTeXFile, report.LaTeXStart)); err != nil {
		return err
	}
	return cmp.Or(prepareFolder("--html", o.HTML, filepath.Dir(o.HTML)), prepareFolder("--latex", o.LaTeXFile, filepath.Dir(o.LaTeXFile)),
		prepareFolder("--csv", o.CSVFile, filepath.Dir(o.CSVFile)), prepareFolder("--plots", o.Plots, o.Plots))
}

// saveDrawings writes the page last, since the plots' names are known, and may be refused, only once it has read the traces.
func (o ReportOptions) saveDrawings(ctx context.Context, r *compare.Report) (err error) {
	var html []byte
	if o.HTML != "" {
		html, err = page.HTML(ctx, r, nil)
	} else if o.JSON || o.Plots != "" {
		err = r.ReadTraces(ctx, nil)
	}
	if err == nil && o.Plots != "" {
		err = savePlots(ctx, r, o.Plots)
	}
	if err != nil || o.HTML == "" {
		return err
	}
	return renameio.WriteFile(o.HTML, html, 0o666)
}

// savePlots puts a report's plots in place of an earlier one's, and touches no other file.
func savePlots(ctx context.Context, r *compare.Report, folder string) error {
	stale, err := earlierPlots(folder)
	if err != nil {
		return badinput.Errorf("--plots: %w", err)
	}
	images := map[string][]byte{}
	for _, c := range chart.All(r) {
		for _, format := range []chart.Format{chart.SVG, chart.PNG, chart.PDF} {
			name := c.Name + "." + string(format)
			path := filepath.Join(folder, name)
			if _, err := os.Lstat(path); err == nil && !stale[path] {
				return badinput.Errorf("--plots would overwrite %s, which is not an earlier plot as stepbeam left it; move it, or choose another folder", path)
			}
			image, err := c.Image(format)
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return err
			}
			images[path] = chart.Seal(name, image)
			delete(stale, path)
		}
	}
	if len(images) == 0 {
		log.Printf("warning: no run has graded results, so there is nothing to plot")
	}
	for path, image := range images {
		err = cmp.Or(err, renameio.WriteFile(path, image, 0o666))
	}
	for path := range stale {
		err = cmp.Or(err, os.Remove(path))
	}
	return err
}

// earlierPlots returns the set of their paths.
func earlierPlots(folder string) (map[string]bool, error) {
	entries, err := os.ReadDir(folder)
	plots := map[string]bool{}
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); entry.Type().IsRegular() && HasExtension(path, ".svg", ".png", ".pdf") {
			if file, err := os.ReadFile(path); err == nil && chart.IsSealed(entry.Name(), file) {
				plots[path] = true
			}
		}
	}
	return plots, err
}
