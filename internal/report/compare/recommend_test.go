package compare

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

var rivals = []search.Method{search.Greedy, search.SelfConsistency, search.WeightedVote, search.Beam}

// choiceAmong takes the marks of runs that each cost more than the one before.
func choiceAmong(t *testing.T, marks ...string) Choice {
	var drafts []*testrun.Draft
	for i := range marks {
		drafts = append(drafts, testrun.Marked(rivals[i], 100*(i+1), marks[i]))
	}
	r, err := Runs(testrun.Runs(t, drafts...), Options{Cost: ComputedTokens, AllPairs: true})
	testkit.NoError(t, err)
	return r.Choose()
}

func rightIn(right, of int) string { return strings.Repeat("1", right) + strings.Repeat("0", of-right) }

func TestTheChoiceIsTheCheapestThatNothingBeats(t *testing.T) {
	for _, c := range []struct {
		right   []int
		of      int
		want    search.Method
		verdict Verdict
	}{
		{[]int{10, 25, 27}, 40, search.SelfConsistency, Better},
		{[]int{10, 20, 35}, 40, search.WeightedVote, Better},
		{[]int{10, 11, 25}, 40, search.WeightedVote, Better},
		{[]int{10, 16, 12}, 40, search.Greedy, TooFew}, // six wins alone would tell, but not as one of three
		{[]int{200, 201, 150}, 400, search.Greedy, AboutEqual},
	} {
		got := choiceAmong(t, rightIn(c.right[0], c.of), rightIn(c.right[1], c.of), rightIn(c.right[2], c.of))
		if got.Arm.Method != c.want || got.Verdict != c.verdict || (got.QuestionsNeeded > c.of) != (c.verdict == TooFew) {
			t.Errorf("%v of %d: got %s, %s, %d", c.right, c.of, got.Arm.Method, got.Verdict, got.QuestionsNeeded)
		}
	}
}

var simulations = flag.Int("simulations", 40, "of equal methods, for each number of questions")

func TestEqualMethodsSeldomGiveAWinner(t *testing.T) {
	trials := *simulations
	random := rand.New(rand.NewPCG(20, 1))
	for _, questions := range []int{40, 150} {
		winners := 0
		for range trials {
			marks := make([]string, len(rivals))
			for range questions {
				ease := random.Float64()
				for i := range marks {
					marks[i] += map[bool]string{true: "1", false: "0"}[random.Float64() < ease]
				}
			}
			if choiceAmong(t, marks...).Verdict == Better {
				winners++
			}
		}
		if t.Logf("%d questions: %d winners in %d trials", questions, winners, trials); winners > trials/20 {
			t.Fail()
		}
	}
}
