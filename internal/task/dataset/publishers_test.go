package dataset

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type sampleFile struct {
	layout, name, text string
	want               []Question
}

// samples are invented records in each publisher's layout.
var samples = []sampleFile{
	{"gsm8k", "test.jsonl", `{"question": "Zoë?", "answer": "#### 1 is a heading\n<<2*3=6>>6\n\n#### 2,125\n"}`,
		[]Question{{ID: "1", Text: "Zoë?", Gold: "2,125", Number: 1, Line: 1, Solution: "#### 1 is a heading\n<<2*3=6>>6"}}},
	{"aqua", "test.json", `{"question": "Which?", "options": ["A)A)7", "B) (a + b)", "C)A)"], "rationale": "", "correct": "B"}`,
		[]Question{{ID: "1", Text: "Which?", Options: []string{"7", "(a + b)", "A)"}, Gold: "B", Number: 1, Line: 1}}},
	{"svamp", "SVAMP.json", "[\n" + `{"ID": "s-1", "Body": "If Zoë eats 2 of 5 figs", "Question": "How many are left?", "Answer": 3.0}]`,
		[]Question{{ID: "s-1", Text: "If Zoë eats 2 of 5 figs How many are left?", Gold: "3.0", Number: 1, Line: 2}}},
	{"asdiv", "ASDiv.xml", `<?xml version="1.0" encoding="UTF-16" ?>
<Machine-Reading-Corpus-File><ProblemSet>
<Problem ID="p-1"><Body>It is noon.</Body><Question>And in an hour?</Question><Answer>1:00</Answer></Problem>
<Problem ID="p-2"><Body>Zoë &amp; Al share 3 figs. </Body><Question>How many each? </Question><Answer>1.5 (figs)</Answer></Problem>
<Problem ID="p-3"><Body>7x + 2 = 0.</Body><Question>Find x.</Question><Answer>-(2/7)</Answer></Problem>
</ProblemSet></Machine-Reading-Corpus-File>`, []Question{
		{ID: "p-2", Text: "Zoë & Al share 3 figs. How many each?", Gold: "1.5", Number: 2, Line: 4},
		{ID: "p-3", Text: "7x + 2 = 0. Find x.", Gold: "-2/7", Number: 3, Line: 5},
	}},
	{"tabmwp", "problems.json", `{
"9": {"question": "Total?", "choices": null, "answer": "1,200.50", "unit": "$", "table_title": "Bills", "table": "gas | $1,200.50"},
"10": {"question": "Which?", "choices": ["red", "blue"], "answer": "blue", "unit": null, "table_title": null, "table": " | red | blue\nhats | 1 | 2"}}`, []Question{
		{ID: "9", Text: "Table: Bills\ngas | $1,200.50\nTotal? (Unit: $)", Gold: "1,200.50", Number: 1},
		{ID: "10", Text: "Table:\n | red | blue\nhats | 1 | 2\nWhich?", Options: []string{"red", "blue"}, Gold: "blue", Number: 2},
	}},
	{"date", "task.json", `{"keywords": ["examples"], "examples": [{"input": "When?", "target_scores": {"01/02/2003": 0, "02/01/2003": 1}}]}`,
		[]Question{{ID: "1", Text: "When?", Gold: "02/01/2003", Number: 1}}},
	{"date", "bbh.json", `{"examples": [{"input": "When?\nOptions:\n(A) 01/02/2003\n(B) 02/01/2003\n(C) 03/01/2003", "target": "(B)"}]}`,
		[]Question{{ID: "1", Text: "When?", Gold: "02/01/2003", Number: 1}}},
	{"objects", "task.json", `{"examples": [{"input": "How many?", "target": ["twelve", "12"]}]}`,
		[]Question{{ID: "1", Text: "How many?", Gold: "12", Number: 1}}},
	{"objects", "bbh.json", `{"examples": [{"input": "How many?", "target": "12"}]}`,
		[]Question{{ID: "1", Text: "How many?", Gold: "12", Number: 1}}},
	{"sports", "task.json", `{"examples": [{"input": "Zoë dunked a puck", "target_scores": {"plausible": 0, "implausible": 1}}]}`,
		[]Question{{ID: "1", Text: `Is this sentence plausible? "Zoë dunked a puck."`, Gold: "no", Number: 1}}},
	{"sports", "bbh.json", `{"examples": [{"input": "Is the following sentence plausible? \"Zoë dunked.\"", "target": "yes"}]}`,
		[]Question{{ID: "1", Text: `Is this sentence plausible? "Zoë dunked."`, Gold: "yes", Number: 1}}},
	{"strategyqa", "task.json", `{"examples": [{"input": "Is ice cold?", "target_scores": {"Yes": 1, "No": 0}, "target": "Yes. No doubt."}]}`,
		[]Question{{ID: "1", Text: "Is ice cold?", Gold: "yes", Number: 1}}},
	{"strategyqa", "dev.json", `[{"qid": "q7", "question": "Is ice hot?", "answer": false, "evidence": [[["Ice-1"], "operation"]]}]`,
		[]Question{{ID: "q7", Text: "Is ice hot?", Gold: "no", Number: 1, Line: 1}}},
	{"csqa", "dev.jsonl", `{"answerKey": "B", "id": "c7", "question": {"choices": [{"label": "A", "text": "sea"}, {"label": "B", "text": "sea"}], "stem": "Where?"}}`,
		[]Question{{ID: "c7", Text: "Where?", Options: []string{"sea", "sea"}, Gold: "B", Number: 1, Line: 1}}},
}

func TestEachLayoutReadsItsFileHoweverItWasSaved(t *testing.T) {
	for _, sample := range samples {
		windows := strings.ReplaceAll(sample.text+"\n", "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		if err != nil {
			t.Fatal(err)
		}
		for way, text := range map[string]string{"clean": sample.text, "BOM": "\uFEFF" + sample.text, "CRLF": windows, "UTF-16": utf16} {
			d, err := readSaved(t, sample.name, text, Spec{Layout: sample.layout})
			if err != nil || !reflect.DeepEqual(d.Questions, sample.want) {
				t.Errorf("%s, %s, %s: got %+v, %v", sample.layout, sample.name, way, d.Questions, err)
			}
			if want := fmt.Sprintf("%x", sha256.Sum256([]byte(text))); d.SHA256 != want {
				t.Errorf("%s, %s, %s: the hash is not that of the file's bytes", sample.layout, sample.name, way)
			}
		}
	}
}

func TestEachLayoutRefusesTheOthersFiles(t *testing.T) {
	for layout := range publishers {
		for _, sample := range samples {
			if sample.layout == layout {
				continue
			}
			t.Run(layout+" given "+sample.layout+" "+sample.name, func(t *testing.T) {
				_, err := readSaved(t, sample.name, sample.text, Spec{Layout: layout})
				wantBadInput(t, err, sample.name, "this task expects a file like", "use the task custom")
			})
		}
	}
}

func TestEachLayoutRefusesAFileCutShort(t *testing.T) {
	for _, sample := range samples {
		for _, size := range []int{0, 1, len(sample.text) / 2, len(sample.text) - 1} {
			_, err := readSaved(t, sample.name, sample.text[:size], Spec{Layout: sample.layout})
			wantBadInput(t, err, sample.name)
		}
	}
}

func TestADamagedRecordIsNamed(t *testing.T) {
	for _, c := range []struct{ layout, name, old, damaged, want string }{
		{"gsm8k", "test.jsonl", "2,125", "", `line 1: the answer must be a number, or end in "####" and a number, not ""`},
		{"gsm8k", "test.jsonl", "#### 2", "2", "line 1: the answer must be a number"},
		{"aqua", "test.json", `"B) `, `"C) `, `line 1: option 2 must start with "B)"`},
		{"aqua", "test.json", `"B"`, `"D"`, `line 1: the answer "D" is not the letter of one of the 3 options`},
		{"svamp", "SVAMP.json", "3.0", "null", `line 2: "Answer" is missing or empty`},
		{"asdiv", "ASDiv.xml", "<Answer>1:00</Answer>", "", `line 3: "Answer" is missing or empty`},
		{"asdiv", "ASDiv.xml", "&amp;", "&", "line 4"},
		{"asdiv", "ASDiv.xml", "p-3", "p-2", `line 5: an earlier question has the id "p-2" too`},
		{"tabmwp", "problems.json", `"answer": "blue"`, `"answer": null`, `record 2: "answer" is missing or empty`},
		{"tabmwp", "problems.json", `"answer": "blue"`, `"answer": ["blue"]`, `record 2: the field "answer" cannot be a JSON array`},
		{"tabmwp", "problems.json", `"10"`, `"9"`, `record 2: an earlier question has the id "9" too`},
		{"tabmwp", "problems.json", `"10"`, `10`, "line 3: this is not one JSON object"},
		{"date", "task.json", ": 0", ": 1", `record 1: "target_scores" must give 1 to one choice, but gives it to 2`},
		{"date", "bbh.json", `"(B)"`, `"(D)"`, `record 1: there are no "target_scores", nor a "target" that is the label of an option`},
		{"objects", "task.json", `, "12"`, "", `record 1: "target" must hold a count in digits`},
		{"objects", "bbh.json", "[", "[7, ", "record 1: this is a JSON number, not an object"},
		{"sports", "task.json", "Zoë dunked a puck", " ", `record 1: "input" is missing or empty`},
		{"sports", "bbh.json", "yes", "maybe", `record 1: the answer must be "yes" or "no", not "maybe"`},
		{"strategyqa", "dev.json", "false", "null", `line 1: "answer" must be true or false`},
		{"csqa", "dev.jsonl", `"answerKey": "B", `, "", `line 1: "answerKey" is missing or empty`},
		{"csqa", "dev.jsonl", `"label": "A"`, `"label": "C"`, `line 1: choice 1 must have the label "A", not "C"`},
	} {
		at := slices.IndexFunc(samples, func(s sampleFile) bool { return s.layout == c.layout && s.name == c.name })
		_, err := readSaved(t, c.name, strings.Replace(samples[at].text, c.old, c.damaged, 1), Spec{Layout: c.layout})
		wantBadInput(t, err, c.name, c.want)
	}
}

func TestGSM8KReadsCorrectedGoldsFromASpreadsheet(t *testing.T) {
	spec := Spec{Layout: "gsm8k", Columns: Columns{Answer: "corrected"}}
	d, err := readSaved(t, "golds.csv", "id,question,answer,corrected\n120,How much?,#### 1,\"2,000\"\n", spec)
	if want := []Question{{ID: "120", Text: "How much?", Gold: "2,000", Number: 1, Line: 2}}; err != nil || !reflect.DeepEqual(d.Questions, want) {
		t.Errorf("got %+v, %v", d.Questions, err)
	}
}
