package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stepbeam/stepbeam/internal/report/compare"
	"github.com/stepbeam/stepbeam/internal/run"
	"github.com/stepbeam/stepbeam/internal/testkit/testrun"
	"github.com/stepbeam/stepbeam/search"
)

func chartsOf(t *testing.T, drafts ...*testrun.Draft) []*Chart {
	t.Helper()
	r, err := compare.Runs(testrun.Runs(t, drafts...), compare.Options{Cost: compare.PaperTokens})
	if err == nil {
		err = r.ReadTraces(t.Context(), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return All(r)
}

func TestEveryPlotIsMadeAndHoldsItsPoints(t *testing.T) {
	inTwoLanguages := func(i int, r *run.Result) { r.Lang = []string{"de", "zh"}[i%2] }
	var names []string
	for _, c := range chartsOf(t, testrun.Simulated(search.Greedy, 12, 0), testrun.Simulated(search.Beam, 12, 0).WithEach(inTwoLanguages)) {
		names = append(names, c.Name)
		for _, s := range c.Series {
			for _, p := range s.Points {
				if p.X < c.X.Min || p.X > c.X.Max || p.Y < c.Y.Min || p.Y > c.Y.Max || s.Shape == dots && (p.Low < c.Y.Min || p.High > c.Y.Max) {
					t.Errorf("%s: %+v is outside %+v and %+v", c.Name, p, c.X, c.Y)
				}
			}
		}
		if _, err := c.Image(PDF); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
	}
	const want = "accuracy-against-cost run-2-over-1-by-length run-1-by-score run-1-p run-2-by-language run-2-by-score run-2-p run-2-c run-2-e"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheFrontierJoinsOnlyTheUnbeaten(t *testing.T) {
	c := chartsOf(t, testrun.Marked(search.Greedy, 100, "1000"), testrun.Marked(search.SelfConsistency, 900, "1110"), testrun.Marked(search.Beam, 5000, "1100"))[0]
	if got, want := c.Series[0].Points, []Point{{X: 100, Y: 25}, {X: 900, Y: 75}}; !reflect.DeepEqual(got, want) || len(c.Series) != 4 {
		t.Errorf("got %v of %d series, want %v", got, len(c.Series), want)
	}
}

func TestAMethodsBudgetsAreJoinedAndItsSeedsShow(t *testing.T) {
	vote := func(samples int, seed uint64, temperature float64, marks string) *testrun.Draft {
		return testrun.Marked(search.SelfConsistency, 100*samples, marks).With(func(d *testrun.Draft) { d.Samples, d.Seed, d.Temperature = samples, seed, temperature })
	}
	c := chartsOf(t, vote(8, 0, 0.5, "1110"), vote(2, 0, 0.5, "1000"), vote(2, 1, 0.5, "1100"), vote(4, 0, 1, "1100"))[0]
	joined, apart := c.Series[1], c.Series[2]
	if joined.Name != "self-consistency temperature=0.5" || !joined.Joined || len(joined.Points) != 2 || !slices.Equal(joined.Points[0].Seeds, []float64{25, 50}) {
		t.Errorf("got %+v", joined)
	}
	if apart.Joined || apart.Mark == joined.Mark {
		t.Errorf("another temperature gives %+v", apart)
	}
	pdf, err := c.Image(PDF)
	if sealed := Seal("a.pdf", pdf); err != nil || !bytes.HasPrefix(sealed, []byte("%PDF-")) || !bytes.Contains(sealed, []byte("/FontFile")) || !IsSealed("a.pdf", sealed) {
		t.Errorf("%v, or the PDF lacks its font or its seal", err)
	}
}

func TestALogAxisHasFewTicksButAtLeastTwo(t *testing.T) {
	for low := 1e-3; low < 1e7; low *= 1.1 {
		for _, ratio := range []float64{1, 1.5, 3, 4, 10, 250, 1e5} {
			if ticks := logAxis("", low, low*ratio).Ticks; len(ticks) < 2 || len(ticks) > 9 {
				t.Errorf("from %v to %v: %v", low, low*ratio, ticks)
			}
		}
	}
}

func TestHostileTextStaysTextInImages(t *testing.T) {
	const markup = `</text><script>alert("&")</script>]]>$x^2$`
	c := chartsOf(t, testrun.Marked(search.Method(markup+"\x1b\uFFFF答"), 100, "10").With(func(d *testrun.Draft) { d.Task = markup + strings.Repeat("long", 1e4) }))[0]
	svg, err := c.Image(SVG)
	var shown strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		if text, ok := token.(xml.CharData); ok {
			shown.Write(text)
		} else if start, ok := token.(xml.StartElement); ok && !slices.Contains([]string{"svg", "g", "path", "text"}, start.Name.Local) {
			t.Errorf("the SVG has a %s", start.Name.Local)
		}
	}
	if !errors.Is(err, io.EOF) || !strings.Contains(shown.String(), markup+`\x1b`+"\uFFFD答") {
		t.Errorf("%v, with the text %q", err, &shown)
	}

	image, err := c.Image(PNG)
	if err != nil {
		t.Fatal(err)
	}
	if size, err := png.DecodeConfig(bytes.NewReader(image)); err != nil || size.Width != 990 || size.Height > 2000 {
		t.Errorf("%v, with a size of %d by %d", err, size.Width, size.Height)
	}
}
