package tasks_test

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/search"
	"github.com/stepbeam/stepbeam/search/tasks"
)

func TestTheVerdictOptionWordsTheJudgesQuestion(t *testing.T) {
	for verdict, want := range map[string]string{"": "\nVerdict: (", "long": "\nVerdict: (", "short": "No.\nStep (A) correct or (B) incorrect? ("} {
		task, err := tasks.Open(t.Context(), "sports", tasks.Options{Verdict: verdict})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { task.Close() })
		problem, err := task.Problem(tasks.Question{Text: "Is it plausible?"})
		if err != nil {
			t.Fatal(err)
		}
		prompt, err := problem.Judge(search.Chain{Steps: []search.Step{{Text: "No.\n"}}})
		if err != nil || !strings.HasSuffix(prompt.String(), want) {
			t.Errorf("%q: got %q and %v", verdict, prompt.String(), err)
		}
	}
	if _, err := tasks.Open(t.Context(), "sports", tasks.Options{Verdict: "brief"}); err == nil {
		t.Error("an unknown verdict was accepted")
	}
}
