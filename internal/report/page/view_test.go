package page

import (
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

func TestThePageSaysWhatIsRuledOutAndWhichCostsAreOld(t *testing.T) {
	marks := strings.Repeat("10", 200)
	old := testrun.Marked(search.Beam, 100, marks).WithEach(func(_ int, r *run.Result) { r.Cost.ChargedTokens = 0 })
	r, err := compare.Runs(testrun.Runs(t, testrun.Marked(search.Greedy, 100, marks), old), compare.Options{Cost: compare.ComputedTokens})
	testkit.NoError(t, err)
	group := groupViewOf(r, r.Groups[0])
	testkit.Equal(t, group.Comparisons[0].Verdict, compare.AboutEqual)
	testkit.Contains(t, group.Comparisons[0].Sentences[r.Cost], "rules out a difference of more than 1.0 points")
	testkit.Contains(t, strings.Join(group.Warnings, "\n"), "beam: 400 of 400 results have a cost of the old kind")
}
