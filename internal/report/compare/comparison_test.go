package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/badinput"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/run/stats"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

func TestOnlySharedGradedQuestionsArePaired(t *testing.T) {
	ungraded := func(_ int, r *run.Result) {
		if r.Record == 6 {
			r.Gold, r.Correct = "", nil
		}
	}
	r := reportOf(t, greedy("001101-0").WithEach(ungraded), beam("11101110").WithEach(ungraded))
	c := r.Comparisons[0]
	testkit.Equal(t, []int{c.Questions, c.Wins, c.Losses}, []int{6, 3, 1})
	testkit.Equal(t, c.Difference, stats.Paired([]float64{1, 1, 0, -1, 1, 0}))
	near(t, c.Accuracy, 4.0/6)
	near(t, c.BaselineAccuracy, 2.0/6)
	testkit.Equal(t, len(r.Groups[0].Warnings), 1)
	testkit.Equal(t, strings.Contains(r.Groups[0].Warnings[0], "do not all have the same questions"), true)
}

func TestQuestionsAreKnownByTheirTextAndNotTheirIDs(t *testing.T) {
	renumbered := beam("1100").WithEach(func(i int, r *run.Result) {
		r.ID, r.Record, r.Question = fmt.Sprint(4-i), 4-i, " "+r.Question+"\r\n"
	})
	c := reportOf(t, greedy("1100"), renumbered).Comparisons[0]
	testkit.Equal(t, []int{c.Questions, c.Wins, c.Losses}, []int{4, 0, 0})

	r := reportOf(t, greedy("1100"), beam("1100").WithEach(func(_ int, r *run.Result) { r.Question += " And why?" }))
	testkit.Equal(t, pairs(r), nil)
	testkit.Equal(t, column(r.Groups, func(g Group) string { return g.Title }), []string{"sums, question set 1", "sums, question set 2"})
}

func TestCopiesOfAQuestionAddNoEvidence(t *testing.T) {
	const theirs, ours = "0001100110", "1111100100"
	thrice := func(d *draft, vary func(n int, r *run.Result)) *draft {
		d.Results, d.Questions = slices.Repeat(d.Results, 3), 3*d.Questions
		return d.WithEach(func(i int, r *run.Result) { vary(i/len(ours), r) })
	}
	repeat := func(n int, r *run.Result) { r.Repeat = n + 1 }
	translate := func(n int, r *run.Result) {
		r.Lang = []string{"de", "en", "zh"}[n]
		r.ID, r.Question = r.Lang+r.ID, r.Lang+r.Question
	}
	once := reportOf(t, greedy(theirs), beam(ours))
	for kind, drafts := range map[string][]*draft{
		"seeds":        {greedy(theirs), beam(ours), seeded(1, beam(ours)), seeded(2, beam(ours))},
		"repeats":      {thrice(greedy(theirs), repeat), thrice(beam(ours), repeat)},
		"translations": {thrice(greedy(theirs), translate), thrice(beam(ours), translate)},
	} {
		t.Run(kind, func(t *testing.T) {
			r := reportOf(t, drafts...)
			testkit.Equal(t, []int{len(r.Arms), r.Arms[1].Questions, r.Arms[1].Independent, r.Comparisons[0].Questions}, []int{2, 30, 10, 10})
			testkit.Equal(t, r.Comparisons[0].Difference, once.Comparisons[0].Difference)
			near(t, r.Arms[1].CI95[0], once.Arms[1].CI95[0])
		})
	}
}

func TestAQuestionGainsTheShareOfItsAttempts(t *testing.T) {
	c := reportOf(t, greedy("010"), beam("110"), seeded(1, beam("000"))).Comparisons[0]
	testkit.Equal(t, c.Difference, stats.Paired([]float64{0.5, -0.5, 0}))
}

func TestVerdicts(t *testing.T) {
	marks := func(right int) string { return strings.Repeat("1", right) + strings.Repeat("0", 20-right) }
	for right, want := range map[int]Verdict{16: Better, 14: TooFew, 10: TooFew, 5: TooFew, 4: Worse} {
		c := reportOf(t, greedy(marks(10)), beam(marks(right))).Comparisons[0]
		testkit.Equal(t, c.Verdict, want)
		testkit.Equal(t, c.QuestionsNeeded != nil && *c.QuestionsNeeded > 20, want == TooFew)
		testkit.Equal(t, c.MayBeChance(), false)
	}
	among := reportOf(t, greedy(marks(10)), vote(2, marks(10)), vote(3, marks(16)), vote(4, marks(20)))
	testkit.Equal(t, column(among.Comparisons, Comparison.MayBeChance), []bool{false, true, false})
	testkit.Equal(t, column([]int{7, 99, 101, 1319}, roundedUp), []int{7, 99, 110, 1400})
}

func TestBaselines(t *testing.T) {
	runs := testrun.Runs(t, beam("11"), vote(2, "10"), vote(8, "00"), greedy("10"))
	const few, many = "self-consistency samples=2", "self-consistency samples=8"
	r := compared(t, "", runs...)
	testkit.Equal(t, pairs(r), []string{few + " / greedy", many + " / greedy", "beam / greedy", "beam / " + many})
	testkit.Equal(t, column(r.Comparisons, func(c Comparison) bool { return c.NearestCost }), []bool{false, false, false, true})

	clp := testrun.Marked(search.CLP, 250, "11").Write(t, t.TempDir())
	testkit.Equal(t, pairs(compared(t, "", runs[1], runs[2], runs[3], clp))[2:], []string{"clp / greedy", "clp / " + few})

	for _, baseline := range []string{runs[2].Path() + "/", many, "3"} {
		testkit.Equal(t, pairs(compared(t, baseline, runs...)), []string{"greedy / " + many, few + " / " + many, "beam / " + many})
	}
	if _, err := Runs(runs, Options{Cost: Seconds, Baseline: "direct"}); !badinput.Is(err) {
		t.Errorf("an absent baseline gave %v", err)
	}
}

func TestEachModelHasItsOwnBaseline(t *testing.T) {
	large := func(d *draft) { d.Environment.Model, d.ModelSHA256 = "/models/large.gguf", "other" }
	runs := testrun.Runs(t, greedy("10"), beam("11"), greedy("11").With(large), beam("11").With(large))
	for _, baseline := range []string{"", "greedy"} {
		testkit.Equal(t, pairs(compared(t, baseline, runs...)), []string{
			"greedy model=small / greedy model=large", "beam model=large / greedy model=large", "beam model=small / greedy model=small",
		})
	}
}

func TestASearchOfThoughtsIsComparedWithBaselinesThatThink(t *testing.T) {
	thinks := func(d *draft) { d.Thinking = true }
	r := reportOf(t, greedy("10"), vote(8, "10"), vote(2, "11").With(thinks), beam("11").With(thinks))
	testkit.Equal(t, pairs(r)[2:], []string{"beam thinking / self-consistency samples=2 thinking"})
}

func TestGainsByLengthGoByBothRunsChains(t *testing.T) {
	lines := func(short, long int) func(int, *run.Result) {
		return func(i int, r *run.Result) { r.Chain = strings.Repeat("A step.\n\n", []int{short, long}[i/5]) }
	}
	bins := reportOf(t, greedy("1111100000").WithEach(lines(1, 4)), beam("1111111110").WithEach(lines(3, 8))).Comparisons[0].ByLength
	testkit.Equal(t, bins, []LengthBin{
		{[2]int{2, 2}, 5, stats.Paired([]float64{0, 0, 0, 0, 0})},
		{[2]int{6, 6}, 5, stats.Paired([]float64{1, 1, 1, 1, 0})},
	})
}
