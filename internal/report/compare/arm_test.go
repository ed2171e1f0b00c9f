package compare

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
)

func TestNamesHoldOnlyWhatTellsRunsApart(t *testing.T) {
	wide := func(d *draft) { d.Beams = 10 }
	for want, drafts := range map[string][]*draft{
		"greedy, beam":                     {beam("1").With(wide), greedy("1")},
		"beam beams=10, beam beams=5":      {beam("1").With(wide), beam("1")},
		"beam, beam lazy-judge":            {beam("1"), beam("1").With(func(d *draft) { d.LazyJudge = true })},
		"greedy style=cot, beam style=pal": {greedy("1"), beam("1").With(func(d *draft) { d.Style = "pal" })},
		"greedy, beam thinking":            {greedy("1"), beam("1").With(func(d *draft) { d.Thinking = true })},
		"greedy shuffle-options, beam deterministic": {
			greedy("1").With(func(d *draft) { d.ShuffleOptions = true }), beam("1").With(func(d *draft) { d.Deterministic = true }),
		},
		"dates beam, sums beam":             {beam("1"), beam("1").With(func(d *draft) { d.Task = "dates" })},
		"beam context=0, beam context=2048": {beam("1"), beam("1").With(func(d *draft) { d.Context = 2048 })},
	} {
		testkit.Equal(t, strings.Join(names(reportOf(t, drafts...).Arms), ", "), want)
	}
	reruns := testrun.Runs(t, beam("1"), beam("0"))
	testkit.Equal(t, names(compared(t, "", reruns...).Arms), []string{"beam dir=" + reruns[0].Path(), "beam dir=" + reruns[1].Path()})
}

func TestTheOrderOfTheRunsDoesNotMatter(t *testing.T) {
	runs := testrun.Runs(t, beam("1101"), vote(8, "0011"), vote(2, "10"), greedy("1000"))
	forwards, _ := json.Marshal(compared(t, "", runs...))
	slices.Reverse(runs)
	backwards, err := json.Marshal(compared(t, "", runs...))
	testkit.Equal(t, err, nil)
	testkit.Equal(t, string(backwards), string(forwards))
}

func TestCostsLeaveOutWhatIsPaidOnce(t *testing.T) {
	d := beam("1100").WithEach(func(_ int, r *run.Result) {
		r.Cost.JudgeTokens, r.RunSeconds, r.RunLoadSeconds = 3000, 7+5+r.RunSeconds/2, 7 // two questions were in flight
	})
	first := &d.Results[0].Cost
	first.ComputedTokens, first.PreambleTokens, first.PreambleSeconds = first.ComputedTokens+900, 900, 5
	testkit.Equal(t, column(Axes, reportOf(t, d).Arms[0].Cost.On), []float64{4000, 500, 5})
}

func TestTheCostRatioIsThatOfTheSharedQuestions(t *testing.T) {
	dearLater := greedy("1010").WithEach(func(i int, r *run.Result) { r.Cost.ChargedTokens *= 1 + i/2*9 })
	near(t, *reportOf(t, dearLater, beam("11")).Comparisons[0].CostRatio, 10)
}

func TestCostsAreTheRowsChargedUnlessNoneWereStored(t *testing.T) {
	shared := func(_ int, r *run.Result) { r.Cost.ComputedTokens = 20 }
	old := func(i int, r *run.Result) { r.Cost.ChargedTokens *= i }
	r := reportOf(t, greedy("10").WithEach(shared), beam("11").WithEach(shared).WithEach(old))
	testkit.Equal(t, column(r.Arms, func(a *Arm) []any { return []any{*a.Cost.ComputedTokens, *a.Evaluated, a.OldCosts, len(a.Warnings)} }),
		[][]any{{50.0, 20.0, 0, 0}, {260.0, 20.0, 1, 1}})
	near(t, *r.Comparisons[0].CostRatio, 260.0/50)
}

func TestTheFrontier(t *testing.T) {
	unfinished := vote(5, "11").With(func(d *draft) { d.Questions = 4 })
	r := reportOf(t, greedy("1000"), vote(2, "0100"), vote(4, "1110"), unfinished, vote(20, "1111"), beam("0110"))
	testkit.Equal(t, column(r.Arms, func(a *Arm) *bool { return a.Frontier }), []*bool{new(true), new(false), new(true), nil, new(true), new(false)})
	testkit.Equal(t, column(r.Groups[0].Frontiers(Seconds), names), [][]string{{"greedy", "self-consistency samples=4", "self-consistency samples=20"}})
}

func TestARunInMemoryNeedsNoTracesOrSeconds(t *testing.T) {
	derived := &run.Run{Results: beam("10").WithEach(func(_ int, r *run.Result) {
		r.Trace, r.RunSeconds, r.Cost.Seconds = "traces/000001.json.zst", 0, 0
	}).Results}
	r, err := Runs([]*run.Run{derived, {Results: greedy("00").Results}, {}}, Options{Cost: Seconds})
	testkit.Equal(t, err, nil)
	testkit.Equal(t, r.ReadTraces(t.Context(), nil), nil)
	a := r.Arms[2]
	testkit.Equal(t, []any{*a.Accuracy, a.Cost, a.Chains, a.Warnings}, []any{0.5, Cost{new(1000.0), new(500.0), nil}, (*Chains)(nil), []string{}})
	testkit.Equal(t, []any{r.Comparisons[0].Wins, r.Comparisons[0].CostRatio}, []any{1, (*float64)(nil)})
}

func TestQuantilesCutAtTheNearerEndOfATie(t *testing.T) {
	for values, want := range map[string]string{
		"1234444444": "123 4444444", "1222222334": "1222222 334", "1111111111": "1111111111", "4321": "1234", "": "",
		"0123456789abcde": "01234 56789 abcde",
	} {
		testkit.Equal(t, string(bytes.Join(quantiles([]byte(values), func(b byte) float64 { return float64(b) }), []byte(" "))), want)
	}
}

func TestAccuracyByScoreKeepsEqualScoresTogether(t *testing.T) {
	scores := []float64{0.9, 0.1, 0.2, 0.3, 0.4, 0.5, 0.5, 0.6, 0.7, 0.8}
	bins := reportOf(t, beam("1000011011").WithEach(func(i int, r *run.Result) { r.Score = scores[i] })).Arms[0].ByScore
	testkit.Equal(t, column(bins, func(b ScoreBin) []any { return []any{b.Scores, b.Results, *b.Accuracy} }),
		[][]any{{[2]float64{0.1, 0.5}, 6, 2.0 / 6}, {[2]float64{0.6, 0.9}, 4, 0.75}})
}
