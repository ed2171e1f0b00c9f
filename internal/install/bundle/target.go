package bundle

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// stagingName is the folder, in the target, that holds the files until all are verified.
const stagingName = ".unfinished"

// occupy makes and locks a target, which must be empty. Under the lock, a staging folder can only be a killed installer's.
func occupy(target string) (lock io.Closer, _ error) {
	made := os.MkdirAll(target, 0o755)
	folder, err := os.Open(target)
	if err != nil {
		return nil, badinput.Errorf("%q cannot be the installation's folder: %w", target, cmp.Or(made, err))
	}
	// A file system that has no locks must still take an installation.
	if errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		err = fmt.Errorf("another installer is at work in %s", target)
	}
	if err := cmp.Or(err, checkEmpty(target)); err != nil {
		return nil, badinput.Errorf("%w", errors.Join(err, folder.Close()))
	}
	return folder, nil
}

func checkEmpty(target string) error {
	entries, err := os.ReadDir(target)
	for _, entry := range entries {
		if entry.Name() != stagingName && entry.Name() != "lost+found" {
			return fmt.Errorf("%s holds %q; choose an empty or new folder", target, entry.Name())
		}
	}
	return err
}

func (m Manifest) checkRoom(folder string) error {
	var disk syscall.Statfs_t
	if err := syscall.Statfs(folder, &disk); err != nil {
		return err
	}
	needed, free := 0.0, float64(disk.Bavail)*float64(disk.Bsize)
	for _, file := range m.Files {
		needed += float64(file.Size)
	}
	if needed > free && disk.Blocks > 0 { // some file systems state no size
		return fmt.Errorf("it needs %.0f MB, and %.0f MB are free", needed/1e6, free/1e6)
	}
	return nil
}

// moveUp moves a folder's entries into its parent, or after an error leaves none there.
// The program's folder, bin, comes last, so that it runs only when all is there.
func moveUp(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for i, entry := range slices.Backward(entries) {
		if err := os.Rename(filepath.Join(folder, entry.Name()), filepath.Join(folder, "..", entry.Name())); err != nil {
			for _, moved := range entries[i+1:] {
				err = errors.Join(err, os.RemoveAll(filepath.Join(folder, "..", moved.Name())))
			}
			return err
		}
	}
	return nil
}

// Replaceable reports whether a new bundle may take a path: it has no file, an empty one, or an earlier bundle.
func Replaceable(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return os.IsNotExist(err)
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	header := make([]byte, len(sealHeader))
	_, err = file.ReadAt(header, info.Size()-int64(len(header)+sha256.Size))
	return info.Size() == 0 || err == nil && string(header) == sealHeader
}

// InstallerReplaceable reports whether an installer may take a path: it has no file, an empty one, or an installer of any version.
func InstallerReplaceable(path string, installer []byte) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return os.IsNotExist(err)
	}
	if info.Size() == int64(len(installer)) {
		if file, err := os.ReadFile(path); err == nil && bytes.Equal(file, installer) {
			return true
		}
	}
	build, err := buildinfo.ReadFile(path)
	return info.Size() == 0 || err == nil && build.Path == "github.com/stepbeam/stepbeam/internal/install/bundle/installer"
}
