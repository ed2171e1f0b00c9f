package dataset

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
)

// readSaved saves text as a file of that name, and reads it.
func readSaved(t *testing.T, name, text string, spec Spec) (Dataset, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(path, spec)
}

func wantBadInput(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !badinput.Is(err) || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want bad input with %q", err, part)
		}
	}
}

func TestReadNumbersQuestionsThatHaveNoID(t *testing.T) {
	const text = `{"question": "a", "answer": 1}

{"id": "x", "question": "b", "answer": 2}
{"question": "c", "answer": 3}`
	want := []Question{
		{ID: "1", Text: "a", Gold: "1", Number: 1, Line: 1},
		{ID: "x", Text: "b", Gold: "2", Number: 2, Line: 3},
		{ID: "3", Text: "c", Gold: "3", Number: 3, Line: 4},
	}
	for _, layout := range []string{"", "table", "gsm8k"} {
		if d, err := readSaved(t, "q.jsonl", text, Spec{Layout: layout}); err != nil || !reflect.DeepEqual(d.Questions, want) {
			t.Errorf("layout %q: got %+v, %v", layout, d.Questions, err)
		}
	}
}

func TestReadRefusesWhatNoLayoutAllows(t *testing.T) {
	const first = `{"question": "a", "answer": 1}` + "\n"
	for _, c := range []struct {
		spec       Spec
		text, want string
	}{
		{Spec{}, first + `{"question": " ", "answer": 1}`, "q.json, line 2: the question is empty"},
		{Spec{}, first + `{"id": 1, "question": "b", "answer": 1}`, `q.json, line 2: an earlier question has the id "1" too`},
		{Spec{Layout: "objects"}, `{"examples": [{"input": "a", "target": "1"}, {"target": "2"}]}`, "q.json, record 2: the question is empty"},
		{Spec{Layout: "objects"}, `{"examples": []}`, "q.json has no questions"},
		{Spec{Layout: "GSM"}, first, `there is no layout "GSM"; the layouts are aqua, asdiv, csqa, date, gsm8k, mgsm, objects, pawsx, sports, strategyqa, svamp, table, tabmwp, xcopa, xnli`},
		{Spec{Layout: "svamp", Columns: Columns{Answer: "gold"}}, first, "has no columns to name"},
	} {
		_, err := readSaved(t, "q.json", c.text, c.spec)
		wantBadInput(t, err, c.want)
	}
	_, err := Read(filepath.Join(t.TempDir(), "absent.json"), Spec{})
	wantBadInput(t, err, "absent.json")
}

// The numbers are fixed so that a published --seed and --subset keep naming the same questions.
func TestSelect(t *testing.T) {
	var d Dataset
	for i := range 20 {
		d.Questions = append(d.Questions, Question{Number: i + 1})
	}
	for _, c := range []struct {
		subset, limit int
		seed          uint64
		want          []int
	}{
		{limit: 3, seed: 9, want: []int{1, 2, 3}},
		{subset: 4, want: []int{6, 14, 15, 19}},
		{subset: 4, seed: 1, want: []int{3, 10, 14, 16}},
		{subset: 4, limit: 2, seed: 1, want: []int{3, 10}},
		{subset: 99, limit: 2, want: []int{1, 2}},
	} {
		var got []int
		for _, q := range d.Select(c.subset, c.limit, c.seed) {
			got = append(got, q.Number)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if got := d.Select(0, 99, 0); !reflect.DeepEqual(got, d.Questions) {
		t.Errorf("a limit past the end gives %v", got)
	}
}
