package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// ErrMissing is wrapped by the error for a column or field that is not there.
var ErrMissing = errors.New("is missing")

// A Record is one JSON object, or one row of a table. The names of its fields
// ignore letter case and surrounding spaces, and may reach into nested ones, as choices.text does.
type Record struct {
	Number int // from 1
	Line   int // where it starts, or its row in a sheet or a Parquet file

	header *header
	values []string // a table's fields, which may stop short of the header; or an object's values, as JSON
	object string   // the whole object; "" in a table
}

// A source is a file, or one sheet of a workbook.
type source struct {
	name      string
	json      bool // whether its values are JSON
	isSheet   bool
	separator byte
	parquet   *parquetFile // holds the values, in place of the records
}

func (s source) errorf(line int, format string, args ...any) error {
	unit := "line"
	if s.isSheet || s.parquet != nil {
		unit = "row"
	}
	return badinput.Errorf("%s, %s %d: %w", s.name, unit, line, fmt.Errorf(format, args...))
}

// noun is what the format's users call a named value.
func (s source) noun() string {
	if s.json && s.parquet == nil {
		return "field"
	}
	return "column"
}

func (s source) missing(line int, name string, names []string) error {
	return s.errorf(line, "the %s %q %w; found %s", s.noun(), name, ErrMissing, quoteSome(names))
}

// A header names the values of all the records that share it.
type header struct {
	source
	names []string // as they are written
	index map[string]int
}

func (s source) header(line int, names []string) (*header, error) {
	h := &header{source: s, names: names, index: make(map[string]int, len(names))}
	for i, name := range names {
		name = fold(name)
		if _, twice := h.index[name]; twice {
			return nil, s.errorf(line, "two %ss are named %.40q", s.noun(), name)
		}
		if name != "" {
			h.index[name] = i
		}
	}
	return h, nil
}

// fold also drops invisible characters, such as the byte-order mark of a file that was joined to another.
func fold(name string) string {
	return strings.ToLower(strings.TrimFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
	}))
}

// quoteSome lists the first of the names that are not blank.
func quoteSome(names []string) string {
	const most = 20
	var quoted []string
	for _, name := range names {
		if isBlank(name) {
			continue
		}
		if len(quoted) == most {
			return strings.Join(quoted, ", ") + " and more"
		}
		quoted = append(quoted, fmt.Sprintf("%.40q", strings.TrimSpace(name)))
	}
	if quoted == nil {
		return "none"
	}
	return strings.Join(quoted, ", ")
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// Errorf returns a bad-input error that names the record's file and line.
func (r Record) Errorf(format string, args ...any) error {
	return r.header.errorf(r.Line, format, args...)
}

// Separator returns the character between the fields of a CSV or TSV file, and otherwise 0.
func (r Record) Separator() byte { return r.header.separator }

// Names returns the record's columns or fields as they are written. The caller must not change them.
func (r Record) Names() []string { return r.header.names }

// Has reports whether the record has a field, even an empty one.
func (r Record) Has(name string) bool {
	name = fold(name)
	_, ok := r.header.index[name]
	switch {
	case ok:
	case r.header.parquet != nil:
		_, ok = r.header.parquet.structs[name]
	case strings.Contains(name, "."):
		_, ok = fieldAt(gjson.Parse(r.object), name)
	}
	return ok
}

func (r Record) value(name string) (string, error) {
	switch i, ok := r.header.index[fold(name)]; {
	case !ok:
		return r.nested(name)
	case r.header.parquet != nil:
		return r.header.parquet.value(i, r.Line)
	case i >= len(r.values):
		return "", nil
	case r.header.isSheet && formulaErrors[r.values[i]]:
		return "", r.Errorf("the column %q holds the error %s", name, r.values[i])
	default:
		return r.values[i], nil
	}
}

// nested returns the value of a name that is not in the header.
func (r Record) nested(name string) (string, error) {
	if p := r.header.parquet; p != nil && p.structs[fold(name)] != nil {
		return "", r.Errorf("the column %q has columns inside it%s", name, nameOne(p.structs[fold(name)]))
	}
	object := gjson.Parse(r.object)
	if value, ok := fieldAt(object, fold(name)); ok {
		return value, nil
	}
	names := r.header.names
	if dot := strings.LastIndex(name, "."); dot > 0 {
		outer, _ := fieldAt(object, fold(name[:dot]))
		names = append(namesInside(name[:dot], gjson.Parse(outer)), names...)
	}
	return "", r.header.missing(r.Line, name, names)
}

// Text returns a field of a table, or one that holds a string. A JSON number or boolean is
// returned as it is written, and a null is "".
func (r Record) Text(name string) (string, error) {
	value, err := r.value(name)
	if err != nil || !r.header.json {
		return value, err
	}
	text, ok := scalar(gjson.Parse(value))
	switch {
	case ok:
		return text, nil
	case r.header.parquet != nil:
		return "", r.Errorf("the column %q must be a string or a number, not a list", name)
	}
	inner := namesInside(name, gjson.Parse(value))
	if len(inner) > 0 && inner[0] != name+".0" { // pandas numbers a column's values
		return "", r.Errorf("the field %q must be a string or a number%s", name, nameOne(inner))
	}
	return "", r.Errorf(`the field %q must be a string or a number; if it holds a whole column, save a record for each row (in pandas, orient="records")`, name)
}

// IsNumber reports whether a field holds a JSON number.
func (r Record) IsNumber(name string) bool {
	value, _ := r.value(name) // a missing field holds none
	return r.header.json && gjson.Parse(value).Type == gjson.Number
}

func scalar(value gjson.Result) (text string, ok bool) {
	if value.Type == gjson.String || value.Type == gjson.Null {
		return value.Str, true
	}
	return value.Raw, value.Type != gjson.JSON
}

// ID returns the field "id" or, where that is missing or empty, the record's number.
func (r Record) ID() (string, error) {
	if r.Has("id") {
		if id, err := r.Text("id"); !isBlank(id) || err != nil {
			return strings.TrimSpace(id), err
		}
	}
	return strconv.Itoa(r.Number), nil
}

// Decode stores a JSON or Parquet record in the struct that v points to, as [json.Unmarshal] does.
func (r Record) Decode(v any) error {
	if !r.header.json {
		return r.Errorf("expected a JSON object, not a row of a table")
	}
	object, err := r.objectFor(reflect.TypeOf(v).Elem())
	if err != nil {
		return err
	}
	err = json.Unmarshal([]byte(object), v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return r.Errorf("the field %q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	if err != nil {
		return r.Errorf("%w", err)
	}
	return nil
}

// objectFor returns the record as JSON. Of a Parquet file it takes only the columns that a struct has fields for.
func (r Record) objectFor(shape reflect.Type) (string, error) {
	if r.header.parquet == nil {
		return r.object, nil
	}
	var members []string
	for field := range shape.Fields() {
		if r.Has(field.Name) {
			value, err := r.value(field.Name)
			if err != nil {
				return "", err
			}
			members = append(members, strconv.Quote(field.Name)+":"+value)
		}
	}
	return "{" + strings.Join(members, ",") + "}", nil
}
