package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install/download"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
	"github.com/stepbeam/stepbeam/models/internal/checkpoint"
	"github.com/stepbeam/stepbeam/models/internal/progress"
)

// Job is the exclusive right, among all processes, to store a model under one
// name. Its downloads outlive it unless it is committed.
type Job struct {
	Ref   Ref // resolved: the name may have gained a quantization
	store *Store
	dir   string
	lock  *flock.Flock
}

// Begin waits for its turn at ref, which names a folder or a repository. Another
// process may have stored the model meanwhile.
func (s *Store) Begin(ctx context.Context, ref Ref) (_ *Job, err error) {
	if s.Dir() == "" {
		return nil, errNoDir
	}
	if ref.Repo != "" {
		if ref, err = s.resolve(ctx, ref); err != nil {
			return nil, err
		}
	}
	dir := s.downloadsDir(ref.Name)
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return nil, fmt.Errorf("cannot write to the store; set STEPBEAM_HOME to another folder: %w", err)
	}
	lock := s.lockOf(ref.Name)
	locked, err := lock.TryLock()
	if err == nil && !locked {
		fmt.Fprintf(s.Progress(), "waiting for another process that is storing %s\n", ref.Name)
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return &Job{ref, s, dir, lock}, nil
}

func (s *Store) downloadsDir(name string) string {
	return filepath.Join(s.Dir(), "downloads", key(name))
}

// lockOf returns a lock whose file is never removed: a process waiting on it would
// lock a file that later ones cannot see.
func (s *Store) lockOf(name string) *flock.Flock {
	return flock.New(s.downloadsDir(name)+".lock", flock.SetPermissions(0o644))
}

// Close gives up the lock.
func (j *Job) Close() { j.lock.Close() }

// Fetch downloads whatever is missing. It returns the path of a GGUF or the
// folder of a checkpoint, never both. That folder has links in place of the files
// that the Hugging Face cache has.
func (j *Job) Fetch(ctx context.Context) (gguf, folder string, err error) {
	if j.Ref.Folder != "" {
		j.Ref.state.awaitNextTick()
		return "", j.Ref.Folder, nil
	}
	if err := os.MkdirAll(j.dir, 0o755); err != nil {
		return "", "", err
	}
	if j.Ref.gguf != nil {
		gguf, err = j.fetchGGUF(ctx)
		return gguf, "", err
	}
	return "", j.dir, j.fetchCheckpoint(ctx)
}

// fetchGGUF returns the path of the first or only part.
func (j *Job) fetchGGUF(ctx context.Context) (string, error) {
	paths := ggufsplit.Paths(filepath.Join(j.dir, "model"), len(j.Ref.gguf))
	damaged, _ := j.store.Lookup(j.Ref)
	for i, part := range j.Ref.gguf {
		if i < len(damaged.Parts) && damaged.Parts[i].SHA256 == part.Hash {
			_ = os.Link(damaged.Parts[i].Path, paths[i]) // a part that has survived is only checked
		}
		if err := j.download(ctx, part, paths[i]); err != nil {
			return "", err
		}
	}
	return paths[0], nil
}

// fetchCheckpoint reads the small files before it fetches the weights, so that a
// model that cannot be converted is refused at once.
func (j *Job) fetchCheckpoint(ctx context.Context) error {
	for _, name := range checkpoint.SmallFiles {
		err := j.fetchFile(ctx, name)
		if errors.Is(err, errNotInRepo) {
			err = os.RemoveAll(filepath.Join(j.dir, name)) // it may have been there at an earlier attempt
		}
		if err != nil {
			return err
		}
	}
	if _, err := checkpoint.Read(j.dir); err != nil {
		return fmt.Errorf("%s: %w", j.Ref.Repo, err)
	}
	shards, err := checkpoint.Shards(j.dir)
	if err != nil {
		return err
	}
	for _, name := range shards {
		if err := j.fetchFile(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

var errNotInRepo = errors.New("is not in the repository")

func (j *Job) fetchFile(ctx context.Context, name string) error {
	file, ok := j.Ref.file(name)
	if !ok {
		return badinput.Errorf("%q %w %s", name, errNotInRepo, j.Ref.Repo)
	}
	path := filepath.Join(j.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	cached, err := j.store.soundCopy(ctx, j.Ref.Repo, file)
	if err != nil {
		return err
	}
	// A download must never write through a link that an earlier attempt left.
	if info, err := os.Lstat(path); err == nil && (cached != "" || info.Mode()&fs.ModeSymlink != 0) {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	if cached != "" {
		return os.Symlink(cached, path)
	}
	return j.download(ctx, file, path)
}

func (j *Job) download(ctx context.Context, file download.File, path string) error {
	if j.store.opts.Offline {
		return offlineError(j.Ref, fmt.Errorf("the Hugging Face cache has no sound copy of %q", file.Path))
	}
	client, err := j.store.hub()
	if err != nil {
		return err
	}
	verb := "downloading"
	if info, err := os.Stat(path); err == nil && info.Size() == file.Size {
		verb = "checking"
	}
	bar := progress.New(j.store.Progress(), fmt.Sprintf("%s %q", verb, file.Path))
	defer bar.Close()
	return client.Download(ctx, j.Ref.Repo, j.Ref.commit, file, path, bar.Set)
}

// Output returns a path for a converted GGUF, in a folder that it first empties
// of whatever a killed conversion left.
func (j *Job) Output() (string, error) {
	dir := filepath.Join(j.dir, "converted")
	return filepath.Join(dir, "model.gguf"), errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755))
}

// Commit moves gguf into the store, and then deletes the downloads and any model
// that it replaces.
func (j *Job) Commit(ctx context.Context, gguf string) (Record, error) {
	fetched, err := j.store.Hash(ctx, j.Ref.Name, gguf)
	if err != nil {
		return Record{}, err
	}
	dir := j.store.modelDir(j.Ref.Name)
	record := fetched.in(dir)
	if j.Ref.Folder != "" {
		record.Source, record.Stamp, record.SourceState = j.Ref.Folder+":"+j.Ref.Quant, j.Ref.stamp, j.Ref.state.digest
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return Record{}, err
	}
	for i, file := range record.files() {
		if err := os.Rename(fetched.files()[i].Path, file.Path); err != nil {
			return Record{}, err
		}
	}
	state, err := stateOf(ggufsplit.Parts(record.Path)...) // a rename changes it
	if err != nil {
		return Record{}, err
	}
	state.awaitNextTick()
	record.State = state.digest
	if err := writeRecord(filepath.Join(dir, recordFile), record); err != nil {
		return Record{}, err
	}
	j.store.keepOnly(record)
	return record, nil
}

// Tidy deletes what a process left that was killed at the end of [Job.Commit]. It never waits for another.
func (s *Store) Tidy(ref Ref) {
	record, err := s.Lookup(ref)
	if _, absent := os.Stat(s.downloadsDir(record.Name)); err != nil || absent != nil || !s.Holds(record.Name, record.Path) {
		return
	}
	lock := s.lockOf(record.Name)
	defer lock.Close()
	if locked, _ := lock.TryLock(); !locked {
		return
	}
	if now, err := s.Lookup(ref); err == nil && now.Name == record.Name { // it may have been replaced meanwhile
		s.keepOnly(now)
	}
}

// keepOnly deletes all else that is kept for a stored model: the downloads last, since they
// tell [Store.Tidy] that there is work. What cannot be deleted only takes up space.
func (s *Store) keepOnly(record Record) {
	dir, kept := s.modelDir(record.Name), []string{recordFile}
	for _, file := range record.files() {
		kept = append(kept, filepath.Base(file.Path))
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !slices.Contains(kept, entry.Name()) {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	os.RemoveAll(s.downloadsDir(record.Name))
}
