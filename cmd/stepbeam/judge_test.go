package main

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testmodel"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

// One short example keeps the prompts, and so the test, small.
const smallTask = `version: 1
name: sums
answer: {type: number}
examples:
  - {question: "What is 2 + 5?", answer: "7", prose: "2 + 5 = 7."}
judge:
  prose:
    - question: What is 1 + 3?
      steps: [{text: 1 + 3 = 4.}, {text: So the answer is 5., wrong: it is 4}]
`

func TestJudgeGivesARunsChainsTheSameVerdictsAgain(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), testmodel.SmolLM2(t, "f16")
	writeFile(t, u.file("sums.yaml"), smallTask)
	// The second gold is false, so that some chain is wrong.
	writeFile(t, u.file("q.csv"), "question,answer\nWhat is 2 + 2?,4\nWhat is 3 + 3?,-1\n")
	stdout, _ := u.run(0, "", on(model, "judge sums.yaml --data q.csv --samples 2 --temperature 0.1 --max-tokens 30 --context 512 --out pool --json")...)
	first := decode[judging.Summary](t, stdout)
	testkit.Equal(t, []int{first.Questions, first.Chains, first.Right, first.Cost.GeneratedTokens}, []int{2, 4, 2, 0})
	if first.LabelMass.A+first.LabelMass.B < 0.5 || first.AUCCI95.E[0] > *first.AUC.E || first.AUCCI95.E[1] < *first.AUC.E {
		t.Errorf("got %s", stdout)
	}

	_, stderr := u.run(2, "", "judge", "--from", "pool")
	testkit.Contains(t, stderr, "give its file as TASK")
	stdout, _ = u.run(0, "", strings.Fields("judge sums.yaml --from pool --threads 1 --context 512 --json --csv chains.csv")...)
	if again := decode[judging.Summary](t, stdout); again.Chains != 4 || math.Abs(again.LabelMass.A-first.LabelMass.A) > 0.02 {
		t.Errorf("got %s, after %+v", stdout, *first.LabelMass)
	}
	rows, err := os.ReadFile(u.file("chains.csv"))
	testkit.NoError(t, err)
	testkit.Equal(t, strings.Count(string(rows), ",4,4,true,"), 2)
}

func TestJudgeHasRoomForTheChainsOfALongRun(t *testing.T) {
	t.Parallel()
	u, long := newUser(t), testrun.Simulated(search.Greedy, 1, 0)
	long.Context, long.Traces[0].Chains[0].Steps = 8192, []search.Step{{Text: strings.Repeat("a", 4096) + "\n", P: 1}}
	long.Write(t, u.file("long"))
	writeFile(t, u.file("sums.yaml"), smallTask)
	stdout, _ := u.run(0, "", on(tinyModel(t), "judge sums.yaml --from long --snapshots 0 --json")...)
	testkit.Equal(t, decode[judging.Summary](t, stdout).Chains, 1)
}

func TestJudgeTakesTheWeightThatARunHadInEffect(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), tinyModel(t)
	writeFile(t, u.file("sums.yaml"), smallTask)
	for method, want := range map[search.Method]float64{search.Beam: 0.5, search.CrossBeam: 1} {
		testrun.Simulated(method, 1, 0).Write(t, u.file(string(method)))
		stdout, _ := u.run(0, "", on(model, "judge sums.yaml --snapshots 0 --json --from", string(method))...)
		testkit.Equal(t, *decode[judging.Summary](t, stdout).JudgeWeight, want)
	}
	stdout, _ := u.run(0, "", on(model, "judge sums.yaml --snapshots 0 --json --from cross-beam --preset llama-2")...)
	testkit.Equal(t, *decode[judging.Summary](t, stdout).JudgeWeight, 0.5)
}
