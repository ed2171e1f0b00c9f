package sweep

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
)

// pilotsFolder holds the runs that no experiment has claimed. It is hidden, so that a report passes over them.
const pilotsFolder = ".pilots"

// A folder is a sweep's --out. An experiment's run is found by its experiment and not by its
// name, so neither a change to the file nor a renamed model or directory loses it.
type folder struct {
	path string
	runs []*storedRun
}

type storedRun struct {
	dir, fingerprint string
	experiment       run.Experiment
	summary          run.Summary
	pilot            bool // dir is in pilotsFolder
}

func (r *storedRun) left() int { return r.experiment.Share() - r.summary.Questions }

// readFolder changes nothing. A folder that is missing, or "", is empty.
func readFolder(path string) (*folder, error) {
	f := &folder{path: path}
	if path == "" {
		return f, nil
	}
	if err := f.readRuns(path, false); err != nil {
		return nil, err
	}
	return f, f.readRuns(filepath.Join(path, pilotsFolder), true)
}

func (f *folder) readRuns(path string, pilots bool) error {
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return badinput.Errorf("--out: %w", err)
	}
	for _, entry := range entries {
		if dir := filepath.Join(path, entry.Name()); run.IsRun(dir) {
			r, err := run.Read(dir)
			if err != nil {
				return err
			}
			f.runs = append(f.runs, &storedRun{dir, r.Experiment().Fingerprint(), r.Experiment(), r.Summary(), pilots})
		}
	}
	return nil
}

// runOf returns an experiment's run. One that is yet to start is a pilot until it is claimed.
func (f *folder) runOf(c *experiment) *storedRun {
	fingerprint := c.Experiment.Fingerprint()
	if i := slices.IndexFunc(f.runs, func(r *storedRun) bool { return r.fingerprint == fingerprint }); i >= 0 {
		return f.runs[i]
	}
	r := &storedRun{dir: filepath.Join(f.path, pilotsFolder, c.dirName()), fingerprint: fingerprint, experiment: c.Experiment, pilot: true}
	f.runs = append(f.runs, r)
	return r
}

// claim returns an experiment's run, in its place among the sweep's. A pilot of the same experiment becomes its start.
func (f *folder) claim(c *experiment) (*storedRun, error) {
	r := f.runOf(c)
	if !r.pilot {
		return r, nil
	}
	dir := filepath.Join(f.path, c.dirName())
	if err := os.Rename(r.dir, dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	r.dir, r.pilot = dir, false
	return r, nil
}
