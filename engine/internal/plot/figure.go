package plot

import (
	"fmt"

	"github.com/mattn/go-runewidth"
)

// A figure is a plot that stands alone, as lines and texts that any format can draw.
type figure struct {
	height  float64
	strokes []stroke
	texts   []text
}

type stroke struct {
	Path
	colour colour
	width  float64
	dashes []float64 // the lengths of dash and gap in turn, or nil
}

type text struct {
	Point   // on the baseline
	content string
	size    float64
	// anchor is the share of its width that lies before the point.
	anchor  float64
	upright bool // turned to run up the page
}

type colour struct{ red, green, blue int }

func (c colour) String() string { return fmt.Sprintf("#%02x%02x%02x", c.red, c.green, c.blue) }

var (
	grey = colour{217, 217, 217}
	// palette has the colours of page.css, after Okabe and Ito's for colour-blind readers.
	palette = [...]colour{{27, 131, 196}, {213, 94, 0}, {0, 158, 115}, {204, 121, 167}, {230, 159, 0}, {86, 180, 233}, {0, 0, 0}, {168, 159, 28}}
	// patterns tell lines apart in black and white, and let one show through another that covers it.
	patterns = [...][]float64{nil, {5, 5}, {0.5, 3.5}, {7, 4, 0.5, 4}}
)

// Lengths are in points. A figure is about as wide as a page's text.
const (
	width, plotHeight   = 510.0, 294.0
	tickSize, labelSize = 11.0, 12.0
	// letterWidth is that of an average letter of tickSize.
	letterWidth = 6.6
)

func (p Plot) figure() figure {
	f := figure{height: plotHeight, texts: []text{
		{Point{(left + right) / 2, 288}, p.XLabel, labelSize, 0.5, false},
		{Point{11, (top + bottom) / 2}, p.YLabel, labelSize, 0.5, true},
	}}
	var grid Path
	for _, tick := range p.YTicks {
		y := float64(tick.At)
		grid = append(grid, []Point{{left, y}, {right, y}})
		f.texts = append(f.texts, text{Point{left - 6, y + 4}, tick.Label, tickSize, 1, false})
	}
	for _, tick := range p.XTicks {
		x := float64(tick.At)
		grid = append(grid, []Point{{x, bottom}, {x, bottom + 4}})
		f.texts = append(f.texts, text{Point{x, bottom + 18}, tick.Label, tickSize, 0.5, false})
	}
	f.strokes = []stroke{{grid, grey, 0.75, nil}}
	for i, s := range p.Series {
		f.addSeries(i, s)
	}
	f.addLegend(p.Legend)
	return f
}

func (f *figure) addSeries(i int, s Series) {
	c := palette[i%len(palette)]
	dashes := patterns[(i+i/len(palette))%len(patterns)] // a colour comes back with another
	f.strokes = append(f.strokes, stroke{s.Bars, c, 1, nil}, stroke{s.Line, c, 1.8, dashes}, stroke{s.Dots, c, 6.5, nil})
}

// addLegend sets the names of the series in rows below the plot.
func (f *figure) addLegend(names []string) {
	const sample, gap, rowHeight = 36.0, 6.0, 16.0
	x := width
	place := func(name string, indent float64) Point {
		name = runewidth.Truncate(name, 60, "…") // what fits in one row
		length := indent + letterWidth*float64(runewidth.StringWidth(name))
		if x+length > right {
			x, f.height = left, f.height+rowHeight
		}
		at := Point{x, f.height - rowHeight/2}
		f.texts = append(f.texts, text{Point{x + indent, at.Y + 4}, name, tickSize, 0, false})
		x += length + gap
		return at
	}
	for i, name := range names[:min(len(names), MaxSeries)] {
		at := place(name, sample+gap)
		f.addSeries(i, Series{Line: Path{{at, {at.X + sample, at.Y}}}, Dots: Path{dot(Point{at.X + sample/2, at.Y})}})
	}
	if len(names) > MaxSeries {
		place(fmt.Sprintf("%d more are not drawn", len(names)-MaxSeries), 0)
	}
}
