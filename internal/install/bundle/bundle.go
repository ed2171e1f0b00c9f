// Package bundle writes and installs the archive that takes stepbeam, models and data to a
// machine without a network. docs/start.md gives the format. It needs no cgo, so that
// the installer can be a static program.
package bundle

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/install"
)

// formatVersion rises with any change that an older installer would misread.
const formatVersion = 1

const (
	manifestName     = "manifest.json"
	maxManifestBytes = 32 << 20 // enough for maxFiles with paths of usual lengths
	maxFiles         = 100_000  // some thirty times the program's own
)

// sealHeader starts the archive's last frame, which zstd skips. That holds the SHA-256 of all before
// it, since a change to a frame's header or to tar's padding alters no file's hash.
const sealHeader = "\x50\x2a\x4d\x18\x20\x00\x00\x00"

// A Manifest is the archive's first member. It lists all the others, in their order.
type Manifest struct {
	Format   int      `json:"format"`
	Stepbeam string   `json:"stepbeam_version"`
	Contents []Item   `json:"contents"`
	Files    []Member `json:"files"`
}

// An Item is something that the user chose to bundle.
type Item struct {
	Kind string `json:"kind"` // "model", "task" or "data"
	Name string `json:"name"`
	Path string `json:"path,omitempty"` // in the target, if it is used by its path and not by its name
}

// A Member is a regular file. There are no links, so no path can lead anywhere but where it says.
type Member struct {
	Path       string `json:"path"`
	Size       int64  `json:"size"`
	SHA256     string `json:"sha256"`
	Executable bool   `json:"executable,omitempty"`
}

func (m Member) mode() fs.FileMode {
	if m.Executable {
		return 0o755
	}
	return 0o644
}

func (m Manifest) check() error {
	switch {
	case m.Format > formatVersion:
		return badinput.Errorf("it has format %d, and this installer reads up to %d; use the one that came with it", m.Format, formatVersion)
	case m.Format < 1:
		return badinput.Errorf("its %s was not written by stepbeam", manifestName)
	}
	taken := places{}
	for _, file := range m.Files {
		if err := taken.claim(file.Path); err != nil {
			return err
		} else if file.Size < 0 {
			return badinput.Errorf("%q has a negative size", file.Path)
		}
	}
	return nil
}

// Usage says how to name the program and each item in an installation at target, a line each.
func (m Manifest) Usage(target string) string {
	var lines strings.Builder
	for _, item := range append([]Item{{Kind: "program", Path: install.Program}}, m.Contents...) {
		name := item.Name
		if item.Path != "" {
			name = path.Join(target, item.Path)
		}
		fmt.Fprintf(&lines, "%s\t%s\n", printable(item.Kind), printable(name))
	}
	return lines.String()
}

// printable spells out a terminal's controls.
func printable(text string) string { return strings.Trim(strconv.Quote(text), `"`) }

// maxPathBytes is Linux's limit.
const maxPathBytes = 4096

// places are the paths in a target that are taken: true for a file, and false for a folder.
type places map[string]bool

// claim takes a path for a file, unless no file could be installed there beside the others.
func (p places) claim(file string) error {
	switch top, _, _ := strings.Cut(file, "/"); {
	case len(file) > maxPathBytes || !utf8.ValidString(file) || strings.ContainsFunc(file, unicode.IsControl):
		return badinput.Errorf("the path %.200q must be UTF-8 of at most %d bytes, with no control character", file, maxPathBytes)
	case !fs.ValidPath(file) || file == ".":
		return badinput.Errorf("the path %q does not stay inside the target", file)
	case top == manifestName || top == stagingName:
		return badinput.Errorf("the installer needs the name %q itself", top)
	}
	for place := file; place != "."; place = path.Dir(place) {
		switch isFile, taken := p[place]; {
		case !taken:
			p[place] = place == file
		case isFile || place == file:
			return badinput.Errorf("two files would be installed as %q", place)
		default: // a folder, so those above it are too
			return nil
		}
	}
	return nil
}
