package records

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// List returns the items of a JSON array, or of a list written out as text: as a JSON
// or Python list, one item to a line, or split by "|", or else by ";" or "｜". Items are
// trimmed. A null or a blank has none.
func (r Record) List(name string) ([]string, error) {
	value, err := r.value(name)
	if err != nil {
		return nil, err
	}
	if r.header.json && value[0] == '{' {
		return nil, r.Errorf("the field %q must be a list, not an object%s", name, nameOne(namesInside(name, gjson.Parse(value))))
	}
	if r.header.json && value[0] != '[' {
		value, _ = scalar(gjson.Parse(value))
	}
	items, err := splitList(strings.TrimSpace(value))
	if err != nil {
		return nil, r.Errorf("the %s %q %w%s", r.header.noun(), name, err, nameOne(namesInside(name, gjson.Parse(value))))
	}
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items, nil
}

// pandas saves a list in Python's notation. Only items without escapes are read.
const pythonItem = `(?:'[^'\\]*'|"[^"\\]*")`

var (
	pythonItems = regexp.MustCompile(pythonItem)
	pythonList  = regexp.MustCompile(`^\[\s*(?:` + pythonItem + `,?\s*)+\]$`)
	quotedList  = regexp.MustCompile(`^\[\s*['"]`)
)

func splitList(text string) (items []string, err error) {
	switch {
	case text == "":
		return nil, nil
	case text[0] != '[':
	case json.Valid([]byte(text)):
		for _, value := range gjson.Parse(text).ForEach {
			item, ok := scalar(value)
			if !ok {
				return nil, errors.New("must be a list of strings or numbers")
			}
			items = append(items, item)
		}
		return items, nil
	case pythonList.MatchString(text):
		for _, item := range pythonItems.FindAllString(text, -1) {
			items = append(items, item[1:len(item)-1])
		}
		return items, nil
	case quotedList.MatchString(text):
		return nil, errors.New(`starts like a list but is not valid JSON; write it as ["a", "b"]`)
	}
	if strings.Contains(text, "\n") {
		return slices.DeleteFunc(strings.Split(text, "\n"), isBlank), nil
	}
	return splitSeparated(text)
}

// Texts returns the items of a JSON or Parquet list, or else the one text that [Record.Text] does.
func (r Record) Texts(name string) ([]string, error) {
	if value, err := r.value(name); err == nil && r.header.json && value[0] == '[' {
		return r.List(name)
	}
	text, err := r.Text(name)
	return []string{text}, err
}
