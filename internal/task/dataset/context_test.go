package dataset

import (
	"bytes"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestAPassageComesBeforeItsQuestion(t *testing.T) {
	type row struct {
		Question string   `parquet:"question"`
		Passages []string `parquet:"passages,list"`
	}
	var columnar bytes.Buffer
	testkit.NoError(t, parquet.Write(&columnar, []row{{"Who?", []string{"Tom ran.", "Ann sat."}}}))
	const both = "Tom ran.\nAnn sat.\nWho?"
	for _, c := range []struct{ data, context, want string }{
		{"question,Context\nWho?,Tom ran.", "", "Tom ran.\nWho?"},
		{"Reading passage;passage_id;question\nTom ran.;p1;Who?", "", "Tom ran.\nWho?"},
		{"passage 10,question,passage 2\nAnn sat.,Who?,Tom ran.", "", both},
		{`{"question": "Who?", "contexts": ["Tom ran.", "Ann sat."]}`, "", both},
		{columnar.String(), "", both},
		{`{"question": "Who?", "context": [{"text": "Tom ran."}, {"text": "Ann sat."}]}`, "context.text", both},
		{"question,b,a\nWho?,Tom ran.,Ann sat.", "b,a", both},
		{"question,body\nTom ran. Who?,Tom ran.", "", "Tom ran. Who?"},
		{"question,context\nWho?,", "", "Who?"},
		{"question,context\nWho?,sport", "none", "Who?"},
	} {
		got, _, err := readBytes("q", []byte(c.data), Columns{Context: c.context})
		if err != nil || got[0].Text != c.want {
			t.Errorf("%.80q: got %+v, %v", c.data, got, err)
		}
	}
}

func TestWhatMayBeAPassageIsRefused(t *testing.T) {
	for _, c := range []struct{ data, context, want string }{
		{"question,input\nSort these.,b a", "", `line 2: the column "input", with "b a", may be a part of the question`},
		{"question,passage\nWho?,3", "", "--context-column none"},
		{`{"question": "Who?", "context": {"title": "a", "text": "b"}}`, "", `name one of "context.title", "context.text"`},
		{"question\nWho?", "story", "name one of them with --context-column"},
	} {
		if _, _, err := readBytes("q", []byte(c.data), Columns{Context: c.context}); !badinput.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.data, err, c.want)
		}
	}
}
