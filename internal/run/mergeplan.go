package run

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// mostFaults are listed, since one slip in a large sweep is a fault in every experiment.
const mostFaults = 20

// A family is the shards of one experiment, in the order of their numbers.
type family []*Run

func (f family) whole() Experiment { return f[0].Experiment().Whole() }

// A mergePlan is families that were found to be complete.
type mergePlan struct {
	families []family
	sweep    bool // each family is an experiment, and otherwise there is only one
}

func planMerge(paths []string, out string) (p mergePlan, _ error) {
	shards, err := findShards(paths, out)
	if err != nil {
		return p, err
	}
	p.families = familiesOf(shards)
	p.sweep = !slices.ContainsFunc(shards, func(r *Run) bool { return r.manifest.Cell == "" }) &&
		slices.ContainsFunc(paths, func(path string) bool { return !IsRun(path) })

	faults := p.mismatches()
	if len(faults) == 0 { // or each side would also seem to lack the other's shards
		for _, f := range p.families {
			faults = slices.Concat(faults, f.conflicts(), f.gaps(p.sweep))
		}
	}
	if len(faults) > mostFaults {
		faults = append(faults[:mostFaults], fmt.Sprintf("and %d more", len(faults)-mostFaults))
	}
	if len(faults) > 0 {
		return p, badinput.Errorf("nothing was merged:\n  %s", strings.Join(faults, "\n  "))
	}
	return p, nil
}

// findShards passes over what an earlier merge left in out, which may lie in a folder of shards.
func findShards(paths []string, out string) (shards []*Run, _ error) {
	runs, err := Find(paths...)
	if err != nil {
		return nil, err
	}
	for _, r := range runs {
		switch e := r.Experiment(); {
		case e.Shard.IsZero() && within(r.path, out) && len(runs) > 1:
		case e.Shard.IsZero():
			return nil, badinput.Errorf("%s is not a shard: it was run without --shard, or is merged already", r.path)
		case e.RegradedFrom != "":
			return nil, badinput.Errorf("%s is a regraded shard; merge the original shards, and regrade that run", r.path)
		case within(r.path, out) || within(out, r.path):
			return nil, badinput.Errorf("--out %s would mix with the shard %s; choose a directory of its own", out, r.path)
		default:
			shards = append(shards, r)
		}
	}
	if len(shards) == 0 {
		return nil, badinput.Errorf("there is no shard in %s", strings.Join(paths, ", "))
	}
	return shards, nil
}

// within reports whether a path is a folder or lies under it. Neither need exist.
func within(path, folder string) bool {
	path, _ = filepath.Abs(path) // without a working directory, nothing else works either
	for ; realPath(path) != realPath(folder); path = filepath.Dir(path) {
		if path == filepath.Dir(path) {
			return false
		}
	}
	return true
}

func familiesOf(shards []*Run) (families []family) {
	type kinship struct {
		fingerprint string
		count       int
	}
	places := map[kinship]int{}
	slices.SortStableFunc(shards, func(a, b *Run) int { return cmp.Compare(a.manifest.Shard.Index, b.manifest.Shard.Index) })
	for _, r := range shards {
		kin := kinship{r.Experiment().Whole().Fingerprint(), r.manifest.Shard.Count}
		if _, known := places[kin]; !known {
			places[kin], families = len(families), append(families, nil)
		}
		families[places[kin]] = append(families[places[kin]], r)
	}
	return families
}

// mismatches names the settings that keep apart shards which were meant for one run. In a sweep those
// are the shards whose directories have one label, as long as one of the families lacks a shard.
func (p mergePlan) mismatches() (faults []string) {
	firsts := map[string]family{}
	for _, f := range p.families {
		label := ""
		if p.sweep {
			label = f[0].manifest.Cell[:strings.LastIndex(f[0].manifest.Cell, "_")+1] // before the fingerprint
		}
		first, met := firsts[label]
		if !met {
			firsts[label] = f
			continue
		}
		a, b := first[0], f[0]
		found := differences(first.whole(), f.whole(), "%s is %s in the first and %s in the second")
		if a.manifest.Shard.Count != b.manifest.Shard.Count {
			found = append(found, fmt.Sprintf("one is shard %s and the other %s", a.manifest.Shard, b.manifest.Shard))
		} else if p.sweep && len(first.missing())+len(f.missing()) == 0 {
			continue
		}
		faults = append(faults, fmt.Sprintf("%s and %s have different settings: %s", a.path, b.path, strings.Join(found, "; ")))
	}
	return faults
}

// conflicts names what two shards both hold, and what one cannot have been dealt.
func (f family) conflicts() (faults []string) {
	holders, traces := map[key]*Run{}, map[string]*Run{}
	for i, r := range f {
		if i > 0 && r.manifest.Shard == f[i-1].manifest.Shard {
			faults = append(faults, fmt.Sprintf("%s and %s are both shard %s; leave one out", f[i-1].path, r.path, r.manifest.Shard))
			continue
		}
		if share := r.manifest.Share(); len(r.Results) > share {
			faults = append(faults, fmt.Sprintf("%s has %d results, and shard %s should have %d", r.path, len(r.Results), r.manifest.Shard, share))
		}
		for _, result := range r.Results {
			if other := cmp.Or(holders[result.key()], traces[result.Trace]); other != nil {
				faults = append(faults, fmt.Sprintf("question %s is in both %s and %s", result.ID, other.path, r.path))
			} else if _, err := r.Trace(result); err != nil {
				faults = append(faults, fmt.Sprintf("%v; delete the line of question %s from %s, and run the shard again", err, result.ID, r.file(resultsFile)))
			}
			holders[result.key()], traces[result.Trace] = r, r
		}
	}
	return faults
}

// gaps names the shards that are missing or unfinished.
func (f family) gaps(sweep bool) (faults []string) {
	if missing := f.missing(); len(missing) > 0 {
		of := "the run"
		if sweep {
			of = f[0].manifest.Cell
		}
		faults = append(faults, fmt.Sprintf("%s is missing shard %s", of, strings.Join(missing, ", ")))
	}
	for _, r := range f {
		if share := r.manifest.Share(); len(r.Results) < share {
			faults = append(faults, fmt.Sprintf("%s, shard %s, is unfinished, with %d of its %d questions; its command resumes it", r.path, r.manifest.Shard, len(r.Results), share))
		}
	}
	return faults
}

// missing returns the shards that the family lacks, as in "1/8" and "4/8 to 7/8".
func (f family) missing() (spans []string) {
	count, next := f[0].manifest.Shard.Count, 0
	reach := func(index int) {
		if index == next+1 {
			spans = append(spans, fmt.Sprintf("%d/%d", next, count))
		} else if index > next {
			spans = append(spans, fmt.Sprintf("%d/%d to %d/%[2]d", next, count, index-1))
		}
		next = index + 1
	}
	for _, r := range f {
		reach(r.manifest.Shard.Index)
	}
	reach(count)
	return spans
}
