package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/stepbeam/stepbeam/internal/install/download"
	"github.com/stepbeam/stepbeam/internal/llamacpp/ggufsplit"
	"github.com/stepbeam/stepbeam/models/internal/progress"
)

// Hash reads all the files of the GGUF at path, and describes it under the given name.
func (s *Store) Hash(ctx context.Context, name, path string) (Record, error) {
	return describe(name, path, func(_ int, file string) (Part, error) { return s.hashFile(ctx, name, file) })
}

// describe makes one record of what each file of a GGUF is found to be. The hash of
// a split GGUF is that of its parts' hashes, a line each, so it owes nothing to their names.
func describe(name, path string, find func(index int, file string) (Part, error)) (Record, error) {
	record, all := Record{Name: name, Path: path}, sha256.New()
	for i, file := range ggufsplit.Parts(path) {
		part, err := find(i, file)
		if err != nil {
			return Record{}, err
		}
		fmt.Fprintln(all, part.SHA256)
		record.Parts = append(record.Parts, part)
		record.Size += part.Size
	}
	if record.SHA256 = hex.EncodeToString(all.Sum(nil)); len(record.Parts) == 1 {
		record.SHA256, record.Parts = record.Parts[0].SHA256, nil
	}
	return record, nil
}

func (s *Store) hashFile(ctx context.Context, name, path string) (Part, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Part{}, err
	}
	bar := progress.New(s.Progress(), "hashing "+filepath.Base(name))
	defer bar.Close()
	sum, err := download.File{Size: info.Size()}.Sum(ctx, path, bar.Set)
	return Part{Path: path, SHA256: sum, Size: info.Size()}, err
}

// Recheck describes a stored model's files as they are now. It reads only those
// that it has not seen in their present state.
func (s *Store) Recheck(ctx context.Context, stored Record) (Record, error) {
	if state, err := stateOf(ggufsplit.Parts(stored.Path)...); err == nil && state.digest == stored.State {
		return stored, nil
	}
	return describe(stored.Name, stored.Path, func(_ int, file string) (Part, error) { return s.hashOnce(ctx, stored.Name, file) })
}

// hashOnce is [Store.hashFile], but remembers the answer for as long as the file keeps its state.
func (s *Store) hashOnce(ctx context.Context, name, path string) (Part, error) {
	// The state is taken first, so a file that changes while it is read is read again.
	state, err := stateOf(path)
	if err != nil {
		return Part{}, err
	}
	memo, err := s.remembered(path)
	if err != nil || memo.State == state.digest {
		return Part{Path: path, SHA256: memo.SHA256, Size: memo.Size}, err
	}
	state.awaitNextTick()
	part, err := s.hashFile(ctx, name, path)
	if err == nil && s.Dir() != "" {
		// A store that cannot be written only costs time.
		_ = writeRecord(s.memoPath(path), Record{Name: path, SHA256: part.SHA256, Size: part.Size, Stamp: memo.Stamp, State: state.digest})
	}
	return part, err
}

// remembered returns a file's size and stamp, with the hash and state that it last had under
// them, if any. That says what the file should be. Only its state says what it is.
func (s *Store) remembered(path string) (Record, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Record{}, err
	}
	now := Record{Size: info.Size(), Stamp: info.ModTime().UTC().Format(time.RFC3339Nano)}
	if s.Dir() == "" {
		return now, nil
	}
	if memo, err := readRecord(s.memoPath(path)); err == nil && memo.Stamp == now.Stamp && memo.Size == now.Size {
		now.SHA256, now.State = memo.SHA256, memo.State
	}
	return now, nil
}

func (s *Store) memoPath(path string) string {
	return filepath.Join(s.Dir(), "models", "hashes", key(path)+".json")
}

// A fileState tells, without reading some files, whether they are as they were. A size and
// a time of modification cannot: fine-tunes share the one, and `cp -p` or `tar` sets the other.
// No program can set an inode's time of change.
type fileState struct {
	digest  string
	changed time.Time // the latest among the files
}

// stateOf follows links. It leaves out the device, whose number differs among the nodes that mount it.
func stateOf(paths ...string) (state fileState, _ error) {
	digest := sha256.New()
	for _, path := range paths {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err != nil {
			return fileState{}, &fs.PathError{Op: "stat", Path: path, Err: err}
		}
		fmt.Fprintln(digest, stat.Ino, stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano())
		if changed := time.Unix(stat.Ctim.Unix()); changed.After(state.changed) {
			state.changed = changed
		}
	}
	state.digest = fmt.Sprintf("%x", digest.Sum(nil))
	return state, nil
}

// awaitNextTick waits until a further write would alter the state. The clock of a file system
// moves in ticks, and a write in the tick of the last one leaves no trace.
func (s fileState) awaitNextTick() {
	tick := 10 * time.Millisecond
	if s.changed.Nanosecond() == 0 { // it counts whole seconds, and FAT only the even ones
		tick = 2 * time.Second
	}
	if age := time.Since(s.changed); age > -tick {
		time.Sleep(min(tick, tick-age))
	}
}

// changedSince reports whether any of the paths, or what it links to, changed after a time.
func changedSince(since time.Time, paths ...string) bool {
	for _, path := range paths {
		for _, stat := range []func(string, *unix.Stat_t) error{unix.Stat, unix.Lstat} {
			var found unix.Stat_t
			if stat(path, &found) != nil || time.Unix(found.Ctim.Unix()).After(since) {
				return true
			}
		}
	}
	return false
}
