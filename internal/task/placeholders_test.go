package task

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

func TestAPlaceholderIsNoGold(t *testing.T) {
	for _, c := range []struct {
		rows         string
		stated, kind answer.Type
		golds        string
	}{
		{"a;$1200\nb;N/A\nc;n.a.\nd;#N/A\ne;NaN\nf;-\ng;?\nh;NULL\ni;#DIV/0!", "", answer.Numbers, "1200||||||||"},
		{"a;yes\nb;None", "", answer.YesNo, "yes|"},
		{"a;Paris\nb;n/a\nc;#### N/A", "", answer.Texts, "Paris||N/A"},
		{"a;Na\nb;None\nc;TBD", answer.Texts, answer.Texts, "Na|None|"},
		{"a;N/A;red | N/A\nb;N/A;red | blue\nc;none;A) None | B) All", "", answer.Letters, "B||A"},
		{"a;2,5;;de\nb;k.A.;;de", "", answer.Numbers, "2.5|"},
	} {
		task := load(t, "custom")
		task.Answer.Type = c.stated
		data, err := task.Read(save(t, "q.csv", "question;answer;options;lang\n"+c.rows))
		testkit.NoError(t, err)
		testkit.Equal(t, []any{task.Answer.Type, strings.Join(golds(data), "|")}, []any{c.kind, c.golds})
	}
	indexed := load(t, save(t, "t.yaml", "data: {columns: {answer-is: index-from-0}}"))
	data, err := indexed.Read(save(t, "q.csv", "question,answer,options\na,1,x|y\nb,N/A,x|y"))
	testkit.NoError(t, err)
	testkit.Equal(t, golds(data), []string{"B", ""})
}

func TestAGoldInDoubtIsRefused(t *testing.T) {
	for rows, want := range map[string]string{
		"a;Paris\nb;None": `line 3: "None" may be the answer, or mean that there is none`,
		"a;2,125\nb;2,5":  "line 3: the answer 2,5 is no number in English",
	} {
		if _, err := load(t, "custom").Read(save(t, "q.csv", "question;answer\n"+rows)); !badinput.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	list, err := records.Parse("o.csv", []byte("output,gold\n5,5\n6, N/A"), "output")
	testkit.NoError(t, err)
	if _, err := load(t, "custom").Outputs(list, ""); !badinput.Is(err) || !strings.Contains(err.Error(), `line 3: the gold "N/A" stands for none`) {
		t.Errorf("got %v", err)
	}
}
