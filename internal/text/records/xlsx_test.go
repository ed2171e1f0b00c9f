package records

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

type workbook struct {
	*testing.T
	*excelize.File
}

// newWorkbook has one question in Sheet1, whose answer is B2.
func newWorkbook(t *testing.T) workbook {
	return workbook{t, excelize.NewFile()}.row("Sheet1", "A1", "question", "answer").row("Sheet1", "A2", "Why?", 7)
}

func (w workbook) row(sheet, from string, cells ...any) workbook {
	_, err := w.NewSheet(sheet)
	testkit.NoError(w.T, err)
	testkit.NoError(w.T, w.SetSheetRow(sheet, from, &cells))
	return w
}

// answer takes a format's number or its code.
func (w workbook) answer(value, format any) workbook {
	var style excelize.Style
	if code, ok := format.(string); ok {
		style.CustomNumFmt = &code
	} else {
		style.NumFmt, style.Font = format.(int), &excelize.Font{Bold: true}
	}
	id, err := w.NewStyle(&style)
	testkit.NoError(w.T, err)
	testkit.NoError(w.T, w.SetCellValue("Sheet1", "B2", value))
	testkit.NoError(w.T, w.SetCellStyle("Sheet1", "B2", "B2", id))
	return w
}

// saved makes replacements in the workbook's XML, for what excelize does not write.
func (w workbook) saved(oldAndNew ...string) string {
	buffer, err := w.WriteToBuffer()
	testkit.NoError(w.T, err)
	archive, err := zip.NewReader(bytes.NewReader(buffer.Bytes()), int64(buffer.Len()))
	testkit.NoError(w.T, err)
	var out strings.Builder
	writer := zip.NewWriter(&out)
	for _, part := range archive.File {
		from, err := part.Open()
		testkit.NoError(w.T, err)
		content, err := io.ReadAll(from)
		testkit.NoError(w.T, err)
		to, err := writer.CreateHeader(&zip.FileHeader{Name: part.Name})
		testkit.NoError(w.T, err)
		_, err = strings.NewReplacer(oldAndNew...).WriteString(to, string(content))
		testkit.NoError(w.T, err)
	}
	testkit.NoError(w.T, writer.Close())
	return out.String()
}

const seven = `<c r="B2"><v>7</v></c>`

func TestFormatsDoNotChangeValues(t *testing.T) {
	day := time.Date(2024, 3, 9, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		value, format any
		want          string
	}{
		{0.125, 2, "0.125"},
		{1234567.891234, 0, "1234567.891234"},
		{123456789012345, 11, "123456789012345"},
		{0.30000000000000004, 0, "0.3"},
		{-1234.5, 37, "-1234.5"},
		{2500000, `#,##0,," days";[Red]\d0`, "2500000"},
		{0.75, 12, "0.75"},
		{0.15, 9, "15%"},
		{-0.12345, "0.0%", "-12.345%"},
		{0, 10, "0%"},
		{15, `0"%"`, "15"},
		{day, 14, "2024-03-09"},
		{day, "[$-407]dd/mm/yy", "2024-03-09"},
		{day.Add(90 * time.Minute), 17, "2024-03-09 01:30:00"},
		{0.625, 18, "3:00 PM"},
		{true, 0, "TRUE"},
		{"15.50%", 9, "15.50%"},
		{"007", `"no. "@`, "007"},
		{"a\r\nb", 49, "a\nb"},
	} {
		if got, _ := column(t, "q.xlsx", newWorkbook(t).answer(c.value, c.format).saved(), "answer"); got[0] != c.want {
			t.Errorf("%v shown as %v: got %q, want %q", c.value, c.format, got[0], c.want)
		}
	}
}

func TestPercentagesKeepTheirDigits(t *testing.T) {
	testkit.SeedProperties(t, 40)
	rapid.Check(t, func(rt *rapid.T) {
		typed := rapid.StringMatching(`-?[1-9]\d{0,4}(\.\d{0,8}[1-9])?`).Draw(rt, "typed")
		stored, err := strconv.ParseFloat(typed+"e-2", 64)
		testkit.NoError(t, err)
		if got, _ := column(t, "q.xlsx", newWorkbook(t).answer(stored, 9).saved(), "answer"); got[0] != typed+"%" {
			rt.Errorf("got %q", got[0])
		}
	})
}

func TestEveryWayOfLayingOutAWorkbookGivesTheSameRecords(t *testing.T) {
	hidden := newWorkbook(t).row("Old", "A1", "question").row("Old", "A2", "How?")
	testkit.NoError(t, hidden.SetSheetVisible("Old", false))
	for name, data := range map[string]string{
		"clean.xlsx":   newWorkbook(t).saved(),
		"no extension": newWorkbook(t).saved(),
		"hidden.xlsx":  hidden.saved(),
		"formula.xlsx": newWorkbook(t).saved(seven, `<c r="B2"><f>3+4</f><v>7</v></c><c r="C2" t="str"><f>""</f><v></v></c>`),
		"second sheet, with a title.xlsx": workbook{t, excelize.NewFile()}.row("Sheet1", "A1", "Read me").
			row("Quiz", "B2", "Week 2").row("Quiz", "B4", " Question ", nil, "ANSWER").row("Quiz", "B7", "Why?", nil, 7).saved(),
	} {
		if got, err := read(name, data); err != nil || !slices.Equal(got, []string{"1", "Why?", "7"}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestWorkbooksThatWouldLoseSomethingAreRefused(t *testing.T) {
	var bomb strings.Builder
	writer := zip.NewWriter(&bomb)
	_, err := writer.CreateRaw(&zip.FileHeader{Name: "xl/sharedStrings.xml", Method: zip.Deflate, UncompressedSize64: MaxBytes + 1})
	testkit.NoError(t, err)
	testkit.NoError(t, writer.Close())
	const place = `q.xlsx, sheet "Sheet1"`
	for _, c := range []struct{ data, want string }{
		{newWorkbook(t).row("More", "A3", "Question").saved(), `q.xlsx has several sheets of records, "Sheet1", "More"`},
		{newWorkbook(t).saved("question", "prompt"), place + `, row 1: the column "question" is missing; found "prompt", "answer"`},
		{newWorkbook(t).row("Sheet1", "A5", "How?", 1, "note").saved(), place + ", row 5: the row has more cells than the header"},
		{newWorkbook(t).saved(seven, `<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>`), place + `, row 2: the column "answer" holds the error #DIV/0!`},
		{newWorkbook(t).saved(seven, `<c r="B2"><f>3+4</f><v/></c>`), place + ": the formula in cell B2 has not been calculated"},
		{newWorkbook(t).saved(seven, `<c r="B2"><f>3+4</f><v>0</v></c>`, "<calcPr", `<calcPr fullCalcOnLoad="1"`), "B2 has not been calculated"},
		{newWorkbook(t).row("Sheet1", "A3", "How?").saved(seven, seven+"\x01"), place + ": the workbook is damaged"},
		{strings.Replace(newWorkbook(t).saved(), "<v>7</v>", "<v>8</v>", 1), "q.xlsx is damaged, or is not an XLSX workbook: zip: checksum error"},
		{bomb.String(), "q.xlsx, once unpacked, is larger than the limit of 512 MiB"},
		{"question,answer\n", "q.xlsx is damaged, or is not an XLSX workbook"},
	} {
		if _, err := read("q.xlsx", c.data); !badinput.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want bad input with %q", err, c.want)
		}
	}
}
