package sweep

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"github.com/stepbeam/stepbeam/internal/session"
)

// ownKeys are those of a grid that are not eval's flags.
var ownKeys = append([]string{TaskKey}, budgetKeys...)

// misplacedKeys have no place among a grid's keys, each for its reason.
var misplacedKeys = map[string]string{
	versionKey: "it belongs at the top of the file, not indented",
	gridsKey:   "it belongs at the top of the file, not indented",
	"out":      "give --out on the command line",
	"shard":    "give --shard on the command line",
	"json":     "give --json on the command line",
	"csv":      "eval exports a finished cell's rows",
}

func isKey(key string) bool {
	_, isOption := session.Lookup(key)
	return isOption || slices.Contains(ownKeys, key)
}

// axes reads entries whose keys are a grid's.
func (f file) axes(entries []entry) (axes []axis, _ error) {
	for _, e := range entries {
		option, _ := session.Lookup(e.key)
		if reason := cmp.Or(misplacedKeys[e.key], option.NotInFiles); reason != "" {
			return nil, f.errorf(e.line, "%s cannot be set here: %s", e.key, reason)
		}
		if !isKey(e.key) {
			return nil, f.errorf(e.line, "unknown key %.40q; %s", e.key, advice(e.key))
		}
		items := []*yaml.Node{e.value}
		if e.value.Kind == yaml.SequenceNode {
			items = e.value.Content
		}
		if len(items) == 0 || len(items) > maxPoints {
			return nil, f.errorf(e.line, "the list for %s has %d values, and must have from 1 to %d", e.key, len(items), maxPoints)
		}
		if i := splitNumber(items); i > 0 {
			return nil, f.errorf(items[i].Line, "%s,%s is read as two values; write a number with no comma in it, or put a space after the comma",
				items[i-1].Value, items[i].Value)
		}
		var a axis
		for _, item := range items {
			flag, err := f.flag(e.key, item)
			if err != nil {
				return nil, err
			}
			a = append(a, flag)
		}
		axes = append(axes, a)
	}
	return axes, nil
}

// flag reads one value. It takes the text as written, since YAML would make Norwegian, "no", a truth value.
func (f file) flag(key string, item *yaml.Node) (Flag, error) {
	node := unaliased(item)
	flag := Flag{Name: key, Value: strings.TrimSpace(node.Value), line: item.Line}
	switch {
	case node.Tag == "!!null":
		return flag, f.errorf(flag.line, "%s has no value", key)
	case node.Kind != yaml.ScalarNode:
		return flag, f.errorf(flag.line, "%s takes a value or a list of values; put quotes around text that holds \": \" or starts with a bracket", key)
	}
	if f.isPath(flag) {
		flag.Value, flag.written = f.resolve(flag.Value), flag.Value
	}
	option, known := session.Lookup(key)
	if !known {
		return flag, nil
	}
	var o session.Options
	if truth := false; option.In(&o).Kind() == reflect.Bool && node.Decode(&truth) == nil { // which also takes yes, no, on and off
		flag.Value = strconv.FormatBool(truth)
	} else if option.Kind == session.Word && option.In(&o).Kind() == reflect.String {
		flag.Value = strings.ToLower(flag.Value)
	}
	if err := o.Set(key, flag.Value); err != nil {
		return flag, f.errorf(flag.line, "%s %v, or a list of those in brackets, not %.40q", key, err, flag.Value)
	}
	flag.Value = o.Get(key) // one spelling for 0.5 and .50
	return flag, nil
}

// splitNumber returns the index of an item that is more likely the end of the one before it,
// as in [1,500, 3,000] or [0,5, 1], or else 0. The sign is a list with spaces after only some commas.
func splitNumber(items []*yaml.Node) (index int) {
	isDigits := func(n *yaml.Node) bool { return n.Value != "" && strings.Trim(n.Value, "0123456789") == "" }
	spaced := false
	for i := 1; i < len(items); i++ {
		before, item := items[i-1], items[i]
		if item.Line != before.Line || item.Column != before.Column+len(before.Value)+1 {
			spaced = true
		} else if index == 0 && isDigits(before) && isDigits(item) {
			index = i
		}
	}
	if !spaced {
		return 0
	}
	return index
}

// advice names the keys that an unknown one starts, or misses by at most two letters.
func advice(unknown string) string {
	own := append([]string{versionKey, gridsKey}, ownKeys...)
	near := slices.Clone(own)
	for _, option := range session.AllOptions() {
		near = append(near, option.Name)
	}
	near = slices.DeleteFunc(near, func(name string) bool {
		return !strings.HasPrefix(name, unknown) && levenshtein.ComputeDistance(name, unknown) > 2
	})
	if slices.Sort(near); len(near) > 0 {
		return "did you mean " + strings.Join(near, " or ") + "?"
	}
	return "the keys are the flags in `stepbeam eval --help`, and " + strings.Join(own, ", ")
}

// isPath reports whether a value names a file. A task or a model may also be a name, and a server's model always is.
func (f file) isPath(flag Flag) bool {
	option, _ := session.Lookup(flag.Name)
	if flag.Name == TaskKey || option.Kind == session.NameOrPath {
		return strings.ContainsAny(flag.Value, "./")
	}
	if flag.Value == "" || f.served && flag.Name == "model" {
		return false
	} else if option.Kind == session.ModelName {
		isName := strings.HasPrefix(flag.Value, "hf:") || strings.HasPrefix(flag.Value, "ollama:")
		return !isName && (strings.Contains(flag.Value, "/") || strings.EqualFold(filepath.Ext(flag.Value), ".gguf"))
	}
	return option.Kind == session.Path
}

// resolve reads a path from the file's folder, and expands ~ as a shell would have.
// The result is absolute, so that it cannot be taken for a name.
func (f file) resolve(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.folder, path)
}
