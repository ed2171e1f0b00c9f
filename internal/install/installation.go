// Package install finds the files that were installed with the running program, by
// "make install", from an archive or from a bundle. They all lie under one root, which may move.
package install

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The parts of an installation, from its root. The Makefile writes all but Store.
const (
	Program   = "bin/stepbeam"
	Libraries = "lib/stepbeam"
	Python    = Libraries + "/python"  // the sandbox's packages
	Installer = Libraries + "/install" // of bundles
	Store     = "share/stepbeam"       // a bundle's models and datasets
)

// Parts lists the files and folders that make up the program. The root may hold other programs' too.
var Parts = []string{
	Program, Libraries, "share/doc/stepbeam",
	"share/bash-completion/completions/stepbeam", "share/zsh/site-functions/_stepbeam", "share/fish/vendor_completions.d/stepbeam.fish",
}

// Find returns the absolute path of a part, or "" if the program was not installed with it.
func Find(part string) string {
	program, err := os.Executable() // which has its links resolved
	if err != nil {
		return ""
	}
	path := filepath.Join(program, "..", "..", part)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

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
