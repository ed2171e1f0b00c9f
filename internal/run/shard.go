package run

import (
	"fmt"
	"strconv"
	"strings"
)

// A run's questions can be dealt out to the tasks of a cluster's job. docs/runs.md is the manual.

// maxShards is ten times the parallelism that Kubernetes allows an Indexed Job.
const maxShards = 1_000_000

// A Shard is one of Count parts of a run, numbered from 0. The zero value is the whole, unsharded.
type Shard struct{ Index, Count int }

// IsZero reports whether s is the whole.
func (s Shard) IsZero() bool { return s == Shard{} }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// MarshalText gives I/N.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "/")
	index, badIndex := strconv.Atoi(before)
	count, badCount := strconv.Atoi(after)
	if badIndex != nil || badCount != nil {
		return fmt.Errorf("a shard is written I/N, as in 0/4, not %.40q", text)
	}
	*s = Shard{index, count}
	return s.check()
}

func (s Shard) check() error {
	if s.Count < 1 || s.Count > maxShards {
		return fmt.Errorf("the number of shards must be from 1 to %d, not %d", maxShards, s.Count)
	} else if s.Index < 0 || s.Index >= s.Count {
		return fmt.Errorf("there is no shard %s: they count from 0, up to %s", s, Shard{s.Count - 1, s.Count})
	}
	return nil
}

// Size returns how many of so many items fall to the shard.
func (s Shard) Size(items int) int {
	if s.IsZero() {
		return items
	}
	return (items - s.Index + s.Count - 1) / s.Count
}

// Deal returns the items that fall to a shard. They are dealt in turn, so that
// shards take about as long even if the data is sorted by language or difficulty.
func Deal[T any](s Shard, items []T) (dealt []T) {
	for i := s.Index; i < len(items); i += max(1, s.Count) {
		dealt = append(dealt, items[i])
	}
	return dealt
}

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
