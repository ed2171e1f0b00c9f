package records_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/text/records"
)

// FuzzQuestionFiles leaves the format to be told from the bytes, or hints at one by an extension.
func FuzzQuestionFiles(f *testing.F) {
	names := []string{"q", "q.csv", "q.tsv", "q.jsonl"}
	for hint, text := range []string{
		"\xff\xfeq\x00u\x00e\x00s\x00t\x00i\x00o\x00n\x00\n\x001\x00",
		"\ufeffA title\r\n\r\n Question ;answer\r\n\"1 \"\"+\"\"\n1\";2\r\n;\r\n",
		"question\tanswer\n\"One\t1\n",
		`{"question": "1 + 1", "a": {"b": [1, 2.5, null]}}` + "\n\n" + `{"question": ""}`,
		"```json\n" + `{"data": [{"question": "x"}]}` + "\n```",
	} {
		f.Add(uint8(hint), []byte(text))
	}
	for _, name := range []string{"form-none", "form-snappy", "form-v2"} {
		data, err := os.ReadFile("testdata/parquet/" + name + ".parquet")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(0), data)
	}
	f.Fuzz(func(t *testing.T, hint uint8, data []byte) {
		if !bytes.HasPrefix(data, []byte("PAR1")) { // parquet-go allocates what a page claims
			testkit.LimitAllocation(t, 512<<20)
		}
		list, err := records.Parse(names[int(hint)%len(names)], data, "question")
		if testkit.Refused(t, err) == (len(list) > 0) {
			t.Fatalf("got %d records and the error %v", len(list), err)
		}
		for i, record := range list {
			if record.Number != i+1 {
				t.Fatalf("record %d has the number %d", i+1, record.Number)
			}
		}
	})
}
