package records

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// fixture returns a file that testdata/parquet/write.py wrote.
func fixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "parquet", name+".parquet"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// readForm shows each record of the table that every form holds.
func readForm(name string, data []byte) (rows []string, _ error) {
	for r, err := range Scan(name, data, "question") {
		if err != nil {
			return nil, err
		}
		var cells []string
		for _, column := range []string{"question", "Struct.N"} {
			text, err := r.Text(column)
			if err != nil {
				return nil, err
			}
			cells = append(cells, text)
		}
		for _, column := range []string{"list", "struct.text", "items.text"} {
			items, err := r.List(column)
			if err != nil {
				return nil, err
			}
			cells = append(cells, strings.Join(items, "+"))
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows, nil
}

var (
	forms       = strings.Fields("none snappy gzip brotli lz4 zstd plain v2 pages")
	formRecords = []string{"a \"b\"\n答|1|x+y|x|x+y", "||||", "c|3|||", "c|4|x+||", "||z||z"}
)

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if !badinput.Is(err) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want bad input with %q", err, want)
	}
}

func TestEveryFormOfParquetReadsAsItsJSONDoes(t *testing.T) {
	files := map[string][]byte{"q.jsonl": []byte(`
{"question": "a \"b\"\n答", "list": ["x", "y"], "struct": {"text": ["x"], "n": 1}, "items": [{"text": "x"}, {"text": "y"}]}
{"question": null, "list": null, "struct": null, "items": null}
{"question": "c", "list": [], "struct": {"text": null, "n": 3}, "items": []}
{"question": "c", "list": ["x", null], "struct": {"text": null, "n": 4}, "items": [{"text": null}]}
{"question": "", "list": ["z"], "struct.text": null, "struct.n": null, "items": [{"text": "z"}]}`)}
	for _, form := range forms {
		files[form] = fixture(t, "form-"+form) // with no extension, the content decides
	}
	for name, data := range files {
		if rows, err := readForm(name, data); err != nil || !slices.Equal(rows, formRecords) {
			t.Errorf("%s: got %q, %v", name, rows, err)
		}
	}
}

func TestParquetTypes(t *testing.T) {
	r := parseOne(t, "q.parquet", string(fixture(t, "types")))
	for column, want := range map[string]string{
		"image": `row 1: the column "image" has columns inside it; name one of "image.bytes", "image.path"`, "image.bytes": "not UTF-8 text",
		"time": "has the type TIME", "matrix": "lists of lists", "other": `the column "other" is missing; found "int8"`,
	} {
		_, err := r.Text(column)
		refused(t, err, want)
	}
	for column, want := range map[string]string{
		"int8": "-7", "uint32": "4294967295", "uint64": "18446744073709551615", "float32": "0.1", "whole": "1234567", "nan": "", "inf": "-Inf",
		"bool": "true", "null": "", "decimal": "-12.50", "date": "1969-03-09", "moment": "2024-03-09 14:30:00",
		"uuid": "00000000-0000-0000-0000-0000000000ff", "category": "red", "image.path": "a.png", "delta": "d",
	} {
		if got, err := r.Text(column); got != want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", column, got, err, want)
		}
	}
	var decoded struct {
		Int8     int
		Category string
	}
	if err := r.Decode(&decoded); err != nil || decoded.Int8 != -7 || decoded.Category != "red" {
		t.Errorf("decoded %+v, %v", decoded, err)
	}
}

func TestDottedNamesInJSON(t *testing.T) {
	const line = `{"question": {"stem": "inner", "choices": [{"text": "x"}, {"text": "y"}]}, "a": {"b": 1}, "a.b": 2}`
	list, err := Parse("q.json", []byte(`{"rows": [`+line+`]}`), "question.stem")
	if err != nil {
		t.Fatal(err)
	}
	r := list[0]
	whole, _ := r.Text("a.b")
	items, _ := r.List("Question.Choices.Text")
	if whole != "2" || !slices.Equal(items, []string{"x", "y"}) || r.Has("question.choices.label") || r.Has("a.b.c") {
		t.Errorf("got %q and %q, or a field that is not there", whole, items)
	}
	_, err = r.Text("question")
	refused(t, err, `name one of "question.stem", "question.choices"`)
	_, err = r.List("question.choices")
	refused(t, err, `name one of "question.choices.text"`)
	_, err = r.Text("question.text")
	refused(t, err, `"question.text" is missing; found "question.stem"`)
}

func TestWhatIsNotAParquetFileIsNamed(t *testing.T) {
	whole := string(fixture(t, "form-snappy"))
	footed := func(footer string) string {
		return "PAR1" + footer + string(binary.LittleEndian.AppendUint32(nil, uint32(len(footer)))) + "PAR1"
	}
	// A version, 200 schema elements that are each named "a" and have one child, no rows and no row groups.
	deepSchema := "\x15\x02\x19\xfc\xc8\x01" + strings.Repeat("\x48\x01a\x15\x02\x00", 200) + "\x16\x00\x19\x0c\x00"
	for data, want := range map[string]string{
		"":                   "q.parquet is not a Parquet file",
		"question\na\n":      `it starts with "question\na\n"`,
		"\n<!DOCTYPE html>":  "is a web page",
		"PARE":               "encrypted",
		whole[:len(whole)/2]: "is cut short",
		"version https://git-lfs.github.com/spec/v1\noid sha256:0\n": "is a Git LFS pointer",
		"PAR1\xff\xff\xff\x7fPAR1":                                   "claims to be larger than the file",
		footed(deepSchema):                                           "deeper than the limit of 100 levels",
	} {
		_, err := Parse("q.parquet", []byte(data), "")
		refused(t, err, want)
	}
}

// Without checksums a changed byte may give other text, but never another number of records.
func TestDamagedParquetIsRefusedOrKeepsItsRows(t *testing.T) {
	for _, form := range []string{"none", "v2"} {
		whole := fixture(t, "form-"+form)
		for i := 0; i < len(whole); i += 3 {
			data := slices.Clone(whole)
			data[i] ^= 1 << (i % 8)
			if rows, err := readForm("q.parquet", data); err == nil && len(rows) != len(formRecords) || err != nil && !badinput.Is(err) {
				t.Errorf("%s, byte %d: got %d rows, %v", form, i, len(rows), err)
			}
		}
	}
}

func TestParquetBombs(t *testing.T) {
	list, err := Parse("q.parquet", fixture(t, "bomb-pages"), "")
	if err != nil {
		t.Fatal(err)
	}
	if id, err := list[31].ID(); id != "31" || err != nil {
		t.Errorf("a column that is not read must not count: got %q, %v", id, err)
	}
	_, err = list[0].Text("question")
	refused(t, err, "q.parquet, once unpacked, is larger than the limit of 512 MiB")

	r := parseOne(t, "q.parquet", string(fixture(t, "types")))
	if _, err := r.Text("image.path"); err != nil || slices.ContainsFunc(r.header.parquet.columns, func(c parquetColumn) bool {
		return (c.fields != nil || c.err != nil) != (c.name == "image.path")
	}) {
		t.Errorf("only image.path should be unpacked: %v", err)
	}

	if list, err = Parse("q.parquet", fixture(t, "bomb-dictionary"), ""); err != nil {
		t.Fatal(err)
	}
	_, err = list[0].Text("question")
	refused(t, err, "once unpacked, is larger than the limit")
}

// DELTA_BYTE_ARRAY stores a text as a prefix of the one before it, and the rest.
func TestParquetTextsThatShareTheirStarts(t *testing.T) {
	type question struct {
		Text string `parquet:"question,delta"`
	}
	written := []question{{"What is 2 + 4?"}, {"What is 2 + 40?"}, {""}, {"答"}, {"答案"}}
	var file bytes.Buffer
	if err := parquet.Write(&file, written); err != nil {
		t.Fatal(err)
	}
	list, err := Parse("q.parquet", file.Bytes(), "question")
	if err != nil || len(list) != len(written) {
		t.Fatalf("got %d records, %v", len(list), err)
	}
	if used := list[0].header.parquet.Metadata().RowGroups[0].Columns[0].MetaData.Encoding; !slices.Contains(used, format.DeltaByteArray) {
		t.Fatalf("the file has the encodings %v", used)
	}
	for i, r := range list {
		if got, err := r.Text("question"); got != written[i].Text || err != nil {
			t.Errorf("got %q, %v, want %q", got, err, written[i].Text)
		}
	}
}
