package app

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
)

// checkCSV refuses, before any work is done, a file that cannot be written, is one of the inputs,
// or does not start as the command's own rows do.
func (o RunOptions) checkCSV(start string, inputs ...string) error {
	if o.CSV == "" {
		return nil
	}
	if HasExtension(o.CSV, ".xlsx", ".json", ".jsonl", ".zst", ".lock", ".gguf") {
		return badinput.Errorf("--csv writes CSV, so %s would be misnamed", o.CSV)
	}
	if filepath.Clean(o.CSV) == filepath.Clean(o.Out) {
		return badinput.Errorf("--csv and --out both name %s", o.CSV)
	}
	if existing, err := os.Stat(o.CSV); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, existing) {
				return badinput.Errorf("--csv would overwrite %s, which is an input of the run", input)
			}
		}
	}
	if err := checkReplaceable("--csv", o.CSV, start); err != nil {
		return err
	}
	return prepareFolder("--csv", o.CSV, filepath.Dir(o.CSV))
}

// writeCSV writes the rows if they were asked for. It checks again, since the file may have appeared during a long run.
func (o RunOptions) writeCSV(start string, rows func() []byte) error {
	if o.CSV == "" {
		return nil
	} else if err := checkReplaceable("--csv", o.CSV, start); err != nil {
		return err
	}
	return renameio.WriteFile(o.CSV, rows(), 0o666)
}

// finish shows a run's summary, and writes its rows. ROSCOE's means and scores may be nil.
func (o RunOptions) finish(r *run.Run, means *run.RoscoeSummary, scored []run.RoscoeResult) (Output, error) {
	summary := struct {
		run.Summary
		Roscoe *run.RoscoeSummary `json:"roscoe,omitempty"`
	}{r.Summary(), means}
	warn(summary.Warnings)
	text := report.Summary(summary.Summary)
	if means != nil {
		text += "\n" + report.Roscoe(*means)
	}
	return show(summary, text), o.writeCSV(report.CSVStart, func() []byte { return report.CSV(r.Results, report.RoscoeColumns(scored)...) })
}

// HasExtension reports whether a path ends in one of some extensions, in any case.
func HasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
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
