package snapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A folder holds snapshots, each last modified when it was last used. It needs
// no lock: a file appears whole, and whoever has it open can outlast its removal.
type folder struct {
	dir      string
	maxBytes int64
}

const (
	unfinished = ".tmp"
	abandoned  = 10 * time.Minute // an unfinished file that is idle for so long has lost its writer
)

// ours matches the only names that may be removed, since a folder can hold other files too.
var ours = regexp.MustCompile(`^[0-9a-f]{64}\.kv\.zst(\.\d+\.tmp)?$`)

func (f folder) path(k key) string { return filepath.Join(f.dir, fmt.Sprintf("%x.kv.zst", k)) }

func (f folder) touch(k key) { _ = os.Chtimes(f.path(k), time.Time{}, time.Now()) }

// write makes room for a file of about this size, and creates or replaces it.
// It does not wait for the disk, since the checksum finds what a crash has lost.
func (f folder) write(k key, size int64, fill func(*os.File) error) error {
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	f.forget(k)
	f.trim(size)
	file, err := os.CreateTemp(f.dir, filepath.Base(f.path(k))+".*"+unfinished)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(file), file.Close()); err == nil {
		err = os.Rename(file.Name(), f.path(k))
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	f.trim(0) // another process may have taken the same room
	return nil
}

// forget removes a damaged snapshot, and what killed writers left of one, since either may take the room for a sound
// one. A writer that is still at work then fails to rename its file, but the last to start always succeeds.
func (f folder) forget(k key) {
	for _, file := range f.newestFirst() {
		if strings.HasPrefix(file.Name(), filepath.Base(f.path(k))) {
			_ = os.Remove(filepath.Join(f.dir, file.Name()))
		}
	}
}

// trim removes abandoned files, and the least recently used snapshots until spare more bytes fit.
func (f folder) trim(spare int64) {
	total := spare
	for _, file := range f.newestFirst() {
		var remove bool
		if strings.HasSuffix(file.Name(), unfinished) {
			remove = time.Since(file.ModTime()) > abandoned
		} else {
			total += file.Size()
			remove = total > f.maxBytes
		}
		if remove {
			_ = os.Remove(filepath.Join(f.dir, file.Name()))
		}
	}
}

func (f folder) newestFirst() (files []fs.FileInfo) {
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && ours.MatchString(entry.Name()) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}
