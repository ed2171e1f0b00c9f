package records

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/xuri/excelize/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// fieldBytes is the memory that an empty field takes.
const fieldBytes = 16

// formulaErrors are what a cell holds when its formula has failed.
var formulaErrors = map[string]bool{
	"#DIV/0!": true, "#N/A": true, "#NAME?": true, "#NULL!": true, "#NUM!": true,
	"#REF!": true, "#VALUE!": true, "#SPILL!": true, "#CALC!": true,
}

// readWorkbook reads the one visible sheet that has the column.
func readWorkbook(name string, data []byte, column string, emit func(Record) bool) error {
	book, err := openWorkbook(name, data)
	if err != nil {
		return err
	}
	defer book.Close()

	var header heading
	var sheets []string // that have the column
	var others []heading
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		with, without := sheetTable(name, book, sheet).headings(column)
		if len(with) > 0 {
			header, sheets = with[0], append(sheets, sheet)
		} else {
			others = append(others, without...)
		}
	}
	if len(sheets) == 0 {
		return missingColumn(column, others)
	}
	if len(sheets) > 1 {
		return badinput.Errorf("%s has several sheets of records, %s; hide all but the one to read", name, quoteSome(sheets))
	}

	// The check takes half as long as the reading, so the two run side by side.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	check, checked := newSheetCheck(header.source, book, sheets[0]), make(chan error, 1)
	go func() { checked <- check.run(ctx) }()
	header.records = header.withMerges(mergesIn(check.xml), column)
	wanted := true
	err = header.read(func(r Record) bool {
		wanted = emit(r)
		return wanted
	})
	if err != nil || !wanted {
		cancel()
	}
	return cmp.Or(err, <-checked)
}

func openWorkbook(name string, data []byte) (*excelize.File, error) {
	unreadable := func(cause error) error {
		return badinput.Errorf("%s is damaged, or is not an XLSX workbook: %w", name, cause)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, unreadable(err)
	}
	var unpacked uint64 // archive/zip refuses a part that is larger than it claims
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, MaxBytes+1); unpacked > MaxBytes {
			return nil, tooLarge(name+", once unpacked,", MaxBytes)
		}
	}
	for _, part := range archive.File {
		if err := verify(part); err != nil {
			return nil, unreadable(err)
		}
	}
	// With equal limits, excelize writes no temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return nil, unreadable(err)
	}
	if len(book.GetSheetList()) == 0 {
		return nil, unreadable(errors.New("it has no sheets"))
	}
	showWholeValues(book)
	return book, nil
}

// verify checks a part's checksum, which excelize does not.
func verify(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = io.Copy(io.Discard, content)
	return err
}

func sheetTable(name string, book *excelize.File, sheet string) table {
	from := source{name: name + ", sheet " + quoteSome([]string{sheet}), isSheet: true}
	return table{from, func(yield func(rawRecord) bool) {
		cursor, err := book.Rows(sheet)
		line, size := 0, 0
		for err == nil && cursor.Next() {
			line++
			var fields []string
			fields, err = cursor.Columns()
			for i, field := range fields {
				fields[i] = WithUnixBreaks(wholeValue(field))
				size += len(field) + fieldBytes
			}
			if size > MaxBytes { // cells can share one long text, or be far apart
				yield(rawRecord{line: line, err: tooLarge(name+", once unpacked,", MaxBytes)})
				return
			}
			if fields = withoutBlankEnd(fields); err == nil && len(fields) > 0 && !yield(rawRecord{line: line, fields: fields}) {
				return
			}
		}
		if err == nil {
			err = cursor.Close()
		}
		if err != nil {
			yield(rawRecord{line: line + 1, err: from.errorf(line+1, "the workbook is damaged: %w", err)})
		}
	}}
}
