package run

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// Merged is what a merge made.
type Merged struct {
	Runs     []*Run
	Sweep    bool // the runs are a sweep's experiments under the output, and otherwise it is the one run
	Warnings []string
}

// Merge joins the shards that some paths are or hold into the run, or the sweep's folder, that would have been
// made without shards. It only reads them, and writes nothing unless all are complete and agree.
// If it is interrupted, the same call finishes it.
func Merge(ctx context.Context, paths []string, out string) (m Merged, _ error) {
	p, err := planMerge(paths, out)
	if err != nil {
		return m, err
	}
	if m.Sweep = p.sweep; p.sweep {
		if err := CheckSweepFolder(out); err != nil {
			return m, err
		}
		lock, err := Lock(out)
		if err != nil {
			return m, err
		}
		defer lock.Close()
	}
	for _, f := range p.families {
		path := out
		if p.sweep {
			path = filepath.Join(out, f[0].manifest.Cell)
		}
		r, err := f.mergeInto(ctx, path)
		if err != nil {
			return m, err
		}
		m.Runs = append(m.Runs, r)
		if scored, err := f.roscoe(); err != nil {
			m.Warnings = append(m.Warnings, fmt.Sprintf("ROSCOE scores are not merged, since %v; stepbeam roscoe %s scores the whole run", err, path))
		} else if len(scored) > 0 {
			if err := r.WriteRoscoe(scored); err != nil {
				return m, err
			}
		}
	}
	return m, nil
}

// mergeInto writes the results last, and all at once. Until then the run has none, and can be begun again.
func (f family) mergeInto(ctx context.Context, path string) (*Run, error) {
	d, err := Open(path, f.whole())
	if err != nil {
		return nil, err
	}
	defer d.Close()
	results, environments := f.joined()
	if len(d.Results) > 0 {
		if !reflect.DeepEqual(d.Results, results) {
			return nil, badinput.Errorf("%s holds other results of this experiment; choose another --out", path)
		}
		return &d.Run, nil
	}
	if err := d.begin(environments); err != nil {
		return nil, err
	}
	for _, r := range f {
		for _, result := range r.Results {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			data, err := os.ReadFile(r.file(result.Trace)) // planMerge checked its name
			if err != nil {
				return nil, err
			} else if err := replaceFile(d.file(result.Trace), data); err != nil {
				return nil, err
			} else if err := d.copyStates(r, result); err != nil {
				return nil, err
			}
		}
	}
	d.Results = results
	return &d.Run, replaceLines(d.file(resultsFile), results)
}

// joined returns the shards' results and starts, as if each shard had resumed the run where the one before
// it ended. So the clock is the sum of theirs, which is what the run cost, and not the time that it was waited for.
func (f family) joined() (results []Result, environments []Environment) {
	var seconds, loadSeconds float64
	for _, r := range f {
		for _, result := range r.Results {
			result.RunSeconds, result.RunLoadSeconds = seconds+result.RunSeconds, loadSeconds+result.RunLoadSeconds
			results = append(results, result)
		}
		own := r.Summary().Cost
		seconds, loadSeconds = seconds+own.Seconds, loadSeconds+own.LoadSeconds
		environments = append(environments, r.manifest.Environments...)
	}
	return results, environments
}

// roscoe returns the shards' scores, if they have any. It is an error if those do not make one set.
func (f family) roscoe() (all []RoscoeResult, _ error) {
	var unscored *Run
	for _, r := range f {
		scored, err := r.readRoscoe()
		if err != nil {
			return nil, err
		}
		if !slices.EqualFunc(scored, r.Results, func(s RoscoeResult, result Result) bool { return key{s.ID, s.Repeat} == result.key() }) {
			unscored = r
		}
		if all = append(all, scored...); len(scored) > 0 && scored[0].EmbedderSHA256 != all[0].EmbedderSHA256 {
			return nil, fmt.Errorf("%s has those of another embedder", r.path)
		}
	}
	if len(all) > 0 && unscored != nil {
		return nil, fmt.Errorf("%s lacks some", unscored.path)
	}
	return all, nil
}
