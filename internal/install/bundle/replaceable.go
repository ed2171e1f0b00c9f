package bundle

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"os"
)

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
