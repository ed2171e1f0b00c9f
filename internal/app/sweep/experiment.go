package sweep

import (
	"regexp"
	"slices"
	"strings"
)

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

const maxNameBytes = 120

// label names an experiment for people.
func (c *experiment) label() string {
	var words []string
	for _, flag := range c.shown {
		words = append(words, flag.String())
	}
	return strings.Join(words, " ")
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9.]+`)

// dirName is the label as one path element that no shell or file system minds. It ends
// in a part of the fingerprint, since the label leaves out what all the file's experiments share.
func (c *experiment) dirName() string {
	var name strings.Builder
	end := c.Experiment.Whole().Fingerprint()[:8]
	for _, flag := range c.shown {
		word := strings.Trim(unsafeInName.ReplaceAllString(strings.ToLower(flag.String()), "-"), "-.")
		if word != "" && name.Len()+len(word)+1+len(end) <= maxNameBytes {
			name.WriteString(word + "_")
		}
	}
	return name.String() + end
}

// chooseLabels shows an experiment's task and method, and each other flag that not all experiments share.
func chooseLabels(experiments []*experiment) {
	type setting struct{ name, value string }
	agreed, uses := make([]Flags, len(experiments)), map[setting]int{}
	for i, c := range experiments {
		agreed[i] = c.agreedFlags()
		for _, flag := range agreed[i] {
			uses[setting{flag.Name, flag.Value}]++
		}
	}
	for i, c := range experiments {
		c.shown = Flags{{Name: TaskKey, Value: c.Experiment.Task}, {Name: methodKey, Value: string(c.Experiment.Method)}}
		for _, flag := range agreed[i].without(TaskKey, methodKey) {
			if uses[setting{flag.Name, flag.Value}] < len(experiments) {
				c.shown = append(c.shown, flag)
			}
		}
	}
}

// agreedFlags returns the flags that all an experiment's points have alike. The others make no difference to it.
func (c *experiment) agreedFlags() Flags {
	return slices.DeleteFunc(slices.Clone(c.flags), func(flag Flag) bool {
		return slices.ContainsFunc(c.points, func(at point) bool { return at.flags.Value(flag.Name) != flag.Value })
	})
}
