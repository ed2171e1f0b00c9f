// Package run evaluates a method on a task's questions, into a directory that
// survives a crash at any moment and resumes. docs/runs.md gives the format.
package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
)

const (
	manifestFile = "run.json"
	resultsFile  = "results.jsonl"
	tracesFolder = "traces"
)

// A Run is what a run directory holds.
type Run struct {
	// Results are those stored so far, in the order in which they finished.
	Results []Result

	path     string
	manifest manifest
	derived  bool
	picks    []Picks
}

// IsRun reports whether a folder holds a run, sound or not.
func IsRun(path string) bool {
	_, err := os.Stat(filepath.Join(path, manifestFile))
	return err == nil
}

// CheckSweepFolder refuses a run as the folder for a sweep's many.
func CheckSweepFolder(path string) error {
	if path != "" && IsRun(path) {
		return badinput.Errorf("%s is one run, and a sweep needs a folder for many; choose another --out", path)
	}
	return nil
}

// Read reads a run without locking or changing its directory.
func Read(path string) (_ *Run, err error) {
	r := &Run{path: path}
	if r.manifest, err = readManifest(r.file(manifestFile)); errors.Is(err, fs.ErrNotExist) {
		return nil, badinput.Errorf("%s is not a run: it has no %s", path, manifestFile)
	} else if err != nil {
		return nil, err
	}
	r.Results, _, err = readResults(r.file(resultsFile))
	return r, err
}

// ReadExperiment reads no more of a run than what it was asked to do.
func ReadExperiment(path string) (Experiment, error) {
	m, err := readManifest(filepath.Join(path, manifestFile))
	return m.Experiment, err
}

// Experiment returns what the run was asked to do.
func (r *Run) Experiment() Experiment { return r.manifest.Experiment }

// Environments returns where and how the run was started, each time.
func (r *Run) Environments() []Environment { return r.manifest.Environments }

// Path returns the run's directory, or "" if it is only in memory.
func (r *Run) Path() string { return r.path }

func (r *Run) file(name string) string { return filepath.Join(r.path, name) }

// A Dir is a run directory, locked for this process.
type Dir struct {
	Run
	lock     *flock.Flock
	outgrown []Result // see outgrownFile
	resized  bool     // and not yet stored so
	intact   int64    // the length of results.jsonl without a torn last line
}

// Open locks a directory for an experiment. It must be missing, empty, or hold a run
// of the same experiment. Open changes nothing in it but the lock.
func Open(path string, experiment Experiment) (*Dir, error) { return open(path, experiment, nil) }

// open is [Open], except that given the experiment's questions it takes a run of another size, which [Dir.begin] then stores.
func open(path string, experiment Experiment, questions []dataset.Question) (*Dir, error) {
	if err := checkOurs(path); err != nil {
		return nil, err
	}
	lock, err := Lock(path)
	if err != nil {
		return nil, err
	}
	experiment.Settings = experiment.used()
	d := &Dir{Run: Run{path: path, manifest: manifest{Format: formatVersion, Experiment: experiment}}, lock: lock}
	if err := d.load(questions); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Close unlocks the directory.
func (d *Dir) Close() error { return d.lock.Unlock() }

// Remaining returns the questions that have no result yet.
func (d *Dir) Remaining(questions []dataset.Question) []dataset.Question {
	done := map[key]bool{}
	for _, r := range d.Results {
		done[r.key()] = true
	}
	return slices.DeleteFunc(slices.Clone(questions), func(q dataset.Question) bool { return done[key{q.ID, q.Repeat}] })
}

// checkOurs refuses a folder that holds something other than a run.
func checkOurs(path string) error {
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return badinput.Errorf("--out: %w", err)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == manifestFile }) {
		return nil
	}
	for _, entry := range entries {
		// A start that was killed leaves the lock, and perhaps an unfinished manifest.
		if name := entry.Name(); name != lockFile && !strings.HasPrefix(name, "."+manifestFile) {
			return badinput.Errorf("%s holds %s and is not a run; choose an empty or new --out", path, name)
		}
	}
	return nil
}

func (d *Dir) load(questions []dataset.Question) error {
	stored, err := readManifest(d.file(manifestFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if stored.Shard != d.manifest.Shard {
		return badinput.Errorf("%s is %s, and this run is %s; give each --shard its own --out, and join them with stepbeam merge",
			d.path, stored.Extent(), d.manifest.Extent())
	}
	now := d.manifest.Experiment
	d.manifest = stored
	if d.outgrown, _, err = readResults(d.file(outgrownFile)); err != nil {
		return err
	} else if d.Results, d.intact, err = readResults(d.file(resultsFile)); err != nil {
		return err
	}
	why := strings.Join(differences(stored.Experiment, d.resizedTo(now, questions), "%s was %s and is now %s"), "; ")
	if why == "" && now.Fingerprint() != stored.Fingerprint() {
		if err := d.resize(now, questions); err != nil {
			why = strings.Join(append(differences(stored.Experiment, now, "%s was %s and is now %s"), err.Error()), "; ")
		}
	}
	if why != "" {
		return badinput.Errorf("%s holds another run: %s. Repeat its settings to resume it, or choose another --out", d.path, why)
	}
	return nil
}

// begin records the run's starts, and readies the directory for results.
func (d *Dir) begin(environments []Environment) error {
	if err := checkSameWeights(environments); err != nil {
		return err
	}
	if d.resized {
		if err := d.storeResized(); err != nil {
			return err
		}
	}
	d.manifest.Environments = environments
	data, err := json.MarshalIndent(d.manifest, "", "  ")
	if err != nil {
		return err
	}
	d.removeUnfinished()
	if err := replaceFile(d.file(manifestFile), append(data, '\n')); err != nil {
		return err
	}
	return os.MkdirAll(d.file(tracesFolder), 0o777)
}

// forget undoes begin for a run that is refused with no result, so that its directory takes the corrected one.
// The manifest goes last, since without it the other files would be taken for someone else's.
func (d *Dir) forget() error {
	for _, name := range []string{tracesFolder, resultsFile, manifestFile} {
		if err := os.RemoveAll(d.file(name)); err != nil {
			return err
		}
	}
	return nil
}

// replaceLines writes a file atomically, with a line of JSON for each value.
func replaceLines[T any](path string, values []T) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return replaceFile(path, lines.Bytes())
}

// replaceFile writes a file atomically. The unfinished one lies beside it, where a later start finds it, and not in $TMPDIR.
func replaceFile(path string, data []byte) error {
	return renameio.WriteFile(path, data, 0o666, renameio.WithTempDir(filepath.Dir(path)))
}

// unfinishedNames are those of [replaceFile] for the files that only the lock's holder writes.
var unfinishedNames = regexp.MustCompile(`^\.(run\.json|(results|outgrown)\.jsonl|.+\.json\.zst)\d+$`)

// removeUnfinished deletes what killed starts were writing. What it cannot delete only takes up space.
func (d *Dir) removeUnfinished() {
	for _, folder := range []string{d.path, d.file(tracesFolder)} {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if unfinishedNames.MatchString(entry.Name()) {
				os.Remove(filepath.Join(folder, entry.Name()))
			}
		}
	}
}
