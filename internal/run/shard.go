package run

import (
	"fmt"
)

// Share returns how many of the experiment's questions its run is to hold: all, unless it is a shard.
func (e Experiment) Share() int { return e.Shard.Size(e.Questions) }

// Whole returns the experiment that this one is, or is a shard of.
func (e Experiment) Whole() Experiment {
	e.Shard = Shard{}
	return e
}

// Extent says, for a message, how much of its experiment a run is.
func (e Experiment) Extent() string {
	if e.Shard.IsZero() {
		return "unsharded"
	}
	return "shard " + e.Shard.String()
}

// Shortfall says why the run lacks some of its experiment's questions, or is "" if it has them all.
func (r *Run) Shortfall() string {
	switch e := r.Experiment(); {
	case len(r.Results) >= e.Questions:
		return ""
	case e.Shard.IsZero():
		return "unfinished"
	default:
		return fmt.Sprintf("shard %s of a run (stepbeam merge joins them)", e.Shard)
	}
}

// Declare stores a shard's experiment before any question is solved, so that a merge can tell an empty
// or waiting shard from a lost one. In a sweep, experimentDir is the directory that the merged run is to have.
func (d *Dir) Declare(experimentDir string) error {
	if IsRun(d.path) && (experimentDir == "" || experimentDir == d.manifest.Cell) {
		return nil
	}
	d.manifest.Cell = experimentDir
	return d.begin(append([]Environment{}, d.manifest.Environments...))
}
