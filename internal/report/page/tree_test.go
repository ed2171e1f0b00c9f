package page

import (
	"testing"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit"
	"github.com/stepbeam/stepbeam/search"
)

// In a vote, a candidate that the beams dropped may still be completed, and win.
func TestFatesInAVoteOfSearches(t *testing.T) {
	winner := search.Chain{ID: 5, Parent: 4, Finished: true, Reading: search.Reading{Answer: "7"}}
	got := treeOf(compare.Attempt{Result: &run.Result{}}, run.Trace{
		Rounds: []search.Round{
			{Step: 1, Candidates: []search.Chain{{ID: 1}, {ID: 2, ScoreIsBound: true}}, Kept: []int{1}},
			{Search: 1, Step: 1, Candidates: []search.Chain{{ID: 3}, {ID: 4}}, Kept: []int{3}},
			{Search: 1, Candidates: []search.Chain{winner}, Kept: []int{5}},
		},
		Chains: []search.Chain{winner}, Chosen: 5,
	})
	none := []step{}
	testkit.Equal(t, got.Nodes, []node{
		{Parent: -1, Fate: pruned, Steps: none},
		{Parent: -1, Fate: pruned, Bound: true, Steps: none},
		{Parent: -1, Search: 1, Fate: pruned, Steps: none},
		{Parent: -1, Search: 1, Fate: chosen, Steps: none},
		{Parent: 3, Search: 1, Fate: chosen, Steps: none, Ending: &ending{Answer: "7"}},
	})
}
