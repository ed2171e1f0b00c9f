package run

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepbeam/stepbeam/internal/run/stats"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

func TestEveryStatusStaysInTheDenominator(t *testing.T) {
	r := newRig(t, search.CoT, strings.Repeat("long ", 300), "2 + 4?", "3 + 4?", "mute", "ramble")
	r.questions[2].Gold = "7"
	d := r.run(5)

	testkit.Equal(t, column(d.Results, func(r Result) string { return fmt.Sprintf("%s, %q, %v, %q", r.Status, r.Answer, *r.Correct, r.Chain) }), []string{
		`too long, "", false, ""`,
		`answered, "6", true, "Add them.\nSo the answer is 6.\n"`,
		`answered, "6", false, "Add them.\nSo the answer is 6.\n"`,
		`no answer, "", false, "No idea.\n"`,
		`cut off, "", false, "Hmm.\nHmm.\nHmm.\n"`,
	})
	s := d.Summary()
	testkit.Equal(t, []float64{float64(s.Questions), float64(s.Correct), *s.Accuracy}, []float64{5, 1, 0.2})
	testkit.Equal(t, s.Statuses, map[search.Status]int{"answered": 2, "no answer": 1, "cut off": 1, "program error": 0, "too long": 1})
	tokens := len(r.evaluation.Prompter.Prompts(search.Beam, true, r.questions[0]).Generator) + 1 // one for each byte, and room for a draw
	testkit.Equal(t, s.Warnings[len(s.Warnings)-1], fmt.Sprintf("1 of 5 questions did not fit and count as wrong; "+
		"for one, the prompt needs at least %d tokens, but the context holds 1000: raise --context", tokens))
}

func TestAQuestionWithoutAGoldIsSolvedAndNotGraded(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b")
	r.questions[0].Gold = ""
	d := r.run(1)
	testkit.Equal(t, []any{d.Results[0].Answer, d.Results[0].Correct, d.Summary().Accuracy}, []any{search.Answer("6"), (*bool)(nil), (*float64)(nil)})
	s := r.run(2).Summary()
	testkit.Equal(t, []any{s.Questions, s.Graded, *s.Accuracy, *s.CI95}, []any{2, 1, 1.0, stats.Wilson(1, 1)})
}

func TestAProgramErrorIsAResult(t *testing.T) {
	got := newRig(t, search.PoT, "crash").run(1).Results[0]
	if got.Status != search.ProgramError || *got.Correct || !strings.HasPrefix(got.Error, "exception: ZeroDivisionError") {
		t.Errorf("got %+v", got)
	}
}

// outline lists a trace's candidates with their scores and fates.
func outline(t Trace) (lines []string) {
	for _, round := range t.Rounds {
		for _, c := range round.Candidates {
			fate := "pruned"
			if slices.Contains(round.Kept, c.ID) {
				fate = "kept"
			}
			step := c.Steps[0]
			lines = append(lines, fmt.Sprintf("%d %q P %.2f C %.2f B %.2f E %.3f %s", round.Step, step.Text, step.P, *step.C, *step.B, c.Score, fate))
		}
	}
	slices.Sort(lines)
	return lines
}

// E is √(0.6·0.75), √(0.4·0.25), and the fourth root of 0.6·0.75·1·0.75.
var additionOutline = []string{
	`1 "Add them.\n" P 0.60 C 0.75 B 0.25 E 0.671 kept`,
	`1 "Guess.\n" P 0.40 C 0.25 B 0.75 E 0.316 pruned`,
	`2 "So the answer is 6.\n" P 1.00 C 0.75 B 0.25 E 0.762 kept`,
}

func TestATraceHoldsThePrunedCandidates(t *testing.T) {
	r := newRig(t, search.CoT, "2 + 4?")
	r.questions[0].ID = "../a/b"
	result := r.run(1).Results[0]
	got := r.trace(result)
	testkit.Equal(t, []string{result.Trace, got.ID}, []string{"traces/000001.json.zst", "../a/b"})
	testkit.Equal(t, outline(got), additionOutline)
	testkit.Equal(t, got.Chosen, got.Chains[0].ID)
	testkit.Equal(t, got.Chains[0].Text(), result.Chain)
}

func TestBothWarnings(t *testing.T) {
	testkit.Equal(t, newRig(t, search.CoT, "2 + 4?").run(1).Summary().Warnings, []string{})
	testkit.Equal(t, newRig(t, search.CoT, "ramble").run(1).Summary().Warnings, []string{
		"1 of 1 chains were cut off and gave no answer; raise --max-tokens, --max-step-tokens, --max-steps or --context",
		"the judge put only 20% of its probability on its two labels, so C says little; try another --model",
	})
	for health, want := range map[Health]int{
		{}: 0, {Chains: 10, CutOff: 1, Verdicts: 10, LabelMass: 5}: 0, {Chains: 9, CutOff: 1}: 1, {Verdicts: 10, LabelMass: 4.9}: 1,
	} {
		if got := health.Warnings(); len(got) != want {
			t.Errorf("%+v: got %q, want %d warnings", health, got, want)
		}
	}
}

func TestSecondsSumOverResumptionsAndNotOverQuestions(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b", "c", "d")
	r.evaluation.LoadTime = 100 * time.Hour
	r.run(2)
	r.evaluation.LoadTime = 20 * time.Hour
	d := r.run(4)
	cost := d.Summary().Cost
	testkit.Equal(t, cost.LoadSeconds, 120*3600)
	testkit.Equal(t, cost.Seconds, d.Results[3].RunSeconds)
	testkit.Equal(t, math.Floor(cost.Seconds/3600), 120)
	testkit.Equal(t, cost.GeneratedTokens, 4*d.Results[0].Cost.GeneratedTokens)
	testkit.Equal(t, len(d.manifest.Environments), 2)
}

func TestParallelQuestionsAreEachStoredOnce(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b", "c", "d", "e", "f")
	r.evaluation.Environment.Parallel = 3
	var reported []string
	r.progress = func(result Result) { reported = append(reported, result.ID) }
	d := r.run(6)
	testkit.Equal(t, ids(d), reported)
	testkit.Equal(t, slices.Sorted(slices.Values(reported)), []string{"1", "2", "3", "4", "5", "6"})
	testkit.Equal(t, d.Summary().Correct, 6)
}

func TestCancellingStoresNoHalfSolvedQuestion(t *testing.T) {
	r := newRig(t, search.CoT, "a", "b", "c")
	d, err := Open(r.path, r.experiment)
	testkit.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	r.progress = func(Result) { cancel() }
	if err := d.solveRemaining(ctx, r.plan(3), r.evaluation); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	testkit.Equal(t, ids(d), []string{"1"})
	testkit.NoError(t, d.Close())
	testkit.Equal(t, ids(r.run(3)), []string{"1", "2", "3"})
}
