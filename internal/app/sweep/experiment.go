package sweep

import "slices"

// An experiment is one run or, with a budget, one at a size that is yet to be chosen.
type experiment struct {
	Description
	flags  Flags // eval's; with a budget, they lack the size
	budget budget
	points []point // all that come to this experiment
	shown  Flags   // those that tell it from the other experiments
}

func (c *experiment) budgeted() bool { return c.budget != budget{} }

// inRunningOrder puts together the experiments that share a loaded generator, among them those that share
// a judge, and among those the ones that share prompts. Otherwise it keeps their order.
func inRunningOrder(experiments []*experiment) []*experiment {
	type group struct{ load, judge, prompt string }
	groups := func(c *experiment) []group {
		judge := "judged by " + c.Experiment.JudgeModelSHA256
		return []group{{load: c.Load}, {load: c.Load, judge: judge}, {c.Load, judge, c.Experiment.Prompts.Generator}}
	}
	first := map[group]int{}
	for i, c := range slices.Backward(experiments) {
		for _, g := range groups(c) {
			first[g] = i
		}
	}
	return slices.SortedStableFunc(slices.Values(experiments), func(a, b *experiment) int {
		return slices.CompareFunc(groups(a), groups(b), func(g, h group) int { return first[g] - first[h] })
	})
}
