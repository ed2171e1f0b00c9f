// Package chart lays out a comparison's plots. A [Chart] holds every choice of data, range and
// tick, so the page draws the same plot that [Chart.Image] saves.
package chart

import (
	"math"
	"strconv"
)

// A Chart is one plot.
type Chart struct {
	Name    string   `json:"-"` // for its files: only letters, digits and hyphens
	Title   string   `json:"title"`
	Subject string   `json:"-"` // whose it is, which the page shows by other means
	X       Axis     `json:"x"`
	Y       Axis     `json:"y"`
	Series  []Series `json:"series"` // the last is on top
}

// An Axis is a range that holds every value.
type Axis struct {
	Label string  `json:"label"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Log   bool    `json:"log"`
	Ticks []Tick  `json:"ticks"`
}

// A Tick labels a value.
type Tick struct {
	Value float64 `json:"value"`
	Label string  `json:"label"`
}

// A Shape is how a series is drawn.
type Shape string

const (
	dots Shape = "dots" // with their intervals
	line Shape = "line" // dashed
	area Shape = "area" // a closed outline, lightly filled
)

// A Series is points of one shape and colour.
type Series struct {
	Name   string  `json:"name"` // "" keeps it out of the legend
	Shape  Shape   `json:"shape"`
	Colour int     `json:"colour"`           // an index into the palette
	Mark   int     `json:"-"`                // tells dots apart in an image, which has no labels
	Joined bool    `json:"joined,omitempty"` // dots on a line, with a band for their intervals
	Hollow bool    `json:"hollow,omitempty"`
	Points []Point `json:"points"`
}

// A Point has an interval, a label and a tip only among dots.
type Point struct {
	X     float64   `json:"x"`
	Y     float64   `json:"y"`
	Low   float64   `json:"low,omitempty"`
	High  float64   `json:"high,omitempty"`
	Seeds []float64 `json:"seeds,omitempty"` // each one's Y, where there are several
	Label string    `json:"label,omitempty"`
	Tip   string    `json:"tip,omitempty"`
}

// The palette's first colours. The page's style sheet has them in the same order.
const (
	grey = iota
	blue
	orange
	green
)

// estimated returns a dot for a share and its interval, in points.
func estimated(x, share float64, interval [2]float64, tip string) Point {
	return Point{X: x, Y: 100 * share, Low: 100 * interval[0], High: 100 * interval[1], Tip: tip}
}

// tenthsAxis runs from one multiple of 0.1 to another.
func tenthsAxis(label string, bounds [2]float64) Axis {
	axis := Axis{Label: label, Min: bounds[0], Max: bounds[1]}
	for _, hundredths := range tickValues(math.Round(100*axis.Min), math.Round(100*axis.Max)) {
		axis.Ticks = append(axis.Ticks, Tick{hundredths / 100, strconv.FormatFloat(hundredths/100, 'f', -1, 64)})
	}
	return axis
}

// pointsAxis holds the intervals of some series, from one multiple of ten to another.
func pointsAxis(label string, series ...Series) Axis {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range series {
		for _, p := range s.Points {
			if low, high = min(low, p.Y), max(high, p.Y); s.Shape == dots {
				low, high = min(low, p.Low), max(high, p.High)
			}
			for _, seed := range p.Seeds {
				low, high = min(low, seed), max(high, seed)
			}
		}
	}
	axis := Axis{Label: label, Min: 10 * math.Floor(low/10), Max: 10 * math.Ceil(high/10)}
	if axis.Min == axis.Max { // level lines
		axis.Min, axis.Max = max(0, axis.Min-10), min(100, axis.Max+10)
	}
	for _, value := range tickValues(axis.Min, axis.Max) {
		axis.Ticks = append(axis.Ticks, Tick{value, strconv.Itoa(int(value))})
	}
	return axis
}

// tickValues returns up to eight multiples of five.
func tickValues(low, high float64) (values []float64) {
	step := 5.0
	for (high-low)/step > 7 {
		step *= 2
	}
	for value := step * math.Ceil(low/step); value <= high; value += step {
		values = append(values, value)
	}
	return values
}

// logAxis is wide enough to hold two ticks, even for a single value.
func logAxis(label string, low, high float64) Axis {
	const margin = 2.3
	pad := max(1.3, margin/math.Sqrt(high/low))
	axis := Axis{Label: label + " (log scale)", Min: low / pad, Max: high * pad, Log: true}
	multiples := []float64{1, 2, 5}
	if axis.Max/axis.Min > 500 {
		multiples = multiples[:1]
	}
	for power := math.Floor(math.Log10(axis.Min)); power <= math.Log10(axis.Max); power++ {
		for _, multiple := range multiples {
			if value := multiple * math.Pow(10, power); value >= axis.Min && value <= axis.Max {
				axis.Ticks = append(axis.Ticks, Tick{value, strconv.FormatFloat(value, 'f', max(0, -int(power)), 64)})
			}
		}
	}
	return axis
}

// categoryAxis puts its categories at 0, 1, 2 and so on.
func categoryAxis(label string, categories []string) Axis {
	axis := Axis{Label: label, Min: -0.5, Max: float64(len(categories)) - 0.5}
	for i, category := range categories {
		axis.Ticks = append(axis.Ticks, Tick{float64(i), category})
	}
	return axis
}
