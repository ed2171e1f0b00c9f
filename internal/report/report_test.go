package report

import (
	"encoding/csv"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

const hostile = "\x1b]0;title\a\r\x00\x7f\u009b\u202e <b>"

func TestPlain(t *testing.T) {
	expect(t, Plain(hostile), `\x1b]0;title\a\r\x00\x7f\u009b\u202e <b>`)
	expect(t, Plain("half \xe6\xad"), "half \uFFFD\uFFFD")
	const ordinary = "答\t😊 👩\u200d🔧 \\n =1+1 {{x}}\n" // the joiner is part of the spelling
	expect(t, Plain(ordinary), ordinary)
}

func TestJSONIsPlainAndReadsBack(t *testing.T) {
	var line strings.Builder
	if err := WriteJSON(&line, hostile); err != nil {
		t.Fatal(err)
	}
	expect(t, line.String(), `"\u001b]0;title\u0007\r\u0000\u007f\u009b\u202e <b>"`+"\n")
	var back string
	if err := json.Unmarshal([]byte(line.String()), &back); err != nil {
		t.Fatal(err)
	}
	expect(t, back, hostile)
}

var someCost = search.Cost{
	GeneratedTokens: 1, JudgeTokens: 2, ComputedTokens: 30, ReusedTokens: 400, PreambleTokens: 5, ChargedTokens: 27,
	Seconds: 6, LoadSeconds: 0.7, PreambleSeconds: 0.8,
}

const someCostShown = `Tokens    1 generated, 2 judged
Rows      30 computed (5 for the examples), 400 reused
Charged   27 rows, as if each question ran alone after the examples
Time      6.0 s (0.7 s to load, 0.8 s for the examples)
`

func TestSolution(t *testing.T) {
	steps := []search.Step{{Text: "\n# \x1b[2J\nx = 6\n", P: 0.5, C: new(0.987)}, {Text: "y = x\n", P: 1}}
	const table = "   P     C  Step\n0.50  0.99  # \\x1b[2J\n            x = 6\n1.00     -  y = x\n"
	for want, result := range map[string]search.Result{
		table + "            ans = y\n\nAnswer    6  (score 0.70)\n": {
			Status: search.Answered, Answer: "6", Chain: search.Chain{Steps: steps, Closing: "ans = y\n", Score: 0.7},
		},
		table + "\nAnswer    none (program error: timeout\\a)\n": {
			Status: search.ProgramError, Chain: search.Chain{Steps: steps, Reading: search.Reading{Failure: "timeout\a"}},
		},
		table + "\nAnswer    none (cut off)\n":       {Status: search.CutOff, Chain: search.Chain{Steps: steps}},
		"Answer    none (the model wrote no step)\n": {Status: search.NoAnswer},
	} {
		result.Cost = someCost
		expect(t, Solution(result), want+someCostShown)
	}
}

func TestSummary(t *testing.T) {
	expect(t, Summary(run.Summary{
		Task: "gsm8k", Method: search.Beam,
		Counts:   run.Counts{Questions: 20, Graded: 20, Correct: 5, Estimate: run.Estimate{Accuracy: new(0.25), CI95: &[2]float64{0.1119, 0.4687}}},
		Statuses: map[search.Status]int{search.TooLong: 1, search.CutOff: 0, search.Answered: 19}, Cost: someCost,
	}), `Run       gsm8k, beam
Accuracy  25.0% (5 of 20), 95% interval 11.2% to 46.9%
Statuses  19 answered, 1 too long
`+someCostShown)
}

func TestCSVIsInTheDataOrderAndHoldsNoFormula(t *testing.T) {
	cells := map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1+1": "'-1+1", "@SUM(A1)": "'@SUM(A1)", " \t\n=1": "' \t\n=1", "\r=1": `\r=1`, "＝1": "'＝1",
		"x;=1+1; -y": "x;'=1+1; -y", "-3.5": "-3.5", "a \"b\",\n答": "a \"b\",\n答", "\x1b[2J": `\x1b[2J`,
	}
	for cell, want := range cells {
		text, marked := strings.CutPrefix(string(CSV([]run.Result{
			{ID: "last", Record: 10},
			{ID: cell, Question: cell, Options: []string{cell}, Gold: cell, Answer: search.Answer(cell), Correct: new(true), Error: cell, Chain: cell, Record: 9},
		})), "\uFEFF")
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || !marked {
			t.Fatal(err, marked)
		}
		expect(t, strings.Join(rows[1], "|"), strings.ReplaceAll("X|X|X|X|X|true||X|0.0000|0|0|0|0|0.000|X", "X", want))
		expect(t, strings.Join(rows[2][:6], "|"), "last|||||")
	}
}

func TestCSVGivesTheChargeBesideTheRowsComputed(t *testing.T) {
	rows := strings.Fields(string(CSV([]run.Result{{ID: "1", Cost: someCost}, {ID: "2", Cost: search.Cost{ComputedTokens: 9}}})))
	_, last, _ := strings.Cut(rows[0], "judge_tokens,")
	expect(t, last, "computed_tokens,reused_tokens,seconds,chain,charged_tokens")
	expect(t, rows[1]+" "+rows[2], "1,,,,,,,,0.0000,1,2,30,400,6.000,,27 2,,,,,,,,0.0000,0,0,9,0,0.000,,")
}

func TestRound(t *testing.T) {
	candidates := []search.Chain{{Score: 0.2}, {Score: 0.9}, {Score: 0.4}}
	expect(t, Round(search.Round{Step: 2, Candidates: candidates, Kept: []int{2}}), "step 2: 3 new, best score 0.90, 1 kept")
	expect(t, Round(search.Round{Candidates: candidates}), "whole chains: 3 sampled")
}

func TestProgressGoesOnFromEarlierResults(t *testing.T) {
	var out strings.Builder
	p := NewProgress(&out, 4, run.Summary{Counts: run.Counts{Questions: 2, Graded: 2, Correct: 1}})
	p.Add(run.Result{Correct: new(true)})
	p.Add(run.Result{Correct: new(false)})
	p.Close()
	expect(t, regexp.MustCompile(`\w+ left`).ReplaceAllString(out.String(), "T left"),
		"2/4, accuracy 50.0%\n3/4, accuracy 66.7%, T left\n4/4, accuracy 50.0%, T left\n")
}
