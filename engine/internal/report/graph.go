package report

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// The DAG is drawn from the top down in layers, after Sugiyama, Tagawa and Toda
// (1981), "Methods for visual understanding of hierarchical system structures".
const (
	maxDrawn   = 300 // blocks
	boxHeight  = 42
	layerPitch = 74
	boxGap     = 14
	boxPadding = 10
	// Widths of a character of the name and of the line below it.
	nameAdvance, detailAdvance = 7.3, 6.1
	orderingSweeps             = 9
)

type drawing struct {
	Width, Height int
	Boxes         []box
	Arrows        []arrow
}

type box struct {
	*block
	X, Y, Width int
	Detail      string
}

type arrow struct {
	Path      string
	ValueOnly bool
}

// vertex is a box, or a place where a long arrow crosses a layer.
type vertex struct {
	layer        int
	x, width     float64
	above, below []*vertex
}

// draw returns nil if there are no blocks, or too many to make out.
func draw(blocks []*block) *drawing {
	if len(blocks) == 0 || len(blocks) > maxDrawn {
		return nil
	}
	stages := make([]history.Stage, len(blocks))
	for i, b := range blocks {
		stages[i] = b.Stage
	}
	edges, depths := reduce(len(blocks), history.Edges(stages))

	d, layers := &drawing{}, make([][]*vertex, slices.Max(depths)+1)
	add := func(layer int, width float64) *vertex {
		v := &vertex{layer: layer, width: width}
		layers[layer] = append(layers[layer], v)
		return v
	}
	vertices := make([]*vertex, len(blocks))
	for i, b := range blocks {
		detail := b.Type
		if b.Instances > 1 {
			detail += " ×" + count(b.Instances)
		}
		if b.Partly() {
			detail += ", " + count(b.counts[history.Cached]) + " cached"
		}
		width := 2*boxPadding + max(nameAdvance*float64(runewidth.StringWidth(b.Name())), detailAdvance*float64(runewidth.StringWidth(detail)))
		vertices[i], d.Boxes = add(depths[i], width), append(d.Boxes, box{block: b, Y: depths[i] * layerPitch, Width: int(width), Detail: detail})
	}
	routes := make([][]*vertex, len(edges))
	for i, edge := range edges {
		last, end := vertices[edge.From], vertices[edge.To]
		for routes[i] = []*vertex{last}; last != end; {
			next := end
			if last.layer+1 < end.layer {
				next = add(last.layer+1, 0)
			}
			last.below, next.above = append(last.below, next), append(next.above, last)
			last, routes[i] = next, append(routes[i], next)
		}
	}

	d.Width, d.Height = int(arrange(layers))+1, (len(layers)-1)*layerPitch+boxHeight
	for i, v := range vertices {
		d.Boxes[i].X = int(v.x - v.width/2)
	}
	for i, route := range routes {
		d.Arrows = append(d.Arrows, arrow{trace(route), edges[i].ValueOnly})
	}
	return d
}

// reduce leaves out each edge that a longer path implies, and gives each vertex
// a layer. An edge that would close a cycle of blocks is left out too.
func reduce(n int, edges []history.Edge) (kept []history.Edge, depths []int) {
	into := make([][]history.Edge, n)
	for _, edge := range edges {
		into[edge.To] = append(into[edge.To], edge)
	}
	depths = make([]int, n)
	ancestors, begun := make([]*big.Int, n), make([]bool, n)
	var visit func(v int)
	visit = func(v int) {
		if begun[v] {
			return
		}
		begun[v] = true
		reached := new(big.Int)
		for _, edge := range into[v] {
			visit(edge.From)
			if ancestors[edge.From] != nil {
				reached.Or(reached, ancestors[edge.From])
			}
		}
		for _, edge := range into[v] {
			if ancestors[edge.From] != nil && reached.Bit(edge.From) == 0 {
				reached.SetBit(reached, edge.From, 1)
				kept, depths[v] = append(kept, edge), max(depths[v], depths[edge.From]+1)
			}
		}
		ancestors[v] = reached
	}
	for v := range n {
		visit(v)
	}
	// A block that needs nothing sits just above the first that needs it.
	lowest := map[int]int{}
	for _, edge := range kept {
		if at, ok := lowest[edge.From]; depths[edge.From] == 0 && (!ok || depths[edge.To]-1 < at) {
			lowest[edge.From] = depths[edge.To] - 1
		}
	}
	for v, depth := range lowest {
		depths[v] = depth
	}
	return kept, depths
}

// arrange moves each vertex towards the mean of its neighbours, sweeping down
// and up in turn, and returns the width of the whole.
func arrange(layers [][]*vertex) (width float64) {
	for _, layer := range layers {
		separate(layer)
	}
	for sweep := range orderingSweeps {
		for i := range layers {
			layer, down := layers[i], sweep%2 == 0
			if !down {
				layer = layers[len(layers)-1-i]
			}
			for _, v := range layer {
				neighbours := v.above
				if (!down && len(v.below) > 0) || len(v.above) == 0 {
					neighbours = v.below
				}
				for k, neighbour := range neighbours {
					v.x += (neighbour.x - v.x) / float64(k+1)
				}
			}
			separate(layer)
		}
	}
	all := slices.Concat(layers...)
	left := all[0].x
	for _, v := range all {
		left = min(left, v.x-v.width/2)
	}
	for _, v := range all {
		v.x += 1 - left
		width = max(width, v.x+v.width/2)
	}
	return width
}

// separate parts overlapping vertices by the mean of pushing them all right and
// pushing them all left.
func separate(layer []*vertex) {
	slices.SortStableFunc(layer, func(a, b *vertex) int { return cmp.Compare(a.x, b.x) })
	pitch := func(i int) float64 { return (layer[i-1].width+layer[i].width)/2 + boxGap }
	pushed := make([]float64, len(layer))
	for i, v := range layer {
		pushed[i] = v.x
		if i > 0 {
			pushed[i] = max(v.x, pushed[i-1]+pitch(i))
		}
	}
	for i := len(layer) - 1; i > 0; i-- {
		layer[i-1].x = min(layer[i-1].x, layer[i].x-pitch(i))
	}
	for i, v := range layer {
		v.x = (v.x + pushed[i]) / 2
	}
}

// trace returns the SVG path of an arrow. It curves only between layers, so
// that it crosses no box.
func trace(route []*vertex) string {
	const head = 6
	var b strings.Builder
	fmt.Fprintf(&b, "M%.0f %d", route[0].x, route[0].layer*layerPitch+boxHeight)
	for i, v := range route[1:] {
		top := v.layer * layerPitch
		middle := top - (layerPitch-boxHeight+head)/2
		fmt.Fprintf(&b, "C%.0f %d %.0f %d %.0f %d", route[i].x, middle, v.x, middle, v.x, top-head)
		if v.width == 0 {
			fmt.Fprintf(&b, "V%d", top+boxHeight)
		}
	}
	return b.String() + "v5m-3 -4l3 4l3 -4"
}
