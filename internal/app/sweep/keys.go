package sweep

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"
)

// ownKeys are those of a grid that are not eval's flags.
var ownKeys = append([]string{TaskKey}, budgetKeys...)

// misplacedKeys have no place among a grid's keys, each for its reason.
var misplacedKeys = map[string]string{
	versionKey:          "it belongs at the top of the file, not indented",
	gridsKey:            "it belongs at the top of the file, not indented",
	"out":               "give --out on the command line",
	"shard":             "give --shard on the command line",
	"json":              "give --json on the command line",
	"unsafe-no-sandbox": "a file may come from anyone, so give --unsafe-no-sandbox on the command line",
	"server":            "a file may come from anyone, and the server gets your key, so give --server on the command line",
	"csv":               "eval exports a finished cell's rows",
	"print-prompts":     "eval shows a cell's prompts",
}

func (f file) isKey(key string) bool {
	return slices.Contains(ownKeys, key) || f.keys.Lookup(key) != nil
}

// axes reads entries whose keys are a grid's.
func (f file) axes(entries []entry) (axes []axis, _ error) {
	for _, e := range entries {
		if reason, misplaced := misplacedKeys[e.key]; misplaced {
			return nil, f.errorf(e.line, "%s cannot be set here: %s", e.key, reason)
		}
		if !f.isKey(e.key) {
			return nil, f.errorf(e.line, "unknown key %.40q; %s", e.key, f.advice(e.key))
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

var valuesOfType = map[string]string{"bool": "true or false", "int": "a whole number", "uint64": "a whole number from 0 up", "float64": "a number such as 0.5"}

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
	known := f.keys.Lookup(key)
	if known == nil {
		return flag, nil
	}
	if placeholder(known) == "string" { // one of a few words, as a method is
		flag.Value = strings.ToLower(flag.Value)
	}
	if truth := false; known.Value.Type() == "bool" && node.Decode(&truth) == nil { // which also takes yes, no, on and off
		flag.Value = strconv.FormatBool(truth)
	}
	if err := known.Value.Set(flag.Value); err != nil {
		if expected, ok := valuesOfType[known.Value.Type()]; ok {
			return flag, f.errorf(flag.line, "%s takes %s, or a list of those in brackets, not %.40q", key, expected, flag.Value)
		}
		return flag, f.errorf(flag.line, "%s: %v", key, err)
	}
	flag.Value = known.Value.String() // one spelling for 0.5 and .50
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

// advice names the keys that an unknown one is near to. Cobra finds them, as it does for commands.
func (f file) advice(unknown string) string {
	names := append([]string{versionKey, gridsKey}, ownKeys...)
	f.keys.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	speller := &cobra.Command{SuggestionsMinimumDistance: 2}
	for _, name := range names {
		speller.AddCommand(&cobra.Command{Use: name, Run: func(*cobra.Command, []string) {}})
	}
	if near := speller.SuggestionsFor(unknown); len(near) > 0 {
		return "did you mean " + strings.Join(near, " or ") + "?"
	}
	return "the keys are the flags in `stepbeam eval --help`, and " + strings.Join(names[:2+len(ownKeys)], ", ")
}
