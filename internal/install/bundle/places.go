package bundle

import (
	"io/fs"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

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
