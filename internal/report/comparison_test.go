package report

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/judging"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

func compared(t *testing.T, drafts ...*testrun.Draft) *compare.Report {
	t.Helper()
	r, err := compare.Runs(testrun.Runs(t, drafts...), compare.Options{Cost: compare.ComputedTokens})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func threeMethods(t *testing.T) *compare.Report {
	return compared(t, testrun.Marked(search.Greedy, 120, "11111000000000000000"),
		testrun.Marked(search.SelfConsistency, 900, "01111111000000000000"), testrun.Marked(search.Beam, 9000, "11111111111000000000"))
}

func TestComparison(t *testing.T) {
	expect(t, Comparison(threeMethods(t)), `sums

#  Run                Correct  Accuracy  95% interval  Paper's tokens  Computed  Seconds
1  greedy             5 of 20     25.0%  11.2 to 46.9             120      60.0     1.20  frontier
2  self-consistency   7 of 20     35.0%  18.1 to 56.7             900       450     9.00  frontier
3  beam              11 of 20     55.0%  34.2 to 74.2            9000      4500     90.0  frontier

Too few questions to tell self-consistency from greedy: +10.0 points (95% interval -12.4 to +32.6) on 20
questions, 3 won and 1 lost, for 7.50 times the computed tokens. It would take about 180 questions to show a
gap of 10.0 points.

beam is better than greedy: +30.0 points (95% interval +9.1 to +51.9) on 20 questions, 6 won and 0 lost, for
75.0 times the computed tokens. Among 3 comparisons, that may be chance.

Too few questions to tell beam from self-consistency: +20.0 points (95% interval +0.7 to +41.6) on 20
questions, 4 won and 0 lost, for 10.0 times the computed tokens. The interval misses 0, but the exact test
gives p = 0.125. It would take about 47 questions to show a gap of 20.0 points.

Costs are per question, without loading the model or computing the few-shot examples. Computed tokens are the
rows that a question would need alone. A run is on the frontier if no other on the same questions beats it in
both accuracy and computed tokens. Between equal methods, up to one comparison in 20 comes out better or worse
by chance. The best of many runs owes some of its lead to luck, so confirm it on new questions.
`)
}

func TestSentencesQualifyThemselves(t *testing.T) {
	const theirs = "11110000000000000000"
	for ours, want := range map[string]string{
		"11111111000000000000": "The interval misses 0, but the exact test gives p = 0.125.",
		"11110000000000000000": "to show a gap of 5.00 points.",
		"1":                    " on 1 question, ",
		"11":                   "One of the two is unfinished.",
	} {
		r := compared(t, testrun.Marked(search.Greedy, 100, theirs), testrun.Marked(search.Beam, 100, ours).With(func(d *testrun.Draft) { d.Questions = 20 }))
		if got := Sentence(r, r.Comparisons[0], r.Cost); !strings.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
}

func TestANarrowIntervalSaysWhatItRulesOut(t *testing.T) {
	// 1,300 wins and as many losses in 13,000 give an interval of 1.96 * sqrt(0.2 / 13,000) either way.
	r := compared(t, testrun.Marked(search.Greedy, 100, strings.Repeat("1011110000", 1300)), testrun.Marked(search.Beam, 100, strings.Repeat("0111110000", 1300)))
	expect(t, Sentence(r, r.Comparisons[0], r.Cost), "beam and greedy are about equal: +0.0 points (95% interval -0.8 to +0.8) on 13000 questions, "+
		"1300 won and 1300 lost, for 1.00 times the computed tokens. The interval rules out a difference of more than 0.8 points.")
	row := cellsOf(t, r)[1]
	expect(t, row["verdict"]+"|"+row["rules_out"][:6]+"|"+row["questions_needed"], "about equal|0.0076|")
}

func TestANarrowGainOfAJudgeSaysWhatItRulesOut(t *testing.T) {
	expect(t, judgeAdvice(judging.Summary{Scorer: "trust", Gain: new(0.0), GainCI95: &[2]float64{-0.011, 0.008}}),
		"E's AUC less P's is +0.00 (-0.01 to +0.01): that rules out a change of more than 0.02 from the scorer trust. It asks no judge, and costs no tokens.")
}

func TestTheTableMarksACostOfTheOldKind(t *testing.T) {
	old := testrun.Marked(search.Beam, 100, "00").WithEach(func(_ int, r *run.Result) { r.Cost.ChargedTokens = 0 })
	rows := RunTable(compared(t, testrun.Marked(search.Greedy, 100, "10"), old).Groups[0], compare.ComputedTokens)
	expect(t, rows[1][8]+"|"+rows[2][8], "frontier|cost of the old kind")
}

func TestTheLanguageTableLinesUpWideNames(t *testing.T) {
	inLanguages := func(model string, languages ...string) *testrun.Draft {
		d := testrun.Marked(search.Greedy, 100, "1011").WithEach(func(i int, r *run.Result) { r.Lang = languages[i/2] })
		return d.With(func(d *testrun.Draft) { d.Environment.Model, d.ModelSHA256 = model, model })
	}
	expect(t, aligned(LanguageTable(compared(t, inLanguages("abc", "de", "zh"), inLanguages("模型", "de", "de")).Groups[0], false)), `#  Run                   de      zh
1  greedy model=abc   50.0%  100.0%
2  greedy model=模型  75.0%       -
`)
}

// cellsOf returns each row by the names of its columns.
func cellsOf(t *testing.T, r *compare.Report) (table []map[string]string) {
	t.Helper()
	text := ComparisonCSV(r)
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte(byteOrderMark)))).ReadAll()
	if err != nil || !bytes.HasPrefix(text, []byte(ComparisonCSVStart)) {
		t.Fatalf("%v in %s", err, text)
	}
	for _, row := range rows[1:] {
		cells := map[string]string{}
		for i, name := range rows[0] {
			cells[name] = row[i]
		}
		table = append(table, cells)
	}
	return table
}

func TestComparisonCSV(t *testing.T) {
	table := cellsOf(t, threeMethods(t))
	expect(t, table[0]["name"]+table[0]["baseline"], "greedy")
	expect(t, table[1]["difference_low"], "-0.124118")
	for name, want := range map[string]string{
		"name": "beam", "correct": "11", "accuracy": "0.550000", "computed_tokens": "4500.000000", "frontier": "true",
		"baseline": "greedy", "difference_low": "0.090537", "p_value": "0.03125", "verdict": "better", "questions_needed": "", "cost_ratio": "75.000000",
		"nearest_cost_baseline": "self-consistency", "nearest_cost_difference_low": "0.006650",
	} {
		expect(t, name+"="+table[2][name], name+"="+want)
	}
}

func TestHostileNamesStayTextInAComparison(t *testing.T) {
	r := compared(t, testrun.Marked(search.Greedy, 100, "10").With(func(d *testrun.Draft) { d.Task, d.Environment.Model = "=1+1", hostile }))
	row := cellsOf(t, r)[0]
	expect(t, row["task"]+" "+row["model"], "'=1+1 "+Plain(hostile))
}

func TestTextStaysTextInLaTeX(t *testing.T) {
	draft := testrun.Marked(search.Greedy, 100, "10").With(func(d *testrun.Draft) { d.Task = `50%_of \input{x} & $y^2$` })
	r, err := compare.Runs(testrun.Runs(t, draft), compare.Options{Cost: compare.ComputedTokens})
	testkit.NoError(t, err)
	testkit.Contains(t, string(LaTeX(r)), `50\%\_of \textbackslash{}input\{x\} \& \$y\textasciicircum{}2\$ & Accuracy`)
	testkit.Contains(t, string(LaTeX(r)), `$50.0$\\{}\scriptsize$[9.5, 90.5]$`)
}
