package compare

import (
	"cmp"
	"slices"
)

// Frontiers returns a frontier for each set of two or more finished arms with the very same
// questions: those that no other of the set beats in both accuracy and cost, the cheapest first.
func (g Group) Frontiers(axis Axis) (frontiers [][]*Arm) {
	for _, rivals := range rivalsAmong(g.Arms, axis) {
		frontiers = append(frontiers, unbeaten(rivals, axis))
	}
	return frontiers
}

func markFrontier(arms []*Arm, axis Axis) {
	for _, rivals := range rivalsAmong(arms, axis) {
		frontier := unbeaten(rivals, axis)
		for _, a := range rivals {
			a.Frontier = new(slices.Contains(frontier, a))
		}
	}
}

// rivalsAmong leaves out unfinished arms: quick questions finish first, and are seldom typical.
func rivalsAmong(arms []*Arm, axis Axis) (sets [][]*Arm) {
	for _, a := range arms {
		if !a.Finished || a.Accuracy == nil || a.Cost.On(axis) == 0 {
			continue
		}
		if i := slices.IndexFunc(sets, func(set []*Arm) bool { return a.hasSameQuestions(set[0]) }); i >= 0 {
			sets[i] = append(sets[i], a)
		} else {
			sets = append(sets, []*Arm{a})
		}
	}
	return slices.DeleteFunc(sets, func(set []*Arm) bool { return len(set) < 2 })
}

func unbeaten(rivals []*Arm, axis Axis) (frontier []*Arm) {
	cheaperOrBetter := func(a, b *Arm) int {
		return cmp.Or(cmp.Compare(a.Cost.On(axis), b.Cost.On(axis)), cmp.Compare(*b.Accuracy, *a.Accuracy))
	}
	for _, a := range slices.SortedStableFunc(slices.Values(rivals), cheaperOrBetter) {
		if last := len(frontier) - 1; last < 0 || *a.Accuracy > *frontier[last].Accuracy || cheaperOrBetter(a, frontier[last]) == 0 {
			frontier = append(frontier, a)
		}
	}
	return frontier
}
