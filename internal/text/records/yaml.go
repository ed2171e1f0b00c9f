package records

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// This file reads a YAML file of one document, however an editor saved it.

// ParseYAML returns a document's root, or nil if the file holds none. Its errors name the file and the line.
func ParseYAML(name string, data []byte) (root *yaml.Node, _ error) {
	text, err := Decode(name, data)
	if err != nil {
		return nil, err
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, locateInYAML(name, text, err)
		case document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, badinput.Errorf("%s, line %d: a second document starts here, and the file may hold only one", name, document.Line)
		default:
			root = document.Content[0]
		}
	}
}

var (
	errorPrefix = regexp.MustCompile(`^yaml: (?:line \d+: )?`)
	falseSpace  = regexp.MustCompile(`^ *[\t\x{A0}]|^ *[^ ]*:\x{A0}`) // in the indentation, or after a key
)

// locateInYAML finds the shortest start of a text that fails as the whole does. The YAML package
// itself names the line where the enclosing block starts, or none.
func locateInYAML(name string, text []byte, failure error) error {
	lines := bytes.SplitAfter(text, []byte("\n"))
	sound := sort.Search(len(lines), func(i int) bool {
		err := yaml.Unmarshal(bytes.Join(lines[:i+1], nil), new(yaml.Node))
		return err != nil && err.Error() == failure.Error()
	})
	if sound == len(lines) { // the fault is in a later document
		return badinput.Errorf("%s, %s", name, strings.TrimPrefix(failure.Error(), "yaml: "))
	}
	for i := max(0, sound-1); i <= sound; i++ { // a key that is not seen as one fails at the next
		if falseSpace.Match(lines[i]) {
			return badinput.Errorf("%s, line %d: there is a tab or a no-break space here, where YAML needs plain spaces", name, i+1)
		}
	}
	return badinput.Errorf("%s, line %d: %s", name, sound+1, errorPrefix.ReplaceAllString(failure.Error(), ""))
}
