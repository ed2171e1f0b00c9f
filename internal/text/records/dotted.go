package records

import (
	"strings"

	"github.com/tidwall/gjson"
)

// fieldAt returns the JSON that a folded name such as choices.text gives in an object.
// A field that has the whole name, dots and all, comes first.
func fieldAt(object gjson.Result, name string) (value string, ok bool) {
	for key, field := range object.ForEach {
		folded := fold(key.Str)
		if folded == name {
			return field.Raw, true
		}
		if rest, inside := strings.CutPrefix(name, folded+"."); inside && !ok {
			value, ok = within(field, rest)
		}
	}
	return value, ok
}

// within follows the rest of a name into a value. In a list of objects it gives the list of their fields.
func within(value gjson.Result, rest string) (_ string, ok bool) {
	switch {
	case value.IsObject():
		return fieldAt(value, rest)
	case !value.IsArray():
		return "null", value.Type == gjson.Null
	}
	var fields []string
	for _, item := range value.ForEach {
		field := "null"
		if item.IsObject() {
			if found, has := fieldAt(item, rest); has {
				field, ok = found, true
			}
		}
		fields = append(fields, field)
	}
	return "[" + strings.Join(fields, ",") + "]", ok || fields == nil
}

// namesInside returns the dotted names of the fields of an object, or of a list's first object.
func namesInside(name string, value gjson.Result) (names []string) {
	if value.IsArray() {
		value = value.Get("0")
	}
	if value.IsObject() {
		for key := range value.ForEach {
			names = append(names, name+"."+key.Str)
		}
	}
	return names
}

// nameOne ends an error about a value that has fields of its own.
func nameOne(inner []string) string {
	if len(inner) == 0 {
		return ""
	}
	return "; name one of " + quoteSome(inner)
}
