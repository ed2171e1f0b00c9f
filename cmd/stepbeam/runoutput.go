package main

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/run"
)

// runOutput says where a command that makes a run puts it.
type runOutput struct {
	output
	dir, csv string
}

func (o *runOutput) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.dir, "out", "", "the run directory")
	cmd.Flags().StringVar(&o.csv, "csv", "", "also write a row for each question to this `FILE`")
	o.output.register(cmd)
}

// checkCSV refuses, before any work is done, a file that cannot be written, is one of the inputs,
// or does not start as the command's own rows do.
func (o *runOutput) checkCSV(start string, inputs ...string) error {
	if o.csv == "" {
		return nil
	}
	if hasExtension(o.csv, ".xlsx", ".json", ".jsonl", ".zst", ".lock", ".gguf") {
		return badinput.Errorf("--csv writes CSV, so %s would be misnamed", o.csv)
	}
	if filepath.Clean(o.csv) == filepath.Clean(o.dir) {
		return badinput.Errorf("--csv and --out both name %s", o.csv)
	}
	if existing, err := os.Stat(o.csv); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, existing) {
				return badinput.Errorf("--csv would overwrite %s, which is an input of the run", input)
			}
		}
	}
	if err := checkReplaceable("--csv", o.csv, start); err != nil {
		return err
	}
	return prepareFolder("--csv", o.csv, filepath.Dir(o.csv))
}

// writeCSV checks again, since the file may have appeared during a long run.
func (o *runOutput) writeCSV(start string, rows []byte) error {
	if err := checkReplaceable("--csv", o.csv, start); err != nil {
		return err
	}
	return renameio.WriteFile(o.csv, rows, 0o666)
}

// finish writes a run's summary, and its rows if they were asked for. ROSCOE's means and scores may be nil.
func (o *runOutput) finish(dir *run.Dir, means *run.RoscoeSummary, scored []run.RoscoeResult) error {
	summary := struct {
		run.Summary
		Roscoe *run.RoscoeSummary `json:"roscoe,omitempty"`
	}{dir.Summary(), means}
	warn(summary.Warnings)
	text := report.Summary(summary.Summary)
	if means != nil {
		text += "\n" + report.Roscoe(*means)
	}
	if err := o.write(summary, text); err != nil || o.csv == "" {
		return err
	}
	return o.writeCSV(report.CSVStart, report.CSV(dir.Results, report.RoscoeColumns(scored)...))
}
