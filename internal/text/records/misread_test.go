package records

import (
	"slices"
	"strconv"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestACellCutByItsSeparatorIsRefused(t *testing.T) {
	const head = "question,answer,notes\n"
	for data, want := range map[string]string{
		head + "a,1,250,":                        "line 2: the row has more cells than the header, 4 for 3",
		head + "a,1,250,\nb,2,500,":              "line 2: the row has more cells",
		head + "a,5,easy\nb,$1,250.50,":          "line 3: the row has more cells",
		head + "a,5,easy\nb,Paris, France,":      "line 3: the row has more cells",
		head + "a,2,5,\nb,7,":                    "line 2: the row has more cells",
		head + "a,5,,\nb,1,250,,":                "line 3: the row has more cells",
		head + "a,1,250\nb,5":                    "line 2: 1,250 may be one number or two cells",
		"question,answer,,notes\na,1,250,":       "line 2: 1,250 may be one number or two cells",
		"question,answer\nOne, two?,":            "line 2: the row has more cells",
		"question;answer;notes\na;5;\nb;x;y;":    "holds ';'",
		"question\tanswer\tn\na\t5\nb\tx\ty\t\n": `holds '\t'`,
	} {
		_, err := Parse("q.csv", []byte(data), "question")
		refused(t, err, want)
	}
	for data, want := range map[string][]string{
		head + "a,\"1,250\",\nb,5":               {"1,250", "5"},
		head + "a,1,250\nb,5,":                   {"1", "5"},
		head + "a,1,250,\nb,5,,":                 {"1", "5"},
		head + "a,1,x,,\nb,5,y":                  {"1", "5"},
		"id,answer,question,notes\n1,250,a":      {"250"},
		"question, answer\na, 1,\nb, 2":          {" 1", " 2"},
		"question,answer\nAdd 100 and 23,123\nb": {"123", ""},
	} {
		if got, _ := column(t, "q.csv", data, "answer"); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", data, got)
		}
	}
}

func TestAnItemMayHoldItsListsSeparator(t *testing.T) {
	list := func(text string) ([]string, error) {
		return parseOne(t, "q", `{"o": `+strconv.Quote(text)+`}`).List("o")
	}
	for text, want := range map[string][]string{
		"|x| | 2|x + 1| | -x": {"|x|", "2|x + 1|", "-x"},
		"P(A|B) | P(B | A)":   {"P(A|B)", "P(B | A)"},
		"P(A|B)|P(B|A)":       {"P(A|B)", "P(B|A)"},
		"P(A|B); P(B|A)":      {"P(A|B)", "P(B|A)"},
		`$\|v\|$ | $|v|$`:     {`$\|v\|$`, "$|v|$"},
		"[0; 1]; (1; 2]":      {"[0; 1]", "(1; 2]"},
		":( | :) | meh":       nil,
		"(0, 1] | [1, 2) |":   {"(0, 1]", "[1, 2)"},
		"$5|$6":               {"$5", "$6"},
		"red| green |blue":    {"red", "green", "blue"},
		"red | green|blue":    nil,
		"a | b|c|d":           nil,
		"a || b | a && b":     nil,
		"2|x|; 3|x|":          nil,
		"$2|x|$|$y$":          nil,
		"A) ls | wc | B) cat": nil,
	} {
		got, err := list(text)
		if want == nil {
			refused(t, err, "may be part of an item")
		} else if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
}

func TestAMergedCellIsInEachOfItsRows(t *testing.T) {
	w := workbook{t, excelize.NewFile()}.row("Sheet1", "A1", "question", "passage").row("Sheet1", "A2", "a", "Tom ran.").
		row("Sheet1", "A3", "b").row("Sheet1", "A4", "c")
	testkit.NoError(t, w.MergeCell("Sheet1", "B2", "B3"))
	saved, err := w.WriteToBuffer()
	testkit.NoError(t, err)
	list, err := Parse("q.xlsx", saved.Bytes(), "question")
	testkit.NoError(t, err)
	var passages []string
	for _, r := range list {
		passage, err := r.Text("passage")
		testkit.NoError(t, err)
		passages = append(passages, passage)
	}
	testkit.Equal(t, passages, []string{"Tom ran.", "Tom ran.", ""})
}

func TestARunsRowsAreReadWithoutTheirTextMarks(t *testing.T) {
	const row = "1,'=1+1;'-2,,'-x,,,ok"
	for header, want := range map[string][]string{
		"id,question,options,gold,answer,correct,status\n": {"=1+1;-2", "-x"},
		"id,question,options,gold,a,b,c\n":                 {"'=1+1;'-2", "'-x"},
	} {
		questions, _ := column(t, "q.csv", header+row, "question")
		golds, _ := column(t, "q.csv", header+row, "gold")
		testkit.Equal(t, append(questions, golds...), want)
	}
}
