package sweep

import "slices"

// maxPoints bounds a file's combinations, before any are found to be the same experiment.
const maxPoints = 1000

// An axis is the values of one key. It has at least one.
type axis []Flag

func (a axis) name() string { return a[0].Name }

type grid struct {
	name string
	line int
	axes []axis
}

// A point is one value from each of a grid's axes.
type point struct {
	flags Flags
	grid  string
	line  int // the grid's
}

func (g *grid) set(a axis) {
	if i := slices.IndexFunc(g.axes, func(old axis) bool { return old.name() == a.name() }); i >= 0 {
		g.axes[i] = a
	} else {
		g.axes = append(g.axes, a)
	}
}

// size counts the points, up to one more than the limit.
func (g *grid) size() int {
	size := 1
	for _, a := range g.axes {
		size = min(size*len(a), maxPoints+1)
	}
	return size
}

// expand lists a grid's points, the last axis changing fastest.
func (g *grid) expand() []point {
	points := make([]point, g.size())
	for i := range points {
		flags, rest := make(Flags, len(g.axes)), i
		for j, a := range slices.Backward(g.axes) {
			flags[j], rest = a[rest%len(a)], rest/len(a)
		}
		points[i] = point{flags, g.name, g.line}
	}
	return points
}
