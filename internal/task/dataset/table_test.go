package dataset

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

func readBytes(name string, data []byte, columns Columns) ([]Question, []string, error) {
	f := file{name: name, data: data, columns: columns}
	questions, err := readTable(&f)
	return questions, f.notes, err
}

func TestTablesReadAlikeInEveryFormat(t *testing.T) {
	want := []Question{
		{ID: "a", Text: "Which,\nthen?", Options: []string{"red", "2"}, Gold: "B", Number: 1},
		{Text: "Is it?", Gold: "true", Number: 2},
		{Text: "Why?", Number: 3},
	}
	for _, c := range []struct {
		name, data string
		columns    Columns
	}{
		{"q.csv", "id,question,options,answer\na,\"Which,\r\nthen?\",A) red | B) 2, B \n, Is it?,,true\n,Why?\n", Columns{}},
		{"q.tsv", "Key\tMy prompt\tGold\tPick\na\t\"Which,\nthen?\"\tB\tred;2\n\tIs it?\ttrue\n\tWhy?\n", Columns{Question: "My Prompt", Answer: "gold", ID: "key", Options: "pick"}},
		{"q.jsonl", `{"id": "a", "question": "Which,\r\nthen?", "options": ["red", 2], "answer": "B"}
			{"question": "Is it?", "answer": true, "options": null} {"question": "Why?"}`, Columns{}},
	} {
		got, notes, err := readBytes(c.name, []byte(c.data), c.columns)
		for i := range got {
			got[i].Line, got[i].MayHaveDecimalComma = 0, false
		}
		if err != nil || notes != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %q, %v", c.name, got, notes, err)
		}
	}
}

func TestOptionsLoseOnlyLabelsInSequence(t *testing.T) {
	for options, want := range map[string]string{
		"A)x|B) y":       "x|y",
		"(a) x|(b) y":    "x|y",
		"A. x|B. y|C. z": "x|y|z",
		"A) x|C) y":      "A) x|C) y",
		"A. Lincoln|Lee": "A. Lincoln|Lee",
		"a.m.|b.c.":      "a.m.|b.c.",
		"(a)|(b)":        "(a)|(b)",
	} {
		if got := strings.Join(withoutLabels(strings.Split(options, "|")), "|"); got != want {
			t.Errorf("%s: got %s", options, got)
		}
	}
}

func TestTableNotes(t *testing.T) {
	for _, c := range []struct {
		data    string
		columns Columns
		want    []string
	}{
		{"question,Correct Answer\na,1", Columns{}, []string{`there is no column "answer", and "correct answer" was not read; to read it as the answer, give --answer-column "correct answer"`}},
		{"question,answer,choices\na,1,b|c", Columns{}, []string{`there is no column "options", and "choices" was not read; to read it as the options, give --options-column "choices"`}},
		{"question,answer,label\na,1,2", Columns{}, nil},
		{"question,label\na,1", Columns{ID: "Label"}, nil},
	} {
		if _, notes, err := readBytes("q.csv", []byte(c.data), c.columns); err != nil || !slices.Equal(notes, c.want) {
			t.Errorf("%q: got %q, %v", c.data, notes, err)
		}
	}
}

func TestTableRefusals(t *testing.T) {
	const withOptions = "question,options\na,"
	for _, c := range []struct {
		data    string
		columns Columns
		want    string
	}{
		{"prompt,answer\na,1", Columns{}, `q, line 1: the column "question" is missing; found "prompt", "answer"; name the one that holds the questions with --question-column`},
		{`{"prompt": "a"}`, Columns{}, `found "prompt"; name the one that holds the questions with --question-column`},
		{"question,answer\na,1", Columns{Answer: "gold"}, `the column "gold" is missing; found "question", "answer"; name one of them with --answer-column`},
		{"question\na", Columns{ID: "id"}, "--id-column"},
		{`{"question": "a"}`, Columns{Options: "choices"}, "--options-column"},
		{withOptions + `"x, y"`, Columns{}, `q, line 2: there is only one option, "x, y"`},
		{withOptions + "x||z", Columns{}, "q, line 2: option 2 is empty"},
		{withOptions + strings.Repeat("x|", 27), Columns{}, "q, line 2: there are 27 options, and the limit is 26"},
	} {
		if _, _, err := readBytes("q", []byte(c.data), c.columns); !badinput.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want bad input with %q", c.data, err, c.want)
		}
	}
}

func BenchmarkMillionQuestions(b *testing.B) {
	const (
		count    = 1_000_000
		question = "A school orders %d boxes of 24 pencils, and gives 5 to each of its 38 pupils. How many are left?"
	)
	text := func(head, row, tail string) func(*testing.B) []byte {
		return func(*testing.B) []byte {
			data := []byte(head)
			for i := range count {
				data = fmt.Appendf(data, row, i, i, i)
			}
			return append(bytes.TrimSuffix(data, []byte(",\n")), tail...)
		}
	}
	const object = `{"id": "q%d", "question": "` + question + `", "answer": %d}`
	workbook := func(b *testing.B) []byte {
		check := func(err error) {
			if err != nil {
				b.Fatal(err)
			}
		}
		book := excelize.NewFile()
		defer book.Close()
		sheet, err := book.NewStreamWriter("Sheet1")
		check(err)
		check(sheet.SetRow("A1", []any{"id", "question", "answer"}))
		for i := range count {
			check(sheet.SetRow(fmt.Sprint("A", i+2), []any{fmt.Sprint("q", i), fmt.Sprintf(question, i), i}))
		}
		check(sheet.Flush())
		saved, err := book.WriteToBuffer()
		check(err)
		return saved.Bytes()
	}
	for _, c := range []struct {
		name string
		data func(*testing.B) []byte
	}{
		{"q.csv", text("id,question,answer\n", `q%d,"`+question+"\",%d\n", "")},
		{"q.tsv", text("id\tquestion\tanswer\n", "q%d\t"+question+"\t%d\n", "")},
		{"q.jsonl", text("", object+"\n", "")},
		{"q.json", text(`{"rows": [`, object+",\n", "]}")},
		{"q.xlsx", workbook},
	} {
		b.Run(c.name, func(b *testing.B) {
			data := c.data(b)
			for b.Loop() {
				if questions, _, err := readBytes(c.name, data, Columns{}); len(questions) != count {
					b.Fatalf("got %d questions, %v", len(questions), err)
				}
			}
		})
	}
}
