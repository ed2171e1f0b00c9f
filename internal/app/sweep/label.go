package sweep

import (
	"regexp"
	"slices"
	"strings"
)

const maxNameBytes = 120

// label names a cell for people.
func (c *cell) label() string {
	var words []string
	for _, flag := range c.shown {
		words = append(words, flag.String())
	}
	return strings.Join(words, " ")
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9.]+`)

// dirName is the label as one path element that no shell or file system minds. It ends
// in a part of the fingerprint, since the label leaves out what all the file's cells share.
func (c *cell) dirName() string {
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

// chooseLabels shows a cell's task and method, and each other flag that not all cells share.
func chooseLabels(cells []*cell) {
	type setting struct{ name, value string }
	agreed, uses := make([]Flags, len(cells)), map[setting]int{}
	for i, c := range cells {
		agreed[i] = c.agreedFlags()
		for _, flag := range agreed[i] {
			uses[setting{flag.Name, flag.Value}]++
		}
	}
	for i, c := range cells {
		c.shown = Flags{{Name: TaskKey, Value: c.Experiment.Task}, {Name: methodKey, Value: string(c.Experiment.Method)}}
		for _, flag := range agreed[i].without(TaskKey, methodKey) {
			if uses[setting{flag.Name, flag.Value}] < len(cells) {
				c.shown = append(c.shown, flag)
			}
		}
	}
}

// agreedFlags returns the flags that all a cell's points have alike. The others make no difference to it.
func (c *cell) agreedFlags() Flags {
	return slices.DeleteFunc(slices.Clone(c.flags), func(flag Flag) bool {
		return slices.ContainsFunc(c.points, func(at point) bool { return at.flags.Value(flag.Name) != flag.Value })
	})
}
