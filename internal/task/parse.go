package task

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/text/records"
	"github.com/stepbeam/stepbeam/search"
)

// defaultTolerance is the relative tolerance of a task that states none.
const defaultTolerance = 1e-6

// A file remembers where each of a task's values was written.
type file struct {
	name, text string
	lines      map[string]int // by key, such as "examples.2.answer"
}

// errorf names the line of a key or, if that is missing, of what should hold it.
func (f file) errorf(key, format string, args ...any) error {
	for f.lines[key] == 0 && key != "" {
		key = key[:max(0, strings.LastIndex(key, "."))]
	}
	return badinput.Errorf("%s, line %d: %s", f.name, max(1, f.lines[key]), fmt.Sprintf(format, args...))
}

func parse(name string, data []byte) (*Task, error) {
	text, err := records.Decode(name, data)
	if err != nil {
		return nil, err
	}
	document, err := records.ParseYAML(name, data)
	if err != nil {
		return nil, err
	} else if document == nil {
		return nil, badinput.Errorf("%s is empty; `stepbeam tasks show custom` prints a task file to start from", name)
	}

	t := &Task{Version: 1, file: file{name: name, text: string(text), lines: map[string]int{}}}
	var head struct{ Version int }
	if document.Decode(&head) == nil && head.Version > formatVersion { // its keys may be unknown here
		return nil, badinput.Errorf("%s has version %d, and this stepbeam reads up to %d; use a newer one", name, head.Version, formatVersion)
	}
	if err := t.file.survey("", document, reflect.TypeFor[Task]()); err != nil {
		return nil, err
	}
	if t.file.lines["answer.tolerance"] == 0 {
		t.Answer.Tolerance.Relative = defaultTolerance
	}
	err = document.Decode(t)
	if wrong, ok := errors.AsType[*yaml.TypeError](err); ok {
		return nil, badinput.Errorf("%s, %s", name, wrong.Errors[0])
	} else if err != nil {
		return nil, badinput.Errorf("%s, %s", name, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	t.Style, t.Answer.Type = search.Style(strings.ToLower(string(t.Style))), answer.Type(strings.ToLower(string(t.Answer.Type)))
	t.Data.Layout, t.Data.SHA256 = strings.ToLower(t.Data.Layout), strings.ToLower(t.Data.SHA256)
	t.Data.Columns.AnswerIs = dataset.GoldForm(strings.ToLower(string(t.Data.Columns.AnswerIs)))
	return t, t.check()
}

// numberSign starts what is more likely text, as in "What is #1?", than a comment.
var numberSign = regexp.MustCompile(`^#\d`)

// survey checks that a node has the shape of a type, folds its keys to lower case and hyphens, and
// notes their lines. It follows no alias, so its time is linear in the file.
func (f file) survey(key string, node *yaml.Node, shape reflect.Type) error {
	if f.lines[key] == 0 {
		f.lines[key] = node.Line
	}
	below := func(part any) string { return strings.TrimPrefix(fmt.Sprint(key, ".", part), ".") }
	switch kind := shape.Kind(); {
	case node.Kind == yaml.AliasNode || node.Tag == "!!null":
	case kind == reflect.Struct && node.Kind == yaml.MappingNode:
		fields := keysOf(shape)
		for pair := range slices.Chunk(node.Content, 2) {
			written := strings.ToLower(pair[0].Value)
			name := strings.ReplaceAll(written, "_", "-")
			pair[0].Value, f.lines[below(name)] = name, pair[0].Line
			if field, known := fields[name]; known {
				if err := f.survey(below(name), pair[1], field); err != nil {
					return err
				}
			} else if pair[0].Tag != "!!merge" {
				return f.errorf(below(name), "unknown key %.40q; the keys here are: %s", written, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
			}
		}
	case kind == reflect.Struct:
		return f.errorf(key, "expected keys with values, among: %s", strings.Join(slices.Sorted(maps.Keys(keysOf(shape))), ", "))
	case kind == reflect.Slice && node.Kind == yaml.SequenceNode:
		for i, item := range node.Content {
			if err := f.survey(below(i), item, shape.Elem()); err != nil {
				return err
			}
		}
	case kind == reflect.Slice:
		return f.errorf(key, `expected a list, with "- " before each item`)
	case key == "data.columns.options" && node.Kind == yaml.SequenceNode:
		var names []string
		if node.Decode(&names) != nil || len(names) < 2 {
			return f.errorf(key, "expected one column's name, or a list of two or more")
		}
		*node = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: dataset.JoinNames(names), Line: node.Line}
	case kind == reflect.Bool:
		if node.Decode(new(bool)) != nil {
			return f.errorf(key, "expected true or false")
		}
	case kind == reflect.String && node.Kind != yaml.ScalarNode:
		return f.errorf(key, `expected text; put quotes around any that holds ": " or starts with a bracket`)
	case kind == reflect.String && node.Style == 0 && numberSign.MatchString(node.LineComment):
		return f.errorf(key, "YAML takes %.40q for a comment; put quotes around the text, or a space after the #", node.LineComment)
	case kind != reflect.String && node.Tag != "!!int" && node.Tag != "!!float":
		return f.errorf(key, "expected a number")
	}
	return nil
}

// keysOf returns the keys that the YAML package gives a struct's fields.
func keysOf(shape reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(shape) {
		if field.IsExported() && !field.Anonymous {
			keys[cmp.Or(field.Tag.Get("yaml"), strings.ToLower(field.Name))] = field.Type
		}
	}
	delete(keys, "-") // which the file cannot set
	return keys
}
