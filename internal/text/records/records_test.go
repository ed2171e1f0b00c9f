package records

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

const (
	first  = `{"question": "Zoë has 3 😊", "answer": 12345678901234567890}`
	second = `{"id": 7, "question": "a\r\nb", "answer": "2.50"}`
	clean  = first + "\n" + second + "\n"
)

// read returns the id, question and answer of each record in turn.
func read(name, data string) (values []string, err error) {
	list, err := Parse(name, []byte(data), "question")
	if err != nil {
		return nil, err
	}
	for _, r := range list {
		id, err := r.ID()
		if err != nil {
			return nil, err
		}
		values = append(values, id)
		for _, field := range []string{"question", "answer"} {
			text, err := r.Text(field)
			if err != nil {
				return nil, err
			}
			values = append(values, text)
		}
	}
	return values, nil
}

func TestEveryWayOfSavingGivesTheSameRecords(t *testing.T) {
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := []string{"1", "Zoë has 3 😊", "12345678901234567890", "7", "a\r\nb", "2.50"}
	for name, data := range map[string]string{
		"clean":          clean,
		"BOM":            "\uFEFF" + clean,
		"CRLF":           windows,
		"UTF-16LE":       utf16(unicode.LittleEndian),
		"UTF-16BE":       utf16(unicode.BigEndian),
		"no last break":  first + "\n" + second,
		"empty rows":     "\n \r\n" + first + "\n\n\t\n" + second + "\n\n",
		"other key case": strings.NewReplacer(`"question"`, `" Question "`, `"answer"`, `"ANSWER"`, `"id"`, `"ID"`).Replace(clean),
		"indented":       strings.ReplaceAll(clean, `, "`, ",\n  \""),
		"array":          " [\n" + first + ",\n" + second + "\n]\n",
		"wrapped":        `{"tags": ["a"], "by": [{"name": "b"}], "rows": [` + first + "," + second + `], "n": 2}`,
		"null id":        strings.Replace(clean, "{", `{"id": null, "other": [{}], `, 1),
	} {
		if got, err := read("q.jsonl", data); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestRefusalsNameThePlaceAndTheCause(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"q", "", "q has no records"},
		{"q", "[]", "q has no records"},
		{"q", clean + "{\"question\": \"caf\xe9\"}", "q, line 3: this is not UTF-8 text; save it as UTF-8"},
		{"q", "\uFEFF" + clean + "{\"question\": \"caf\xe9\"}", "q, line 3: this is not UTF-8 text"},
		{"q", clean + "\n" + `{"question": "cut`, "q, line 4: expected a JSON object"},
		{"q", clean + "12\n", "q, line 3: expected a JSON object"},
		{"q", "```json\n" + clean + "```\n", "q, line 1: expected a JSON object, one to a line, with no comments, code fences"},
		{"q", "[" + first + "\n", "the JSON is cut short"},
		{"q", clean + "}", "q, line 3: the JSON is cut short, or has something after its end"},
		{"q", clean + `{"answer": 1}`, `q, line 3: the field "question" is missing`},
		{"q", `{"question": ["a"]}`, `q, line 1: the field "question" must be a string or a number`},
		{"q", `{"id": {}}`, `q, line 1: the field "id" must be a string or a number`},
		{"q", `{"answer": 1, "Answer": 2}`, `q, line 1: two fields are named "answer"`},
		{"q", `{"answer": 1, "answer": 2}`, `q, line 1: two fields are named "answer"`},
		{"q", clean + "null", "q, line 3: expected a JSON object"},
		{"q", "{\"rows\": [\n" + first + ",\n" + second + ",\n]}", "looking for beginning of value, on line 4"},
		{"q", "\n{\"rows\":\n[\n{\"input\": 1}]}", `q, line 4: the field "question" is missing; found "input"`},
		{"q", `{"train": [` + first + `], "test": [` + second + `]}`, `q has several arrays of records, "train", "test"`},
		{"q", `{"a": ` + strings.Repeat("[", maxDepth), "q, line 1: the JSON is nested deeper than the limit of 10000 levels"},
		{"q", `{` + strings.Repeat(`"": 0,`, maxColumns) + `"a": 0}`, "more fields than the limit of 16384"},
		{"q.jsonl", "{\x00}\x00", "q.jsonl, line 1: this is not UTF-8 text"},
		{"q.XLS", "", "q.XLS: stepbeam does not read .xls files, or workbooks with a password; save it as CSV, XLSX or JSON Lines"},
		{"q.xlsx", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "workbooks with a password"},
		{"q.ods", "PK\x03\x04", "q.ods: stepbeam does not read this kind of spreadsheet"},
		{"q", "PAR1\x15\x04", "q is cut short: a Parquet file ends in PAR1"},
		{"Q.XLSX", "PK\x03\x04\xff", "Q.XLSX is damaged, or is not an XLSX workbook"},
	} {
		if _, err := read(c.name, c.data); !badinput.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want bad input with %q", c.data, err, c.want)
		}
	}
}

func parseOne(t *testing.T, name, data string) Record {
	t.Helper()
	list, err := Parse(name, []byte(data), "")
	if err != nil || len(list) != 1 {
		t.Fatalf("%q: got %d records, %v", data, len(list), err)
	}
	return list[0]
}

func TestJSONValuesAgreeWithEncodingJSON(t *testing.T) {
	testkit.SeedProperties(t, 300)
	rapid.Check(t, func(rt *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`["\\{}\[\],:u a\n<]*`)).Draw(rt, "text")
		flag := rapid.Bool().Draw(rt, "flag")
		data, err := json.Marshal(map[string]any{"a": map[string]any{text: []string{text}}, "b": text, "c": flag})
		if err != nil {
			rt.Fatal(err)
		}
		r := parseOne(t, "q.json", string(data))
		for name, want := range map[string]string{"b": text, "c": strconv.FormatBool(flag)} {
			if got, err := r.Text(name); got != want || err != nil {
				rt.Errorf("%s of %s: got %q, %v", name, data, got, err)
			}
		}
	})
}

func TestDecodeReadsNestedRecords(t *testing.T) {
	var v struct{ Question struct{ Stem string } }
	if err := parseOne(t, "q", `{"question": {"stem": "Why?"}}`).Decode(&v); err != nil || v.Question.Stem != "Why?" {
		t.Errorf("got %v, %v", v, err)
	}
	for data, want := range map[string]string{
		`{"question": {"stem": 1}}`: `q, line 1: the field "Question.Stem" cannot be a JSON number`,
		"question\nWhy?":            "q, line 2: expected a JSON object, not a row of a table",
	} {
		if err := parseOne(t, "q", data).Decode(&v); !badinput.Is(err) || err.Error() != want {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

func TestLists(t *testing.T) {
	for value, want := range map[string][]string{
		`null`:                 nil,
		`" "`:                  nil,
		`[]`:                   nil,
		`["a|b", 2.50, true]`:  {"a|b", "2.50", "true"},
		`"[\"a\", 2]"`:         {"a", "2"},
		`"['a, b', \"it's\"]"`: {"a, b", "it's"},
		`"甲｜乙"`:                {"甲", "乙"},
		`"['a' 'b']"`:          {"a", "b"},
		`"a; b\r\n\r\nc|d\n"`:  {"a; b", "c|d"},
		`"a; b | c"`:           {"a; b", "c"},
		`"1,000; 2;"`:          {"1,000", "2"},
		`"a||b"`:               {"a", "", "b"},
		`"[0, 1] | [1, 2]"`:    {"[0, 1]", "[1, 2]"},
	} {
		if got, err := parseOne(t, "q", `{"o": `+value+`}`).List("O"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", value, got, err)
		}
	}
	for value, want := range map[string]string{
		`{"A": "a"}`:      "must be a list, not an object",
		`[["a"]]`:         "must be a list of strings or numbers",
		`"[\"a\", \"b\""`: "starts like a list but is not valid JSON",
	} {
		if _, err := parseOne(t, "q", `{"o": `+value+`}`).List("o"); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", value, err)
		}
	}
}

func TestScanStopsWhenAskedAndAtItsLimit(t *testing.T) {
	for r, err := range Scan("q", []byte(clean+"broken"), "question") {
		if err != nil || r.Number != 1 {
			t.Errorf("got record %d, %v", r.Number, err)
		}
		break
	}
	var count int
	var last error
	for r, err := range Scan("q.csv", []byte("question\n"+strings.Repeat("a\n", maxRecords+1)), "question") {
		count, last = max(count, r.Number), err
	}
	if count != maxRecords || !badinput.Is(last) || last.Error() != "q.csv has more records than the limit of 2000000" {
		t.Errorf("got %d records, %v", count, last)
	}
}

func TestSizeLimits(t *testing.T) {
	const limit = 1 << 20
	full := strings.Repeat("x", limit)
	if data, err := ReadAll("input", strings.NewReader(full), limit); err != nil || string(data) != full {
		t.Errorf("at the limit: got %d bytes, %v", len(data), err)
	}
	_, err := ReadAll("input", strings.NewReader(full+"x"), limit)
	if !badinput.Is(err) || err.Error() != "input is larger than the limit of 1 MiB" {
		t.Errorf("past the limit: got %v", err)
	}

	sparse := filepath.Join(t.TempDir(), "huge")
	if err := os.WriteFile(sparse, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(sparse, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadFile(sparse); !badinput.Is(err) || err.Error() != sparse+" is larger than the limit of 512 MiB" {
		t.Errorf("a huge file: got %v", err)
	}
}
