package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Blue and orange, which also mean right and wrong, differ for the colour-blind too. The first
// few differ in lightness, and in grey every series also has a mark and dashes of its own.
var palette = []color.NRGBA{
	{0x6b, 0x72, 0x80, 0xff}, {0x0b, 0x3d, 0x91, 0xff}, {0xf0, 0x8c, 0x1a, 0xff}, {0x0f, 0x86, 0x66, 0xff}, {0x94, 0x4a, 0xb8, 0xff},
	{0xc2, 0x37, 0x6c, 0xff}, {0x8a, 0x74, 0x00, 0xff}, {0x0b, 0x87, 0xa0, 0xff}, {0x7a, 0x52, 0x3a, 0xff},
}

var (
	marks = []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}, draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.PlusGlyph{},
	}
	dashes = [][]vg.Length{{1, 2}, nil, {5, 2}, {5, 2, 1, 2}}
)

const capWidth = vg.Length(2)

func (s Series) stroke() draw.LineStyle {
	return draw.LineStyle{Color: palette[s.Colour], Width: 1, Dashes: dashes[s.Colour%len(dashes)]}
}

func (s Series) glyph() draw.GlyphStyle {
	return draw.GlyphStyle{Color: palette[s.Colour], Radius: 2.5, Shape: marks[s.Mark%len(marks)]}
}

func (s Series) tint() color.Color {
	colour := palette[s.Colour]
	colour.A = 0x30
	return colour
}

// Plot implements [plot.Plotter].
func (s Series) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var middle, lows, highs []vg.Point
	for _, point := range s.Points {
		at := func(value float64) vg.Point { return vg.Point{X: x(point.X), Y: y(value)} }
		middle, lows, highs = append(middle, at(point.Y)), append(lows, at(point.Low)), append(highs, at(point.High))
	}
	switch {
	case s.Shape == area:
		c.FillPolygon(s.tint(), middle)
	case s.Joined:
		slices.Reverse(lows)
		c.FillPolygon(s.tint(), append(highs, lows...))
	}
	if s.Shape != dots || s.Joined {
		c.StrokeLines(s.stroke(), middle)
	}
	if s.Shape != dots {
		return
	}
	thin := draw.LineStyle{Color: palette[s.Colour], Width: 0.6}
	tick := func(at vg.Point, left, right vg.Length) { c.StrokeLine2(thin, at.X-left, at.Y, at.X+right, at.Y) }
	for i, point := range s.Points {
		if !s.Joined {
			c.StrokeLines(thin, []vg.Point{lows[i], highs[i]})
			tick(lows[i], capWidth, capWidth)
			tick(highs[i], capWidth, capWidth)
		}
		for _, seed := range point.Seeds {
			tick(vg.Point{X: middle[i].X, Y: y(seed)}, -2*capWidth, 4*capWidth)
		}
		c.DrawGlyph(s.glyph(), middle[i])
	}
}

// drawKey draws a sample of the series for the legend.
func (s Series) drawKey(c draw.Canvas, left vg.Point) {
	if s.Shape != dots || s.Joined {
		c.StrokeLine2(s.stroke(), left.X, left.Y, left.X+keyWidth, left.Y)
	}
	if s.Shape == dots {
		c.DrawGlyph(s.glyph(), vg.Point{X: left.X + keyWidth/2, Y: left.Y})
	}
}
