package install

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Version is stepbeam's. The Makefile sets it.
var Version = "unknown"

// StoreDir returns the folder in which the command keeps models and data, or "" if the user has none.
func StoreDir() string {
	dir := cmp.Or(os.Getenv("STEPBEAM_HOME"), Find(Store))
	if cache, err := os.UserCacheDir(); dir == "" && err == nil {
		return filepath.Join(cache, "stepbeam")
	} else if whole, err := filepath.Abs(dir); dir != "" && err == nil {
		return whole
	}
	return dir
}

// Offline reports whether the environment forbids every download.
func Offline() bool { return IsSet("STEPBEAM_OFFLINE") || IsSet("HF_HUB_OFFLINE") }

// IsSet reads a variable as huggingface_hub reads its switches.
func IsSet(variable string) bool {
	return slices.Contains([]string{"1", "on", "yes", "true"}, strings.ToLower(os.Getenv(variable)))
}
