package page

import (
	"math"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/search"
)

// A tree is one question's search. assets/tree.js has the same types.
type tree struct {
	Status search.Status `json:"status"`
	Error  string        `json:"error,omitempty"`
	Nodes  []node        `json:"nodes"` // each after its parent
}

// A fate is what the search did with a candidate.
type fate string

const (
	chosen fate = "chosen" // it is, or leads to, the chain in the results
	kept   fate = "kept"   // it is, or leads to, another that the answer was picked from
	pruned fate = "pruned" // at once, or after some steps as a beam
)

// A node is a candidate.
type node struct {
	Parent      int                 `json:"parent"` // an index, or -1
	Search      int                 `json:"search,omitempty"`
	Fate        fate                `json:"fate"`
	Count       int                 `json:"count"`
	Score       float64             `json:"score"`
	Bound       bool                `json:"bound,omitempty"`
	CutOff      bool                `json:"cutOff,omitempty"`
	Interrupted search.Interruption `json:"interrupted,omitempty"`
	Prelude     string              `json:"prelude,omitempty"`
	Steps       []step              `json:"steps"`
	Closing     string              `json:"closing,omitempty"`
	Ending      *ending             `json:"ending,omitempty"`
}

type step struct {
	Text          string   `json:"text"`
	P             float64  `json:"p"`
	C             *float64 `json:"c"`
	Miscalculated string   `json:"miscalculated,omitempty"`
}

// An ending is how a finished chain was read. Only those that the answer was picked from were.
type ending struct {
	Answer  search.Answer `json:"answer"`
	Correct *bool         `json:"correct"`
	Error   string        `json:"error,omitempty"`
}

func treeOf(attempt compare.Attempt, trace run.Trace) tree {
	t := tree{Status: attempt.Status, Error: attempt.Error, Nodes: []node{}}
	places := map[int]int{} // by ID
	for _, round := range trace.Rounds {
		for _, c := range round.Candidates {
			n := nodeOf(c, round.Search)
			if parent, ok := places[c.Parent]; ok {
				n.Parent, n.Prelude = parent, ""
			}
			places[c.ID], t.Nodes = len(t.Nodes), append(t.Nodes, n)
		}
	}
	for _, c := range trace.Chains {
		t.mark(places, c.ID, kept)
		if i, ok := places[c.ID]; ok && c.Finished {
			t.Nodes[i].Ending = &ending{Answer: c.Answer, Error: c.Failure}
			if attempt.Gold != "" {
				t.Nodes[i].Ending.Correct = new(attempt.Run.IsGold(*attempt.Result, trace, c.Answer))
			}
		}
	}
	t.mark(places, trace.Chosen, chosen)
	return t
}

// mark gives a fate to a candidate and its ancestors.
func (t tree) mark(places map[int]int, id int, f fate) {
	i, ok := places[id]
	for ; ok && i >= 0 && t.Nodes[i].Fate != f; i = t.Nodes[i].Parent {
		t.Nodes[i].Fate = f
	}
}

func nodeOf(c search.Chain, inSearch int) node {
	n := node{
		Parent: -1, Search: inSearch, Fate: pruned, Count: c.Count, Score: rounded(c.Score), Bound: c.ScoreIsBound,
		CutOff: c.CutOff, Interrupted: c.Interrupted, Prelude: c.Prelude, Closing: c.Closing, Steps: make([]step, len(c.Steps)),
	}
	for i, s := range c.Steps {
		if n.Steps[i] = (step{Text: s.Text, P: rounded(s.P), Miscalculated: s.Miscalculated}); s.C != nil {
			n.Steps[i].C = new(rounded(*s.C))
		}
	}
	return n
}

// rounded keeps the digits that the page shows. The rest would not compress.
func rounded(value float64) float64 { return math.Round(100*value) / 100 }
