// Package plot draws a table of results: for the report, and as SVG and PDF files.
package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/etymon-nlp/etymon/engine/internal/sheet"
)

const (
	// MaxSeries is how many lines can be told apart: eight colours, solid and dashed.
	MaxSeries = 16
	maxTicks  = 12

	// The edges of a plot's frame. The report's page.html has them too.
	left, right, top, bottom = 56.0, 500.0, 12.0, 250.0
)

// Plot shows one column of a table against one of its axes.
type Plot struct {
	Column         string
	XLabel, YLabel string
	XTicks, YTicks []Tick
	Series         []Series
	// Legend names each series, also those past MaxSeries. It is empty for a table of one axis.
	Legend []string
}

// Tick is a labelled place on an axis.
type Tick struct {
	At    int
	Label string
}

// Series is the rows that agree on all the other axes.
type Series struct{ Line, Dots, Bars Path }

// Point counts from the top left.
type Point struct{ X, Y float64 }

// Path is a set of lines, each through some points.
type Path [][]Point

// String writes the path as SVG does.
func (p Path) String() string {
	var b strings.Builder
	for _, line := range p {
		pen := 'M'
		for _, at := range line {
			fmt.Fprintf(&b, "%c%.1f %.1f", pen, at.X, at.Y)
			pen = 'L'
		}
	}
	return b.String()
}

// dot is a line of no length, of which the round ends show.
func dot(at Point) []Point { return []Point{at, at} }

// axis is the values that a sweep's axis takes.
type axis struct {
	index  int
	labels []string
	// places has each label's number, or else its position among the labels.
	places  map[string]float64
	numeric bool
}

func readAxis(t *sheet.Table, index int) axis {
	a := axis{index: index, places: map[string]float64{}, numeric: true}
	for _, row := range t.Rows {
		if _, seen := a.places[row.Axes[index]]; !seen {
			x, err := strconv.ParseFloat(row.Axes[index], 64)
			a.numeric = a.numeric && err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
			a.places[row.Axes[index]], a.labels = x, append(a.labels, row.Axes[index])
		}
	}
	a.numeric = a.numeric && len(a.labels) > 1
	if a.numeric {
		slices.SortStableFunc(a.labels, func(x, y string) int { return cmp.Compare(a.places[x], a.places[y]) })
		return a
	}
	for i, label := range a.labels {
		a.places[label] = float64(i)
	}
	return a
}

// horizontal prefers an axis of numbers, and then the one with the most values.
func horizontal(t *sheet.Table) axis {
	best := readAxis(t, 0)
	for i := 1; i < len(t.Axes); i++ {
		if a := readAxis(t, i); (a.numeric && !best.numeric) || (a.numeric == best.numeric && len(a.labels) > len(best.labels)) {
			best = a
		}
	}
	return best
}

// spread turns the axis's places into coordinates, and returns its ticks.
func (a axis) spread(show func(string) string) (ticks []Tick, logarithmic bool) {
	ends := func() (low, high float64) { return a.places[a.labels[0]], a.places[a.labels[len(a.labels)-1]] }
	low, high := ends()
	// Values are spaced by a factor if the middle one is far below the middle of their range.
	logarithmic = a.numeric && low > 0 && high >= 20*low && a.places[a.labels[(len(a.labels)-1)/2]] < high/4
	if logarithmic {
		for label, x := range a.places {
			a.places[label] = math.Log(x)
		}
		low, high = ends()
	}
	margin := 0.5
	if a.numeric && high > low {
		margin = (high - low) / 25
	}
	free := math.Inf(-1) // where the last tick's label ends
	for _, label := range a.labels {
		x := left + (right-left)*(a.places[label]-low+margin)/(high-low+2*margin)
		a.places[label] = x
		shown := runewidth.Truncate(show(label), max(8, 64/len(a.labels)), "…")
		if half := letterWidth / 2 * float64(runewidth.StringWidth(shown)); x-half > free {
			ticks, free = append(ticks, Tick{int(math.Round(x)), shown}), x+half+6
		}
	}
	return ticks, logarithmic
}

// Table returns a plot for each column of numbers. The function show says how to write a value of an axis.
func Table(t *sheet.Table, show func(string) string) (plots []Plot) {
	if len(t.Axes) == 0 || len(t.Rows) < 2 {
		return nil
	}
	x := horizontal(t)
	xLabel := t.AxisHeading(x.index)
	ticks, logarithmic := x.spread(show)
	if logarithmic {
		xLabel += " (log scale)"
	}
	var names, legend []string
	lines := map[string][]sheet.Row{}
	for _, row := range t.Rows {
		var others, shown []string
		for i, value := range row.Axes {
			if i != x.index {
				others, shown = append(others, value), append(shown, t.AxisHeading(i)+" = "+show(value))
			}
		}
		name := strings.Join(others, "\x00")
		if lines[name] == nil {
			names, legend = append(names, name), append(legend, strings.Join(shown, ", "))
		}
		lines[name] = append(lines[name], row)
	}
	if len(t.Axes) == 1 {
		legend = nil
	}
	var rows [][]sheet.Row
	for _, name := range names[:min(len(names), MaxSeries)] {
		slices.SortStableFunc(lines[name], func(a, b sheet.Row) int { return cmp.Compare(x.places[a.Axes[x.index]], x.places[b.Axes[x.index]]) })
		rows = append(rows, lines[name])
	}
	for column, name := range t.Columns {
		if p, ok := plotColumn(rows, column, x); ok {
			p.Column, p.XLabel, p.YLabel, p.XTicks, p.Legend = name, xLabel, t.Heading(column), ticks, legend
			plots = append(plots, p)
		}
	}
	return plots
}

// extent returns the ends of a number's error bar.
func extent(cell sheet.Cell) (low, high float64) {
	if cell.Low != nil && cell.High != nil {
		return *cell.Low, *cell.High
	}
	if cell.Spread == nil {
		return *cell.Number, *cell.Number
	}
	return *cell.Number - *cell.Spread, *cell.Number + *cell.Spread
}

func plotColumn(lines [][]sheet.Row, column int, x axis) (p Plot, hasNumbers bool) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, row := range slices.Concat(lines...) {
		if cell := row.Cells[column]; cell.Number != nil {
			from, to := extent(cell)
			low, high = min(low, from, *cell.Number), max(high, to, *cell.Number)
		}
	}
	if math.IsInf(high-low, 0) || math.IsNaN(high-low) {
		return p, false
	}
	var y func(float64) float64
	y, p.YTicks = verticalScale(low, high)
	for i, rows := range lines {
		// Points at one place on an axis of names stand side by side.
		offset := 0.0
		if !x.numeric {
			offset = (float64(i) - float64(len(lines)-1)/2) * min(12, 0.6*(right-left)/float64(len(x.labels)*len(lines)))
		}
		var s Series
		joined := false
		for _, row := range rows {
			cell, at := row.Cells[column], x.places[row.Axes[x.index]]+offset
			if cell.Number == nil {
				joined = false
				continue
			}
			point := Point{at, y(*cell.Number)}
			s.Dots = append(s.Dots, dot(point))
			if joined {
				s.Line[len(s.Line)-1] = append(s.Line[len(s.Line)-1], point)
			} else if x.numeric {
				s.Line, joined = append(s.Line, []Point{point}), true
			}
			if from, to := extent(cell); from < to {
				s.Bars = append(s.Bars, []Point{{at, y(from)}, {at, y(to)}}, []Point{{at - 3, y(from)}, {at + 3, y(from)}}, []Point{{at - 3, y(to)}, {at + 3, y(to)}})
			}
		}
		p.Series = append(p.Series, s)
	}
	return p, true
}

// verticalScale widens a range to round numbers, as in Heckbert (1990), "Nice
// numbers for graph labels".
func verticalScale(low, high float64) (y func(float64) float64, ticks []Tick) {
	if size := math.Abs(high); high-low <= max(1e-9*size, 1e-300) {
		margin := max(size/10, 0.1)
		low, high = low-margin, high+margin
	}
	rough := (high - low) / 5
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	first, last := math.Floor(low/step), math.Ceil(high/step)
	y = func(value float64) float64 { return bottom - (bottom-top)*(value/step-first)/(last-first) }
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for n := first; n <= last && len(ticks) < maxTicks; n++ {
		label := strconv.FormatFloat(n*step, 'f', decimals, 64)
		if len(label) > 7 {
			label = strconv.FormatFloat(n*step, 'g', 4, 64)
		}
		ticks = append(ticks, Tick{int(math.Round(y(n * step))), label})
	}
	return y, ticks
}
