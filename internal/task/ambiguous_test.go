package task

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// Each case is read both as questions and as outputs to grade. It wants golds, or a flag that a refusal names.
func TestAGoldWithTwoReadingsIsSettledOrRefused(t *testing.T) {
	for _, c := range []struct {
		rows, lang string
		form       dataset.GoldForm
		want       string
	}{
		{rows: "a;2,125;\nb;7;", want: "--lang"},
		{rows: "a\t2.125\t\nb\t1,500\t", want: "--lang"},
		{rows: "a;$2,125;", want: "--lang"},
		{rows: "a;3 * 4 #### 2,125;", want: "--lang"},
		{rows: "a;2,125;\nb;2,5;\nc;0.5;", want: "--lang"},
		{rows: "a;2,125;\nb;0.125;", want: "[2125 0.125]"},
		{rows: "a;2.125;\nb;1,000,000;", want: "[2.125 1000000]"},
		{rows: "a;2,125;", lang: "en", want: "[2125]"},
		{rows: "a;2,125;", lang: "de", want: "2,1250"},
		{rows: "a;Route 2,125;\nb;Paris;", want: "[Route 2,125 Paris]"},

		{rows: "a;03/04/2021;", want: "--answer-type date"},
		{rows: "a;03/04/2021;\nb;12/25/2021;", want: "[03/04/2021 12/25/2021]"},

		{rows: "a;1;3|4|1|0", want: "--answer-is"},
		{rows: "a;1;3|4|1|0", form: "text", want: "[C]"},
		{rows: "a;1;3|4|1|0", form: "index-from-0", want: "[B]"},
		{rows: "a;1;3|4|1|0\nb;9;8|9", want: "[C B]"},
		{rows: "a;1;1|2|3\nb;3;1|2|3", want: "[A C]"},
		{rows: "a;0;1|0\nb;2;2|5", want: "[B A]"},
		{rows: "a;C;C|Java|Go", want: "--answer-is"},
		{rows: "a;C;C|Java|Go", form: "letter", want: "[C]"},
		{rows: "a;C;C|Java|Go", form: "text", want: "[A]"},
		{rows: "a;C;C|Java|Go\nb;Go;C|Java|Go", want: "[A C]"},
	} {
		header := func(names string) string {
			if strings.Contains(c.rows, "\t") {
				return strings.ReplaceAll(names, ";", "\t")
			}
			return names
		}
		check := func(questions []dataset.Question, err error) {
			t.Helper()
			got := fmt.Sprint(golds(dataset.Dataset{Questions: questions}))
			if refused := badinput.Is(err) && strings.Contains(err.Error(), c.want); !refused && (err != nil || got != c.want) {
				t.Errorf("%q: got %s, %v; want %s", c.rows, got, err, c.want)
			}
		}
		asked, graded := load(t, "custom"), load(t, "custom")
		asked.Data.Columns.AnswerIs, graded.Data.Columns.AnswerIs = c.form, c.form
		data, err := asked.ReadIn([]dataset.File{{Path: save(t, "q.csv", header("question;answer;options\n")+c.rows)}}, strings.Fields(c.lang))
		check(data.Questions, err)

		list, err := records.Parse("o.csv", []byte(header("output;gold;options\n")+c.rows), "output")
		testkit.NoError(t, err)
		outputs, err := graded.Outputs(list, c.lang)
		check(outputs.questions, err)
	}
}
