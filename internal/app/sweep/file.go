package sweep

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// fileVersion is that of a sweep file. Raise it when a key changes its meaning,
// and keep a fixture of every version in testdata.
const fileVersion = 1

const (
	maxFileBytes = 1 << 20
	versionKey   = "version"
	gridsKey     = "grids"
)

// A file is a sweep file.
type file struct {
	name, folder string
	served       bool // the models are a server's
}

// An entry is a key of a mapping, in its usual spelling, and its value.
type entry struct {
	key   string
	line  int
	value *yaml.Node
}

func (f file) errorf(line int, format string, args ...any) error {
	return badinput.Errorf("%s, line %d: %s", f.name, line, fmt.Sprintf(format, args...))
}

// blame gives an error of eval's the line of the key that it blames, or else of the point's grid.
func (f file) blame(p point, err error) error {
	line := p.line
	if flag, ok := p.flags.find(badinput.Blamed(err)); ok {
		line = flag.line
	}
	if line == 0 { // the command line is at fault
		return err
	}
	return fmt.Errorf("%s, line %d: %w", f.name, line, err)
}

// readFile returns the points of all a file's grids, in its order.
func readFile(r Request) (f file, _ []point, err error) {
	f = file{name: r.File, served: r.Overrides.has("server")}
	if f.folder, err = filepath.Abs(filepath.Dir(r.File)); err != nil {
		return f, nil, err
	}
	opened, err := os.Open(r.File)
	if err != nil {
		return f, nil, badinput.Errorf("%w", err)
	}
	defer opened.Close()
	data, err := records.ReadAll(r.File, opened, maxFileBytes)
	if err != nil {
		return f, nil, err
	}
	points, err := f.parse(data, r.Overrides)
	return f, points, err
}

func (f file) parse(data []byte, overrides Flags) (points []point, _ error) {
	root, err := records.ParseYAML(f.name, data)
	if err != nil {
		return nil, err
	} else if root == nil {
		return nil, badinput.Errorf("%s is empty; a sweep needs at least a line such as `task: gsm8k`", f.name)
	}
	top, err := f.entries(root, "keys with values, such as `task: gsm8k`")
	if err != nil {
		return nil, err
	}
	if version, ok := take(&top, versionKey); ok { // first, since a newer file's keys may be unknown here
		if n, err := strconv.ParseFloat(version.value.Value, 64); err == nil && n > fileVersion {
			return nil, f.errorf(version.line, "the file has version %v, and this stepbeam reads up to %d; use a newer one", n, fileVersion)
		} else if n != fileVersion {
			return nil, f.errorf(version.line, "version must be %d", fileVersion)
		}
	}
	grids := []entry{{line: root.Line, value: &yaml.Node{Tag: "!!null"}}} // the shared keys alone
	if listed, ok := take(&top, gridsKey); ok {
		if grids, err = f.entries(listed.value, "a name for each grid, such as `search:`, with its keys indented below it"); err != nil {
			return nil, err
		} else if len(grids) == 0 {
			return nil, f.errorf(listed.line, "there is no grid; indent each below this line")
		}
	}
	shared, err := f.axes(top)
	if err != nil {
		return nil, err
	}
	for _, named := range grids {
		g, err := f.grid(named, shared, overrides)
		if err != nil {
			return nil, err
		}
		if len(points)+g.size() > maxPoints {
			return nil, f.errorf(g.line, "the lists make more than %d combinations, which is the limit; shorten them, or split the file", maxPoints)
		}
		points = append(points, g.expand()...)
	}
	return points, nil
}

func (f file) grid(named entry, shared []axis, overrides Flags) (grid, error) {
	g := grid{name: named.key, line: named.line, axes: slices.Clone(shared)}
	entries, err := f.entries(named.value, fmt.Sprintf("the keys of the grid %.40q, indented below its name", g.name))
	if err != nil {
		return g, err
	}
	if len(entries) == 0 && isKey(g.name) {
		return g, f.errorf(g.line, "%s is a key with no value, where the name of a grid should be", g.name)
	}
	own, err := f.axes(entries)
	if err != nil {
		return g, err
	}
	for _, a := range own {
		g.set(a)
	}
	for _, flag := range overrides {
		g.set(axis{flag})
	}
	if !slices.ContainsFunc(g.axes, func(a axis) bool { return a.name() == TaskKey }) {
		return g, f.errorf(g.line, "no task is named; add a line such as `task: gsm8k`")
	}
	return g, nil
}

// entries reads a mapping, or nothing. Its keys may be in any case, and spelt as flags or as fields of run.json.
func (f file) entries(node *yaml.Node, expected string) (entries []entry, _ error) {
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		return nil, f.errorf(node.Line, "expected %s", expected)
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		e := entry{key: usualSpelling(pair[0].Value), line: pair[0].Line, value: unaliased(pair[1])}
		switch {
		case pair[0].Tag == "!!merge":
			return nil, f.errorf(e.line, "<< is not read; put the keys that grids share at the top of the file")
		case pair[0].Kind != yaml.ScalarNode || e.key == "":
			return nil, f.errorf(e.line, "expected %s", expected)
		case lines[e.key] > 0:
			return nil, f.errorf(e.line, "%.40q is already on line %d; for several values, write a list such as [1, 2]", e.key, lines[e.key])
		}
		lines[e.key], entries = e.line, append(entries, e)
	}
	return entries, nil
}

func usualSpelling(key string) string {
	return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimPrefix(strings.TrimSpace(key), "--")))
}

func unaliased(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// take removes an entry, and returns it.
func take(entries *[]entry, key string) (entry, bool) {
	i := slices.IndexFunc(*entries, func(e entry) bool { return e.key == key })
	if i < 0 {
		return entry{}, false
	}
	taken := (*entries)[i]
	*entries = slices.Delete(*entries, i, i+1)
	return taken, true
}
