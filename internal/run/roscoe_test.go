package run

import (
	"context"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run/roscoe"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
)

func TestSolutionsAreMatched(t *testing.T) {
	questions := []dataset.Question{
		{Number: 1, Text: "Two  threes?", Gold: "6", Solution: "2 * 3 = <<2*3=6>>6\nSo 1 << 2 is less."},
		{Number: 2, Text: "Four?", Gold: "4"},
		{Number: 4, Text: "Four?", Gold: "4", Solution: "Count."},
	}
	r := &Run{Results: []Result{
		{Record: 4, Question: "Vier?", Gold: "4"},
		{Record: 1, Question: "Two\nthrees?", Gold: "6"},
		{Record: 1, Question: "Four?", Gold: "4"},
		{Question: "Unknown?"},
	}}
	const plain = "2 * 3 = 6\nSo 1 << 2 is less."
	if got, want := r.SolutionsByText(questions), []string{"", plain, "Count.", ""}; !slices.Equal(got, want) {
		t.Errorf("by text: got %q, want %q", got, want)
	}
	if got, want := r.SolutionsByRecord(questions), []string{"Count.", plain, "", ""}; !slices.Equal(got, want) {
		t.Errorf("by record: got %q, want %q", got, want)
	}
}

func TestAnExperimentIsInEnglishUnlessItNamesAnotherLanguage(t *testing.T) {
	for named, want := range map[[2]string]bool{{"", ""}: true, {"en", "en"}: true, {"en,de", ""}: false, {"", "native,en"}: false} {
		if got := (Experiment{Lang: named[0], Experts: named[1]}).InEnglish(); got != want {
			t.Errorf("got %v for %q", got, named)
		}
	}
}

// signs gives "no" the vector opposite to that of every other text.
type signs struct{}

func (signs) Embed(_ context.Context, texts []string) (vectors [][]float32, cut int, err error) {
	for _, text := range texts {
		vectors = append(vectors, map[bool][]float32{false: {1}, true: {-1}}[text == "no"])
	}
	return vectors, 0, nil
}

func TestRoscoeIsSummedUpByLanguageAndStored(t *testing.T) {
	r := &Run{path: t.TempDir(), Results: []Result{
		{ID: "1", Lang: "zh", Question: "q", Chain: "yes"},
		{ID: "1", Lang: "zh", Question: "q", Chain: "<think>\nno</think>", Repeat: 1}, // whose marks are no steps
		{ID: "2", Question: "q"},
	}}
	summary, scored, err := r.Roscoe(t.Context(), signs{}, EmbedderID{"e", "ff"}, []string{"yes", "", "yes"})
	testkit.NoError(t, err)
	half := roscoe.Scores{Faithfulness: new(0.5), StepInformativeness: new(0.5), ChainInformativeness: new(0.5), MissingStep: new(1.0)}
	want := RoscoeSummary{EmbedderID{"e", "ff"}, roscoe.Work{Texts: 3}, roscoe.Means{Chains: 3, Scored: 2, WithReference: 1, Scores: half}, []RoscoeLanguage{
		{"en", roscoe.Means{Chains: 1}}, {"zh", roscoe.Means{Chains: 2, Scored: 2, WithReference: 1, Scores: half}},
	}}
	if !reflect.DeepEqual(summary, want) {
		t.Errorf("got %+v, want %+v", summary, want)
	}

	testkit.NoError(t, r.WriteRoscoe(scored[1:2]))
	const line = `{"format":1,"id":"1","repeat":1,"lang":"zh","faithfulness":0,"step_informativeness":0,` +
		`"chain_informativeness":0,"missing_step":null,"embedder":"e","embedder_sha256":"ff"}` + "\n"
	if got, err := os.ReadFile(r.file(roscoeFile)); err != nil || string(got) != line {
		t.Errorf("got %s, %v", got, err)
	}
}
