package chart

import (
	"bytes"
	"image/color"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/stepbeam/stepbeam/internal/report"
)

// A Format is a kind of image, and its files' extension.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf" // with no title, since a paper gives it a caption
)

// An image is as wide as a column of a two-column paper, so that its letters keep their size there.
const (
	imageWidth, plotHeight = 3.3 * vg.Inch, 2.2 * vg.Inch
	fontSize, margin       = vg.Length(8), vg.Length(3)
	keyWidth               = 3 * fontSize
	pngDPI                 = 300
)

// Image draws the chart on white, with its legend below, where it can cover no data.
func (c *Chart) Image(format Format) ([]byte, error) {
	p := plot.New()
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{Y: 0xe0}
	p.Add(grid)
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label} {
		style.Font.Variant, style.Font.Size = "Sans", fontSize
	}
	label := p.X.Label.TextStyle
	label.XAlign, label.YAlign = draw.XLeft, draw.YTop
	height := plotHeight
	if format != PDF {
		p.Title.Text, p.Title.Padding = wrap(c.Subject, label, imageWidth-2*margin)+"\n"+wrap(c.Title, label, imageWidth-2*margin), margin
		height += label.Height(p.Title.Text)
	}
	names, legendHeight := make([]string, len(c.Series)), vg.Length(0)
	for i, s := range c.Series {
		if p.Add(s); s.Name != "" {
			names[i] = wrap(s.Name, label, imageWidth-keyWidth-3*margin)
			legendHeight += label.Height(names[i]) + margin/2
		}
	}
	c.X.apply(&p.X)
	c.Y.apply(&p.Y)
	p.X.Label.Text = "" // on a log scale, the library would narrow the plot to make room for it

	canvas := format.canvas(imageWidth, height+legendHeight+margin)
	whole := draw.New(canvas)
	whole.FillPolygon(color.White, []vg.Point{whole.Min, {X: whole.Max.X}, whole.Max, {Y: whole.Max.Y}})
	p.Draw(draw.Crop(whole, margin, -2*margin, legendHeight+3*margin+fontSize, -margin))
	whole.FillText(label, vg.Point{X: (imageWidth + keyWidth - label.Width(c.X.Label)) / 2, Y: legendHeight + 3*margin + fontSize}, c.X.Label)
	top := legendHeight + margin
	for i, s := range c.Series {
		if s.Name != "" {
			s.drawKey(whole, vg.Point{X: margin, Y: top - fontSize/2})
			whole.FillText(label, vg.Point{X: 2*margin + keyWidth, Y: top}, names[i])
			top -= label.Height(names[i]) + margin/2
		}
	}
	var image bytes.Buffer
	_, err := canvas.WriteTo(&image)
	return image.Bytes(), err
}

func (f Format) canvas(width, height vg.Length) vg.CanvasWriterTo {
	switch f {
	case SVG:
		return vgsvg.New(width, height)
	case PDF:
		return latin1PDF{vgpdf.New(width, height)}
	}
	return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))}
}

// A latin1PDF writes text in the encoding of the font that the PDF embeds.
type latin1PDF struct{ *vgpdf.Canvas }

func (c latin1PDF) FillString(face font.Face, at vg.Point, text string) {
	encoded, _ := encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(text) // it replaces what would fail
	c.Canvas.FillString(face, at, strings.ReplaceAll(encoded, "\x1a", "?"))
}

func (a Axis) apply(to *plot.Axis) {
	var ticks plot.ConstantTicks
	for _, tick := range a.Ticks {
		ticks = append(ticks, plot.Tick{Value: tick.Value, Label: text(tick.Label)})
	}
	to.Label.Text, to.Min, to.Max, to.Tick.Marker, to.Tick.Length = a.Label, a.Min, a.Max, ticks, margin
	if a.Log {
		to.Scale = plot.LogScale{}
	}
}

// wrap breaks a label between its words.
func wrap(label string, style draw.TextStyle, width vg.Length) string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text(label)) {
		if last := &lines[len(lines)-1]; *last == "" || style.Width(*last+" "+word) <= width {
			*last = strings.TrimSpace(*last + " " + word)
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

// text keeps a label to one line of characters that XML allows, and of a length that an image can hold.
func text(label string) string {
	const longest = 160
	label = strings.NewReplacer("\n", " ", "\t", " ", "\uFFFE", "\uFFFD", "\uFFFF", "\uFFFD").Replace(report.Plain(label))
	if runes := []rune(label); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return label
}
