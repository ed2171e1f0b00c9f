package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/chart"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/report/page"
)

// prepareFiles refuses, before any is written, a file that is not the report's to write.
func (f *reportFlags) prepareFiles() error {
	// A run writes files with these endings, and may not have written them yet.
	if hasExtension(f.html, ".json", ".jsonl", ".zst", ".lock", ".csv") {
		return badinput.Errorf("--html writes HTML, so %s would be misnamed", f.html)
	}
	if err := cmp.Or(checkReplaceable("--html", f.html, page.Start), checkReplaceable("--csv", f.csvFile, report.ComparisonCSVStart)); err != nil {
		return err
	}
	return cmp.Or(prepareFolder("--html", f.html, filepath.Dir(f.html)),
		prepareFolder("--csv", f.csvFile, filepath.Dir(f.csvFile)), prepareFolder("--plots", f.plots, f.plots))
}

// checkReplaceable accepts a file that is missing, is empty, or starts as an earlier report would.
func checkReplaceable(flag, path, start string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return badinput.Errorf("%s: %w", flag, err)
	case !info.Mode().IsRegular():
		return badinput.Errorf("%s: %s is not a file", flag, path)
	}
	file, err := os.Open(path)
	if err != nil {
		return badinput.Errorf("%s: %w", flag, err)
	}
	defer file.Close()
	if head, err := io.ReadAll(io.LimitReader(file, int64(len(start)))); err != nil || len(head) > 0 && string(head) != start {
		return badinput.Errorf("%s would overwrite %s, which is not an earlier report; choose another name", flag, path)
	}
	return nil
}

// prepareFolder makes the folder that a flag needs, if the flag has a value, and tries writing there.
func prepareFolder(flag, value, folder string) error {
	if value == "" {
		return nil
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return badinput.Errorf("%s: %w", flag, err)
	}
	trial, err := renameio.TempFile(folder, value)
	if err != nil {
		return badinput.Errorf("%s: %w", flag, err)
	}
	return trial.Cleanup()
}

// saveDrawings writes the page last, since the plots' names are known, and may be refused, only once it has read the traces.
func (f *reportFlags) saveDrawings(ctx context.Context, r *compare.Report) (err error) {
	var html []byte
	if f.html != "" {
		html, err = page.HTML(ctx, r)
	} else if f.json || f.plots != "" {
		err = r.ReadTraces(ctx, nil)
	}
	if err == nil && f.plots != "" {
		err = savePlots(ctx, r, f.plots)
	}
	if err != nil || f.html == "" {
		return err
	}
	return renameio.WriteFile(f.html, html, 0o666)
}

// savePlots puts a report's plots in place of an earlier one's, and touches no other file.
func savePlots(ctx context.Context, r *compare.Report, folder string) error {
	stale, err := earlierPlots(folder)
	if err != nil {
		return badinput.Errorf("--plots: %w", err)
	}
	images := map[string][]byte{}
	for _, c := range chart.All(r) {
		for _, format := range []chart.Format{chart.SVG, chart.PNG} {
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
		note("warning: no run has graded results, so there is nothing to plot")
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
		if path := filepath.Join(folder, entry.Name()); entry.Type().IsRegular() && hasExtension(path, ".svg", ".png") {
			if file, err := os.ReadFile(path); err == nil && chart.IsSealed(entry.Name(), file) {
				plots[path] = true
			}
		}
	}
	return plots, err
}
