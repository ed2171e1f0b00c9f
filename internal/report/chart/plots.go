package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stepbeam/stepbeam/internal/report"
	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/search"
)

const accuracyLabel = "Accuracy (%)"

// All returns every plot that a report has data for, with its cost on its own axis.
func All(r *compare.Report) (charts []*Chart) {
	for i, group := range r.Groups {
		if c := Cost(group, r.Cost); c != nil {
			if charts = append(charts, c); len(r.Groups) > 1 {
				c.Name += fmt.Sprintf("-%d", i+1)
			}
		}
	}
	for _, comparison := range r.Comparisons {
		if c := GainByLength(comparison); c != nil {
			charts = append(charts, c)
		}
	}
	for _, a := range r.Arms {
		charts = append(charts, OfArm(a)...)
	}
	return charts
}

// Colour returns an arm's, which is that of its method within the group.
func Colour(group compare.Group, a *compare.Arm) int {
	var methods []search.Method
	for _, member := range group.Arms {
		methods = append(methods, member.Method)
	}
	return blue + slices.Index(slices.Compact(methods), a.Method)%(len(palette)-blue)
}

// Cost plots a group's accuracy against its cost, or is nil if no arm has both.
func Cost(group compare.Group, axis compare.Axis) *Chart {
	c := &Chart{Name: "accuracy-against-cost", Title: "Accuracy against cost", Subject: group.Title}
	for _, frontier := range group.Frontiers(axis) {
		s := Series{Shape: line, Colour: grey}
		for _, a := range frontier {
			s.Points = append(s.Points, Point{X: a.Cost.On(axis), Y: 100 * *a.Accuracy})
		}
		if len(s.Points) > 1 {
			if len(c.Series) == 0 {
				s.Name = "frontier"
			}
			c.Series = append(c.Series, s)
		}
	}
	low, high := math.Inf(1), 0.0
	for mark, arms := range budgetsOf(group, axis) {
		s := Series{Name: nameOf(arms), Shape: dots, Colour: Colour(group, arms[0]), Mark: mark, Joined: len(arms) > 1, Hollow: !arms[0].Finished}
		for _, a := range arms {
			cost := a.Cost.On(axis)
			p := estimated(cost, *a.Accuracy, *a.CI95, fmt.Sprintf("%s for %s %s", tip(nameOf([]*compare.Arm{a}), *a.Accuracy, *a.CI95), report.Quantity(cost), axis.Unit()))
			if low, high = min(low, cost), max(high, cost); !a.Derived || !s.Joined { // a curve has too many to number
				p.Label = strconv.Itoa(a.Number)
			}
			for _, accuracy := range a.BySeed {
				p.Seeds = append(p.Seeds, 100*accuracy)
			}
			s.Points = append(s.Points, p)
		}
		c.Series = append(c.Series, s)
	}
	if high == 0 {
		return nil
	}
	c.X, c.Y = logAxis("Cost of a question in "+axis.Unit(), low, high), pointsAxis(accuracyLabel, c.Series...)
	return c
}

// budgetsOf returns the arms that can be plotted, with those that differ only by their budgets together, the cheapest first.
func budgetsOf(group compare.Group, axis compare.Axis) (sets [][]*compare.Arm) {
	for _, a := range group.Arms {
		if a.Accuracy == nil || a.Cost.On(axis) == 0 {
			continue
		}
		if i := slices.IndexFunc(sets, func(set []*compare.Arm) bool { return a.DiffersOnlyByBudget(set[0]) }); i >= 0 {
			sets[i] = append(sets[i], a)
		} else {
			sets = append(sets, []*compare.Arm{a})
		}
	}
	for _, set := range sets {
		slices.SortStableFunc(set, func(a, b *compare.Arm) int { return cmp.Compare(a.Cost.On(axis), b.Cost.On(axis)) })
	}
	return sets
}

// nameOf returns the words that all of some arms have in their names.
func nameOf(arms []*compare.Arm) string {
	words := slices.DeleteFunc(strings.Fields(arms[0].Name), func(word string) bool {
		return slices.ContainsFunc(arms, func(a *compare.Arm) bool { return !slices.Contains(strings.Fields(a.Name), word) })
	})
	if !arms[0].Finished {
		words = append(words, "(unfinished)")
	} else if len(arms) == 1 && len(arms[0].BySeed) > 0 {
		words = append(words, fmt.Sprintf("(%d seeds, a tick each)", len(arms[0].BySeed)))
	}
	return strings.Join(words, " ")
}

// GainByLength is nil unless the questions fall into several bins.
func GainByLength(comparison compare.Comparison) *Chart {
	if len(comparison.ByLength) < 2 {
		return nil
	}
	gains := Series{Shape: dots, Colour: blue}
	var categories []string
	for i, bin := range comparison.ByLength {
		lines := strconv.Itoa(bin.Lines[0])
		if bin.Lines[1] > bin.Lines[0] {
			lines += fmt.Sprintf("–%d", bin.Lines[1])
		}
		categories = append(categories, lines)
		gains.Points = append(gains.Points, estimated(float64(i), bin.Mean, bin.CI95, tip(fmt.Sprintf("%d questions", bin.Questions), bin.Mean, bin.CI95)))
	}
	x := categoryAxis("Lines in a chain (mean of the two runs)", categories)
	series := []Series{{Shape: line, Colour: grey, Points: []Point{{X: x.Min}, {X: x.Max}}}, gains}
	return &Chart{
		Name:  fmt.Sprintf("run-%d-over-%d-by-length", comparison.Ours.Number, comparison.Theirs.Number),
		Title: "Gain over " + comparison.Baseline + ", by chain length", Subject: comparison.Run,
		X: x, Y: pointsAxis("Gain (points)", series...), Series: series,
	}
}

// OfArm returns the plots that an arm has data for.
func OfArm(a *compare.Arm) []*Chart {
	var charts []*Chart
	for i, curve := range a.Curves {
		charts = append(charts, picks(fmt.Sprintf("curve-%d", i+1), curve))
	}
	charts = append(charts, byLanguage(a), byScore(a))
	if a.Chains != nil {
		charts = append(charts, distributions("p", "P, the generator's probability", a.Chains.P),
			distributions("c", "C, the judge's confidence", a.Chains.C), distributions("e", "E, the chain's score", a.Chains.E))
	}
	charts = slices.DeleteFunc(charts, func(c *Chart) bool { return c == nil })
	for _, c := range charts {
		c.Name, c.Subject = fmt.Sprintf("run-%d-%s", a.Number, c.Name), a.Name
	}
	return charts
}

// picks is nil for a pool of one sample, which makes no line.
func picks(name string, curve compare.Curve) *Chart {
	if len(curve.Points) < 2 {
		return nil
	}
	series := []Series{{Name: "pass@k", Colour: grey}, {Name: "vote", Colour: blue}, {Name: "best of k", Colour: orange}, {Name: "weighted vote", Colour: green}}
	for _, p := range curve.Points {
		for i, share := range []float64{p.Pass, p.Vote, p.Best, p.Weighted} {
			series[i].Shape, series[i].Points = line, append(series[i].Points, Point{X: float64(p.K), Y: 100 * share})
		}
	}
	return &Chart{
		Name: name, Title: "Picking from k samples by " + curve.Scorer,
		X: logAxis("Samples, k", 1, float64(len(curve.Points))), Y: pointsAxis(accuracyLabel, series...), Series: series,
	}
}

func byLanguage(a *compare.Arm) *Chart {
	var b accuracies
	for _, l := range a.Languages {
		if l.Accuracy != nil {
			b.add(l.Lang, l.Graded, *l.Accuracy, *l.CI95)
		}
	}
	return b.chart("language", "Language of the question")
}

func byScore(a *compare.Arm) *Chart {
	var b accuracies
	for _, bin := range a.ByScore {
		b.add(fmt.Sprintf("%.2f–%.2f", bin.Scores[0], bin.Scores[1]), bin.Results, *bin.Accuracy, *bin.CI95)
	}
	if a.Method.Traits().Scorer != nil {
		return b.chart("score", "E of the chosen chain")
	}
	return b.chart("score", "P of the chosen chain")
}

// accuracies are those of some categories.
type accuracies struct {
	categories []string
	points     []Point
}

func (b *accuracies) add(category string, results int, accuracy float64, interval [2]float64) {
	b.points = append(b.points, estimated(float64(len(b.points)), accuracy, interval, tip(fmt.Sprintf("%s, %d results", category, results), accuracy, interval)))
	b.categories = append(b.categories, category)
}

func (b *accuracies) chart(by, label string) *Chart {
	if len(b.points) < 2 {
		return nil
	}
	s := Series{Shape: dots, Colour: blue, Points: b.points}
	return &Chart{Name: "by-" + by, Title: "Accuracy by " + by, X: categoryAxis(label, b.categories), Y: pointsAxis(accuracyLabel, s), Series: []Series{s}}
}

// distributions gives each kind of chain the same area, so that the rarer one can be seen.
func distributions(name, label string, d *compare.Distributions) *Chart {
	if d == nil {
		return nil
	}
	c := &Chart{Name: name, Title: "Right and wrong chains by " + label[:1], X: tenthsAxis(label, d.Range)}
	outline := func(kind string, colour int, h compare.Histogram) {
		if h.Chains == 0 {
			return
		}
		s := Series{Name: fmt.Sprintf("%d %s, mean %.2f", h.Chains, kind, *h.Mean), Shape: area, Colour: colour, Points: []Point{{X: c.X.Min}}}
		edge := func(i int) float64 { return min(c.X.Max, c.X.Min+(c.X.Max-c.X.Min)*float64(i)/float64(len(h.Counts))) }
		for i, count := range h.Counts {
			share := 100 * float64(count) / float64(h.Chains)
			s.Points = append(s.Points, Point{X: edge(i), Y: share}, Point{X: edge(i + 1), Y: share})
		}
		s.Points = append(s.Points, Point{X: c.X.Max})
		c.Series = append(c.Series, s)
	}
	outline("wrong", orange, d.Wrong)
	outline("right", blue, d.Right)
	c.Y = pointsAxis("% of the right or wrong chains", c.Series...)
	return c
}

func tip(subject string, share float64, interval [2]float64) string {
	return fmt.Sprintf("%s: %s (%s)", subject, report.Percent(share), report.Interval(interval))
}
