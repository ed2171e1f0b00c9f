package store

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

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
