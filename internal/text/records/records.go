// Package records reads files of records, such as questions or outputs to grade,
// from JSON Lines, JSON, CSV, TSV, XLSX and Parquet.
package records

import (
	"bytes"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

const (
	// MaxBytes is the size of the largest file of records, and of the largest workbook, or columns read from Parquet, once unpacked.
	MaxBytes = 512 << 20

	maxRecords = 2_000_000
	maxColumns = 16_384 // as in Excel
	maxDepth   = 10_000 // encoding/json enforces it
)

// Scan yields a file's records in order. An error is the last thing that it yields,
// and may follow records. A file without records is an error.
//
// column is one that the header must have: it tells the header from a title above it,
// and picks the separator, the sheet, or the array inside a JSON object. If it is "",
// the first record is the header. name is for errors, and its extension hints at the format.
func Scan(name string, data []byte, column string) iter.Seq2[Record, error] {
	return scan(name, data, column, readDelimited)
}

// A textReader reads a table that is saved as text.
type textReader func(name, text, column string, emit func(Record) bool) error

func scan(name string, data []byte, column string, readText textReader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		count, wanted := 0, true
		err := readFormat(name, data, fold(column), readText, func(r Record) bool {
			count++
			r.Number = count
			wanted = count > maxRecords || yield(r, nil)
			return wanted && count <= maxRecords
		})
		switch {
		case !wanted:
		case count > maxRecords:
			yield(Record{}, tooManyRecords(name))
		case err != nil:
			yield(Record{}, err)
		case count == 0:
			yield(Record{}, badinput.Errorf("%s has no records", name))
		}
	}
}

func tooManyRecords(name string) error {
	return badinput.Errorf("%s has more records than the limit of %d", name, maxRecords)
}

// Parse collects what [Scan] yields.
func Parse(name string, data []byte, column string) ([]Record, error) {
	var list []Record
	for r, err := range Scan(name, data, column) {
		if err != nil {
			return nil, err
		}
		list = append(list, r)
	}
	return list, nil
}

// unreadFormats are those that people often keep questions in.
var unreadFormats = []struct {
	signature  string
	extensions []string
	name       string
}{
	{"\xD0\xCF\x11\xE0", []string{".xls"}, ".xls files, or workbooks with a password"},
	{"ARROW1\x00", []string{".arrow", ".feather"}, "Arrow files"},
	{"\x1F\x8B", []string{".gz", ".zip", ".zst"}, "compressed files"},
	{"", []string{".ods", ".numbers", ".xlsb"}, "this kind of spreadsheet"},
}

// readFormat passes each record to emit, until that returns false.
func readFormat(name string, data []byte, column string, readText textReader, emit func(Record) bool) error {
	extension := strings.ToLower(filepath.Ext(name))
	if bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
		return badinput.Errorf("%s is a Git LFS pointer, not the file that it points to; run `git lfs pull`, or download the file itself", name)
	}
	if isParquet(extension, data) {
		return readParquet(name, data, emit)
	}
	for _, format := range unreadFormats {
		if slices.Contains(format.extensions, extension) || format.signature != "" && bytes.HasPrefix(data, []byte(format.signature)) {
			return badinput.Errorf("%s: stepbeam does not read %s; save it as CSV, XLSX or JSON Lines", name, format.name)
		}
	}
	if extension == ".xlsx" || bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return readWorkbook(name, data, column, emit)
	}

	text, err := Decode(name, data)
	if err != nil {
		return err
	}
	if bytes.IndexByte(text[:min(len(text), 2)], 0) >= 0 { // UTF-16 without its mark passes for UTF-8
		return badinput.Errorf("%s, line 1: this is not UTF-8 text; save it as UTF-8", name)
	}
	if isJSON(extension, text) {
		return readJSON(name, text, column, emit)
	}
	return readText(name, string(text), column, emit)
}

func isJSON(extension string, text []byte) bool {
	switch extension {
	case ".json", ".jsonl", ".ndjson":
		return true
	case ".csv", ".tsv":
		return false
	}
	text = bytes.TrimSpace(text)
	return len(text) > 0 && strings.IndexByte("{[`", text[0]) >= 0 // "`" opens a code fence
}
