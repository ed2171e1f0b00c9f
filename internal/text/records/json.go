package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

const jsonSpace = " \t\r\n"

// readJSON reads objects one after another, or in an array, which may be inside an object.
// encoding/json checks the syntax; gjson then finds the values without copying them.
func readJSON(name string, data []byte, column string, emit func(Record) bool) error {
	text := string(data)
	j := jsonReader{source: source{name: name, json: true}, line: 1}
	if strings.HasPrefix(strings.TrimLeft(text, jsonSpace), "{") && json.Valid(data) {
		array, err := wrappedArray(name, text, column)
		if err != nil {
			return err
		}
		if array.Exists() {
			j.line += strings.Count(text[:array.Index], "\n")
			text = array.Raw
		}
	}
	j.text, j.decoder = text, json.NewDecoder(strings.NewReader(text))
	return j.read(emit)
}

// wrappedArray returns the array of records in an object that is not itself a record.
func wrappedArray(name, text, column string) (gjson.Result, error) {
	object := gjson.Parse(text)
	if column == "" || hasField(object, column) {
		return gjson.Result{}, nil
	}
	var found gjson.Result
	var names []string // of the arrays whose records have the column
	for key, value := range object.ForEach {
		first := value.Get("0")
		switch {
		case !value.IsArray() || !first.IsObject():
		case hasField(first, column):
			found, names = value, append(names, key.Str)
		case !found.Exists():
			found = value // the caller will say what its records lack
		}
	}
	if len(names) > 1 {
		return found, badinput.Errorf("%s has several arrays of records, %s; save the one to read in a file of its own", name, quoteSome(names))
	}
	return found, nil
}

func hasField(object gjson.Result, name string) bool {
	_, ok := fieldAt(object, name)
	return ok
}

type jsonReader struct {
	source
	text        string
	decoder     *json.Decoder
	start, line int      // of the value being read
	last        *header  // most records have the fields of the one before
	names       []string // scratch
}

func (j *jsonReader) read(emit func(Record) bool) error {
	end := ""
	if strings.HasPrefix(strings.TrimLeft(j.text, jsonSpace), "[") {
		_, _ = j.decoder.Token() // the bracket just seen
		end = "]"
	}
	for j.decoder.More() {
		r, err := j.next()
		if err != nil || !emit(r) {
			return err
		}
	}
	if strings.TrimSpace(j.text[j.decoder.InputOffset():]) != end {
		j.advance()
		return j.errorf(j.line, "the JSON is cut short, or has something after its end")
	}
	return nil
}

// advance moves to the start of whatever comes next.
func (j *jsonReader) advance() {
	start := len(j.text) - len(strings.TrimLeft(j.text[j.decoder.InputOffset():], ","+jsonSpace))
	j.start, j.line = start, j.line+strings.Count(j.text[j.start:start], "\n")
}

func (j *jsonReader) next() (r Record, err error) {
	j.advance()
	err = j.decoder.Decode(&struct{}{})
	if err != nil || j.text[j.start] != '{' {
		return r, j.explain(err)
	}
	r = Record{Line: j.line, object: j.text[j.start:j.decoder.InputOffset()], values: make([]string, 0, len(j.names))}
	j.names = j.names[:0]
	for key, value := range gjson.Parse(r.object).ForEach {
		if len(j.names) == maxColumns {
			return r, j.errorf(j.line, "the object has more fields than the limit of %d", maxColumns)
		}
		j.names, r.values = append(j.names, key.Str), append(r.values, value.Raw)
	}
	if j.last == nil || !slices.Equal(j.last.names, j.names) {
		j.last, err = j.header(j.line, slices.Clone(j.names))
	}
	r.header = j.last
	return r, err
}

// explain says why the next value is not an object.
func (j *jsonReader) explain(err error) error {
	_, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err == nil || wrongType:
		err = errors.New("found another kind of value")
	case strings.Contains(err.Error(), "exceeded max depth"):
		return j.errorf(j.line, "the JSON is nested deeper than the limit of %d levels", maxDepth)
	default:
		// A decoder's offsets leave out the tokens that it has returned, so the value is checked afresh.
		rest := []byte(j.text[j.start:])
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(rest, &struct{}{})); ok && syntax.Error() == err.Error() {
			if below := bytes.Count(rest[:max(syntax.Offset-1, 0)], []byte("\n")); below > 0 {
				err = fmt.Errorf("%w, on line %d", err, j.line+below)
			}
		}
	}
	return j.errorf(j.line, "expected a JSON object, one to a line, with no comments, code fences or trailing commas: %w", err)
}
