package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stepbeam/stepbeam/search"
)

// A Group is the arms of one task that shared questions connect. Nothing compares across groups.
type Group struct {
	Title    string   `json:"title"` // no other group has it
	Warnings []string `json:"warnings"`
	Arms     []*Arm   `json:"-"` // the plainest method first, and the cheapest first within a method
}

// AllWarnings returns the group's own and those of its arms, each after the name of its subject.
func (g Group) AllWarnings() []string {
	all := []string{}
	for _, warning := range g.Warnings {
		all = append(all, g.Title+": "+warning)
	}
	for _, a := range g.Arms {
		for _, warning := range a.Warnings {
			all = append(all, a.Name+": "+warning)
		}
	}
	return all
}

// caveats say what makes the group's arms unlike each other.
func (g Group) caveats() []string {
	warnings, machines := []string{}, map[string]bool{}
	for _, a := range g.Arms {
		for _, r := range a.runs {
			for _, e := range r.Environments() {
				machines[fmt.Sprint(e.Devices, e.Threads, e.GPULayers, e.Server)] = true
			}
		}
	}
	if len(only(g.Arms, g.Arms[0].hasSameQuestions)) < len(g.Arms) {
		warnings = append(warnings, "the runs do not all have the same questions, so go by their paired differences and not by their accuracies")
	}
	if len(only(g.Arms, g.Arms[0].hasSameModel)) < len(g.Arms) {
		warnings = append(warnings, "the runs have different models, whose tokens need not cost the same")
	}
	if len(machines) > 1 {
		warnings = append(warnings, "the runs did not all have the same devices and threads, which affects their seconds")
	}
	return warnings
}

// plainness ranks the baselines first, the most usual of them first, and the searches last.
func plainness(method search.Method) int {
	others := len(search.Methods())
	if method.Guided() {
		return others + 1
	}
	return cmp.Or(method.Traits().Baseline, others)
}

// plainestFirst goes by one cost whatever the axis, so that the arms keep their numbers.
func plainestFirst(a, b *Arm) int {
	return cmp.Or(cmp.Compare(plainness(a.Method), plainness(b.Method)), cmp.Compare(a.Method, b.Method),
		cmp.Compare(a.Cost.On(PaperTokens), b.Cost.On(PaperTokens)), cmp.Compare(a.Name, b.Name))
}

func groupsOf(arms []*Arm) (groups []Group) {
	left := slices.Clone(arms)
	// The largest go first, so that an arm with no results yet finds a group to join.
	slices.SortStableFunc(left, func(a, b *Arm) int {
		return cmp.Or(cmp.Compare(a.Task, b.Task), cmp.Compare(len(b.marks), len(a.marks)))
	})
	for len(left) > 0 {
		members := []*Arm{left[0]}
		left = left[1:]
		for i := 0; i < len(members); i++ {
			left = slices.DeleteFunc(left, func(a *Arm) bool {
				joins := a.Task == members[i].Task && (len(a.marks) == 0 || a.sharesAQuestion(members[i]))
				if joins {
					members = append(members, a)
				}
				return joins
			})
		}
		slices.SortStableFunc(members, plainestFirst)
		groups = append(groups, Group{Title: oneLine(members[0].Task), Arms: members})
	}
	sets, numbered := map[string]int{}, map[string]int{}
	for _, group := range groups {
		sets[group.Title]++
	}
	for i, group := range groups {
		if numbered[group.Title]++; sets[group.Title] > 1 {
			groups[i].Title = fmt.Sprintf("%s, question set %d", group.Title, numbered[group.Title])
		}
	}
	return groups
}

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
