package records

import (
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestEveryWayOfSavingATableGivesTheSameRecords(t *testing.T) {
	const (
		head  = "id,question,answer\n"
		rows  = "a,Zoë has 3 😊,12\n" + ",\"Say \"\"hi\"\"\nagain\",2.50\n"
		clean = head + rows
	)
	with := func(separator string) string { return strings.ReplaceAll(clean, ",", separator) }
	unicodeText, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with("\t"))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"a", "Zoë has 3 😊", "12", "2", "Say \"hi\"\nagain", "2.50"}
	for name, data := range map[string]string{
		"clean.csv":          clean,
		"no extension":       clean,
		"UPPER.CSV":          clean,
		"BOM.csv":            "\uFEFF" + clean,
		"two BOMs.csv":       "\uFEFF\uFEFF" + clean,
		"CRLF.csv":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR.csv":             strings.ReplaceAll(clean, "\n", "\r"),
		"no last break.csv":  strings.TrimSpace(clean),
		"semicolons.csv":     with(";"),
		"tabs.csv":           with("\t"),
		"unicode text.txt":   unicodeText,
		"declared.csv":       "sep=;\n" + with(";"),
		"declared pipes.csv": "sep=|\r\n" + with("|"),
		"spaced header.csv":  "ID, \"Question\" ,Answer\u00A0\n" + rows,
		"title.csv":          "[Draft] \"Quiz\"; one question, one answer,,\n\"Week\" 2\n,,\n" + clean,
		"empty rows.csv":     "\n,,\n" + head + " , ,\n\n" + rows + ",,,,,\n",
		"empty columns.csv":  ",id,,question,answer,,\n0,a,,Zoë has 3 😊,12,,\n1,,,\"Say \"\"hi\"\"\nagain\",2.50\n",
		"fenced.csv":         "```csv\n" + clean + "```\n",
		"two fences.csv":     "```\n" + strings.Replace(clean, "12\n", "12\n```\n\n```csv\n"+head, 1) + "```\n",
		"joined files.csv":   strings.Replace(clean, "12\n", "12\n\uFEFF"+head, 1),
	} {
		if got, err := read(name, data); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func column(t *testing.T, name, data, field string) (texts []string, lines []int) {
	t.Helper()
	for r, err := range Scan(name, []byte(data), field) {
		var text string
		if err == nil {
			text, err = r.Text(field)
		}
		if err != nil {
			t.Fatalf("%.80q: %v", data, err)
		}
		texts, lines = append(texts, text), append(lines, r.Line)
	}
	return texts, lines
}

func TestQuotesAndSeparatorsThatAreText(t *testing.T) {
	for data, want := range map[string][]string{
		"question,answer\nA 5\" nail?,1\nA 6\" nail?,2":             {`A 5" nail?`, `A 6" nail?`},
		"question\tanswer\n\"Up\" is a film\t1\n\"Open\t2\nlast\t3": {`"Up" is a film`, `"Open`, "last"},
		"question\nOne, two; three?\n\"Four, five?\"":               {"One, two; three?", "Four, five?"},
		"question;answer\nOne, two, three?;2,5":                     {"One, two, three?"},
		"question,answer,kind\nWhy?,1,question\nHow?":               {"Why?", "How?"},
	} {
		if got, _ := column(t, "q.csv", data, "question"); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", data, got)
		}
	}
}

func TestLinesAreThoseOfAnEditor(t *testing.T) {
	if _, lines := column(t, "q.csv", "sep=;\nTitle\n\nquestion;answer\n\"a\r\nb\";1\n\nc;2\n", "question"); !slices.Equal(lines, []int{5, 8}) {
		t.Errorf("got lines %v", lines)
	}
}

func TestAmbiguousTablesAreRefused(t *testing.T) {
	const head = "question,answer\n"
	for data, want := range map[string]string{
		"":                                   "q.csv has no records",
		head + ",\n":                         "q.csv has no records",
		head + "\"Open,1\nNext,2\n":          `q.csv, line 2: the quote that opens "\"Open" is not closed`,
		head + "a,1\n\"Open,1\n\"Next\",2\n": "q.csv, line 3: the quote that opens",
		head + `"Say \"hi\"",1`:              `write a quote as ""`,
		"```\n" + head + "a,1\n```\nThere, done.": "q.csv, line 5: this may be a row, or a remark",
		head + "One, two?,3\n":                    `q.csv, line 2: the row has more cells than the header: "3" is past the last column`,
		"question,answer,,\nOne, two?,3,\n":       "put double quotes around a cell that holds ','",
		"question,\nOne, two?,\n":                 "more cells than the header",
		"question,answer,Answer\na,1,2":           `q.csv, line 1: two columns are named "answer"`,
		"Title\n\nprompt;gold\nOne, two, 3?;1":    `q.csv, line 3: the column "question" is missing; found "prompt", "gold"`,
		"Question\n" + head + "a,1":               "q.csv, line 1: this line and line 2 could both be the header",
		"question\tanswer\n\"a\t1\nb 5\"\t2\n":    "q.csv, line 2: the quotes on this line and line 3 may be text",
		head + "caf\xe9,1":                        "q.csv, line 2: this is not UTF-8 text",
		head + "a" + strings.Repeat(",", 1<<14):   "q.csv, line 2: the row has more cells than the limit of 16384",
	} {
		if _, err := read("q.csv", data); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want bad input with %q", data, err, want)
		}
	}
}

func TestWhatEncodingCSVWritesIsReadBack(t *testing.T) {
	testkit.SeedProperties(t, 500)
	cell := rapid.StringMatching(`[ab"',;\t\n é\\]{0,8}`)
	rapid.Check(t, func(rt *rapid.T) {
		var saved strings.Builder
		writer := csv.NewWriter(&saved)
		writer.Comma, writer.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(rt, "separator"), rapid.Bool().Draw(rt, "CRLF")
		rows := [][]string{{"question", "answer", "id"}}
		var want []string
		for range rapid.IntRange(1, 4).Draw(rt, "rows") {
			question, answer := cell.Draw(rt, "question"), cell.Draw(rt, "answer")
			rows, want = append(rows, []string{question, answer, "x"}), append(want, "x", question, answer)
		}
		if err := writer.WriteAll(rows); err != nil {
			rt.Fatal(err)
		}
		got, err := read("q.csv", saved.String())
		if ambiguous := writer.Comma == '\t' && err != nil && strings.Contains(err.Error(), "may be text"); !ambiguous && !slices.Equal(got, want) {
			rt.Errorf("%q: got %q, %v", saved.String(), got, err)
		}
	})
}

func TestPublishersTSVWithBareQuotes(t *testing.T) {
	data, err := os.ReadFile(testkit.Shared(t, "benchmarks/mgsm/mgsm_es.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for line := range strings.Lines(string(data)) {
		question, _, _ := strings.Cut(line, "\t")
		want = append(want, question)
	}
	if got, _ := column(t, "es.tsv", "question\tanswer\n"+string(data), "question"); len(got) != 250 || !slices.Equal(got, want) {
		t.Errorf("got %d questions, which differ from the text before each tab", len(got))
	}
}
