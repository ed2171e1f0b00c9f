package task

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/answer"
	"github.com/stepbeam/stepbeam/internal/sandbox/sandboxtest"
	"github.com/stepbeam/stepbeam/internal/task/dataset"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// The outputs in answers.jsonl are model-written and model-labelled.
func TestOutputsAreGradedAsLabelled(t *testing.T) {
	data, err := os.ReadFile("testdata/answers.jsonl")
	testkit.NoError(t, err)
	for _, of := range answer.Types {
		t.Run(string(of), func(t *testing.T) {
			if of == answer.Math {
				sandboxtest.MathPackages(t)
			}
			r, err := NewReader(answer.Kind{Type: of, Tolerance: answer.Tolerance{Relative: defaultTolerance}}, search.CoT)
			testkit.NoError(t, err)
			testkit.NoError(t, r.Start(t.Context(), false))
			defer r.Close()
			for line := range strings.Lines(string(data)) {
				var c struct {
					Type               answer.Type
					Lang, Output, Gold string
					Options            []string
					Correct            bool
				}
				testkit.NoError(t, json.Unmarshal([]byte(line), &c))
				if c.Type != of {
					continue
				}
				gold, _ := r.Kind.Rule(c.Options).FromGold(c.Gold)
				grades, err := r.Grade(t.Context(), Outputs{
					questions: []dataset.Question{{Gold: gold, Options: c.Options}}, texts: []string{c.Output}, languages: [][]string{{c.Lang}},
				})
				testkit.NoError(t, err)
				if grades[0].Correct != c.Correct {
					t.Errorf("%q reads as %q; against %q, correct should be %v", c.Output, grades[0].Answer, c.Gold, c.Correct)
				}
			}
		})
	}
}
