package bundle

import (
	"crypto/sha256"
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
