package run

import "github.com/stepbeam/stepbeam/search"

// A rowTree numbers the rows that a pool's samples need after their prompt. Samples that start alike share rows.
// A curve prices the same samples in thousands of waves, and so reads their tokens only here.
type rowTree struct {
	paths   map[int][]int // by a sample's ID
	tokens  map[int]int   // likewise, those drawn
	sharers []int         // by row
	lastIn  []int         // by row, the latest wave to need it
	waves   int
}

func rowTreeOf(pool []search.Chain) *rowTree {
	type row struct {
		after int
		token string
	}
	t, numbers := &rowTree{paths: map[int][]int{}, tokens: map[int]int{}}, map[row]int{}
	for _, c := range pool {
		var path []int
		at := -1
		for _, token := range c.Draws.Tokens[:max(0, len(c.Draws.Tokens)-1)] { // nothing is drawn after the last
			next := row{at, token}
			if _, known := numbers[next]; !known {
				numbers[next], t.sharers = len(t.sharers), append(t.sharers, 0)
			}
			at = numbers[next]
			path = append(path, at)
			t.sharers[at]++
		}
		t.paths[c.ID], t.tokens[c.ID] = path, len(c.Draws.Tokens)
	}
	t.lastIn = make([]int, len(t.sharers))
	return t
}

// costOf returns that of drawing some samples together.
func (t *rowTree) costOf(wave []search.Chain) (cost search.Cost) {
	t.waves++
	for _, c := range wave {
		cost.GeneratedTokens += t.tokens[c.ID]
		for _, row := range t.paths[c.ID] {
			if t.lastIn[row] != t.waves {
				t.lastIn[row] = t.waves
				cost.ChargedTokens++
			}
		}
	}
	return cost
}

// lightened returns samples that are quick to replay: each has its text in one piece, and no tokens.
// A replay then charges only for the prompt, and a [rowTree] for the rest.
func lightened(pool []search.Chain) []search.Chain {
	light := make([]search.Chain, len(pool))
	for i, c := range pool {
		c.Steps, c.Closing, c.Draws = nil, c.Text(), &search.Draws{Prompt: c.Draws.Prompt}
		light[i] = c
	}
	return light
}
