package chart

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/stepbeam/stepbeam/internal/report"
)

// A Format is a kind of image, and its files' extension.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PNG Format = "png"
)

// Blue and orange, which also mean right and wrong, differ for the colour-blind too.
var palette = []color.NRGBA{
	{0x6b, 0x72, 0x80, 0xff}, {0x1f, 0x6f, 0xc5, 0xff}, {0xc9, 0x5a, 0x0c, 0xff}, {0x0f, 0x86, 0x66, 0xff}, {0x94, 0x4a, 0xb8, 0xff},
	{0xc2, 0x37, 0x6c, 0xff}, {0x8a, 0x74, 0x00, 0xff}, {0x0b, 0x87, 0xa0, 0xff}, {0x7a, 0x52, 0x3a, 0xff},
}

const (
	plotWidth, plotHeight = 6 * vg.Inch, 4 * vg.Inch
	margin                = 10 * vg.Length(1)
	pngDPI                = 150
)

// Image draws the chart on white, with its legend to the right, where it can cover no data.
func (c *Chart) Image(format Format) ([]byte, error) {
	p := plot.New()
	p.Title.Text, p.Title.Padding = text(c.Subject)+"\n"+text(c.Title), margin
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{Y: 0xe0}
	p.Add(grid)

	legend := plot.NewLegend()
	legend.Top, legend.Left, legend.Padding, legend.TextStyle.Font.Size = true, true, 3, 10
	for _, style := range []*draw.TextStyle{
		&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &legend.TextStyle,
	} {
		style.Font.Variant = "Sans"
	}
	var legendWidth, legendHeight vg.Length
	for _, s := range c.Series {
		thumbnail, err := s.addTo(p)
		if err != nil {
			return nil, err
		}
		if name := text(s.Name); name != "" {
			legend.Add(name, thumbnail)
			legendWidth = max(legendWidth, legend.ThumbnailWidth+legend.TextStyle.Width(name)+2*margin)
			legendHeight += legend.TextStyle.Height(name) + legend.Padding
		}
	}
	c.X.apply(&p.X)
	c.Y.apply(&p.Y)

	const aboveLegend = 5 * margin
	width := max(plotWidth, p.Title.TextStyle.Width(p.Title.Text)+2*margin)
	canvas := format.canvas(width+legendWidth, max(plotHeight, aboveLegend+legendHeight+margin))
	whole := draw.New(canvas)
	whole.FillPolygon(color.White, []vg.Point{whole.Min, {X: whole.Max.X}, whole.Max, {Y: whole.Max.Y}})
	p.Draw(draw.Crop(whole, margin, -legendWidth-margin, margin, -margin))
	legend.Draw(draw.Crop(whole, width, 0, 0, -aboveLegend))
	var image bytes.Buffer
	_, err := canvas.WriteTo(&image)
	return image.Bytes(), err
}

func (f Format) canvas(width, height vg.Length) vg.CanvasWriterTo {
	if f == SVG {
		return vgsvg.New(width, height)
	}
	return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))}
}

func (a Axis) apply(to *plot.Axis) {
	var ticks plot.ConstantTicks
	for _, tick := range a.Ticks {
		ticks = append(ticks, plot.Tick{Value: tick.Value, Label: text(tick.Label)})
	}
	to.Label.Text, to.Min, to.Max, to.Tick.Marker = a.Label, a.Min, a.Max, ticks
	if a.Log {
		to.Scale = plot.LogScale{}
	}
}

// points lets the plotters read a series.
type points []Point

func (p points) Len() int                         { return len(p) }
func (p points) XY(i int) (x, y float64)          { return p[i].X, p[i].Y }
func (p points) YError(i int) (low, high float64) { return p[i].Y - p[i].Low, p[i].High - p[i].Y }
func (p points) Label(i int) string               { return p[i].Label }

func (s Series) addTo(p *plot.Plot) (plot.Thumbnailer, error) {
	colour, data := palette[s.Colour], points(s.Points)
	if s.Shape != dots {
		outline, err := plotter.NewLine(data)
		if err != nil {
			return nil, err
		}
		if outline.Color = colour; s.Shape == line {
			outline.Dashes = []vg.Length{4, 3}
		} else {
			colour.A = 0x40
			outline.FillColor = colour
		}
		p.Add(outline)
		return outline, nil
	}
	bars, err := plotter.NewYErrorBars(data)
	if err != nil {
		return nil, err
	}
	scatter, err := plotter.NewScatter(data)
	if err != nil {
		return nil, err
	}
	labels, err := plotter.NewLabels(data)
	if err != nil {
		return nil, err
	}
	bars.Color, scatter.GlyphStyle = colour, draw.GlyphStyle{Color: colour, Radius: 3.5, Shape: draw.CircleGlyph{}}
	if s.Hollow {
		scatter.Shape = draw.RingGlyph{}
	}
	labels.Offset = vg.Point{X: 5, Y: 3}
	for i := range labels.TextStyle {
		labels.TextStyle[i].Font.Variant, labels.TextStyle[i].Color = "Sans", colour
	}
	p.Add(bars, scatter, labels)
	return scatter, nil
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

const pngEnd = 12 // the bytes of the chunk that must come last

// Seal adds a comment to an image, by which [IsSealed] knows the file of that name until it is renamed or edited.
func Seal(name string, image []byte) []byte {
	at := len(image) - afterSeal(name)
	return slices.Concat(image[:at], seal(name, image), image[at:])
}

// IsSealed reports whether a file is as [Seal] made it.
func IsSealed(name string, file []byte) bool {
	end := len(file) - afterSeal(name)
	start := end - len(seal(name, nil))
	return start >= 0 && bytes.Equal(file[start:end], seal(name, slices.Concat(file[:start], file[end:])))
}

func afterSeal(name string) int {
	if filepath.Ext(name) == "."+string(PNG) {
		return pngEnd
	}
	return 0
}

func seal(name string, image []byte) []byte {
	comment := fmt.Sprintf("stepbeam plot %x", sha256.Sum256(append([]byte(name), image...)))
	if afterSeal(name) == 0 {
		return []byte("<!-- " + comment + " -->\n")
	}
	chunk := []byte("tEXtComment\x00" + comment)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-len("tEXt")))
	return binary.BigEndian.AppendUint32(append(length, chunk...), crc32.ChecksumIEEE(chunk))
}
