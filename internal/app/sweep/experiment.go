package sweep

import "slices"

// A cell is one experiment or, with a budget, one at a size that is yet to be chosen.
type cell struct {
	Description
	flags  Flags // eval's; with a budget, they lack the size
	budget budget
	points []point // all that come to this cell
	shown  Flags   // those that tell it from the other cells
}

func (c *cell) budgeted() bool { return c.budget != budget{} }

// inRunningOrder puts together the cells that share a loaded generator, among them those that share
// a judge, and among those the ones that share prompts. Otherwise it keeps their order.
func inRunningOrder(cells []*cell) []*cell {
	type group struct{ load, judge, prompt string }
	groups := func(c *cell) []group {
		judge := "judged by " + c.Experiment.JudgeModelSHA256
		return []group{{load: c.Load}, {load: c.Load, judge: judge}, {c.Load, judge, c.Experiment.Prompts.Generator}}
	}
	first := map[group]int{}
	for i, c := range slices.Backward(cells) {
		for _, g := range groups(c) {
			first[g] = i
		}
	}
	return slices.SortedStableFunc(slices.Values(cells), func(a, b *cell) int {
		return slices.CompareFunc(groups(a), groups(b), func(g, h group) int { return first[g] - first[h] })
	})
}
