package vec

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A screen finds the few rows that can be among a query's nearest, from
// products of bytes and a bound on their error, as in the VA-file (Weber, Schek
// and Blott 1998). Scoring only those changes no result.
//
// With μ the mean of the base, q·b = q·μ + μ·(b-μ) + (q-μ)·(b-μ). Only the last
// term is rounded, so the error shrinks as the vectors crowd together.
type screen struct {
	rows   int
	mean   []float32
	panels []bytePanel
	order  []int // shuffled, since floors rise slowly in a base that is sorted by likeness
	// The most that a row's length, and that of its error, are in its own steps.
	length, loss float32
	rounding     float32 // what float32 may lose in either way of scoring
}

const byteGroup = 4 // dimensions that a lane takes at once

type bytePanel struct {
	step, offset [panelRows]float32
	values       []uint8 // plus 128; by group of dimensions, row and dimension
}

// byteQueries is the queries of a tile. The most that a score can be is
// (start + product)·step·step of the row + offset of the row, beside q·μ.
type byteQueries struct {
	start  [tileQueries]int32
	step   [tileQueries]float32
	values []int8 // by group of dimensions, query and dimension
}

// rounded is a unit vector less the mean, in whole steps.
type rounded struct {
	rest, lost   []float32
	values       []int8
	step         float32
	length, loss float32 // of rest and lost, in steps
	along        float32 // μ·rest
}

func (r *rounded) set(row, mean []float32) {
	r.rest = append(r.rest[:0], row...)
	r.values, r.lost = slices.Grow(r.values[:0], len(row))[:len(row)], slices.Grow(r.lost[:0], len(row))[:len(row)]
	addScaled(r.rest, -1, mean)
	var greatest uint32
	for _, v := range r.rest {
		greatest = max(greatest, math.Float32bits(v)&math.MaxInt32)
	}
	r.step = max(math.Float32frombits(greatest)/math.MaxInt8, 1e-9)
	const whole = 3 << 22 // adding it rounds, and leaves the integer in the low bits
	inverse := 1 / r.step
	for d, v := range r.rest {
		sum := float32(v*inverse) + whole
		r.values[d], r.lost[d] = int8(math.Float32bits(sum)), v*inverse-(sum-whole)
	}
	r.length, r.loss, r.along = length(r.rest)*inverse, length(r.lost), dot(r.rest, mean)
}

func length(x []float32) float32 { return float32(math.Sqrt(float64(dot(x, x)))) }

func newScreen(base Matrix, threads int) *screen {
	const sampled = 1024 // any mean is right, and a rough one is as fast
	stride := Padded(base.Cols)
	s := &screen{rows: base.Rows, mean: make([]float32, stride), rounding: float32(stride+32) * 0x1p-21}
	for i := range sampled {
		addScaled(s.mean, 1.0/sampled, base.Row(i*base.Rows/sampled))
	}
	s.panels = make([]bytePanel, (base.Rows+panelRows-1)/panelRows)
	s.order = rand.New(rand.NewPCG(1, 1)).Perm(len(s.panels))
	lengths, losses := make([]float32, len(s.panels)), make([]float32, len(s.panels))
	share(len(s.panels), 16, threads, func(from, to int) {
		var r rounded
		for p := from; p < to; p++ {
			panel := &s.panels[p]
			panel.values = make([]uint8, grouped(base.Cols)*panelRows)
			for i := range min(panelRows, base.Rows-p*panelRows) {
				r.set(base.Row(p*panelRows+i), s.mean)
				panel.step[i], panel.offset[i] = r.step, r.along+s.rounding
				lengths[p], losses[p] = max(lengths[p], r.length), max(losses[p], r.loss)
				for d := 0; d < base.Cols; d += byteGroup {
					to, v := (*[byteGroup]uint8)(panel.values[d*panelRows+i*byteGroup:]), (*[byteGroup]int8)(r.values[d:])
					to[0], to[1], to[2], to[3] = uint8(v[0])+128, uint8(v[1])+128, uint8(v[2])+128, uint8(v[3])+128
				}
			}
		}
	})
	s.length, s.loss = slices.Max(lengths), slices.Max(losses)
	return s
}

func grouped(cols int) int { return (cols + byteGroup - 1) / byteGroup * byteGroup }

// A shortlist gathers one query's candidates.
type shortlist struct {
	doubt      float32     // from the most to the least that a score can be, in steps of the row
	surest     []Neighbour // the best by the least that they can be
	candidates []Neighbour // by the most
	crowded    bool
}

// shortlists returns for each query its candidates in order, or nil if they are
// too many to be worth listing.
func (s *screen) shortlists(queries Matrix, search Search) [][]int {
	groups := make([]byteQueries, (queries.Rows+tileQueries-1)/tileQueries)
	shortlists, floors := make([]shortlist, queries.Rows), slices.Repeat([]float32{math.MaxFloat32}, len(groups)*tileQueries)
	var r rounded
	for q := range shortlists {
		r.set(queries.Row(q), s.mean)
		slack := r.loss*s.length + (r.length+r.loss)*s.loss + 1 // by Cauchy and Schwarz
		groups[q/tileQueries].put(q%tileQueries, &r, queries.Cols, int32(slack))
		shortlists[q].doubt, floors[q] = 2*slack*r.step, search.Above-r.along-dot(s.mean, s.mean)
	}
	most, t := s.rows/screenGain, new(tile)
	for _, p := range s.order {
		panel, present := &s.panels[p], presentRows(p, s.rows)
		for g := range groups {
			t.floor = [tileQueries]float32(floors[g*tileQueries:])
			screenTile(t, &groups[g], panel)
			for i := range t.above {
				q := g*tileQueries + i
				for row := range setBits(t.above[i] & present) {
					v, n := &shortlists[q], Neighbour{p*panelRows + row, t.scores[i][row]}
					v.candidates = append(v.candidates, n)
					n.Cosine -= v.doubt*panel.step[row] + 2*s.rounding
					search.offer(&v.surest, &floors[q], n)
					if len(v.candidates) > 2*most && v.prune(floors[q]) > most {
						v.crowded, floors[q] = true, math.MaxFloat32
					}
				}
			}
		}
	}
	lists := make([][]int, len(shortlists))
	for q, v := range shortlists {
		if !v.crowded {
			lists[q] = make([]int, v.prune(floors[q]))
			for i, n := range v.candidates {
				lists[q][i] = n.Row
			}
			slices.Sort(lists[q])
		}
	}
	return lists
}

func (v *shortlist) prune(floor float32) (left int) {
	v.candidates = slices.DeleteFunc(v.candidates, func(n Neighbour) bool { return n.Cosine < floor })
	return len(v.candidates)
}

func (b *byteQueries) put(q int, r *rounded, cols int, slack int32) {
	if b.values == nil {
		b.values = make([]int8, grouped(cols)*tileQueries)
	}
	b.start[q], b.step[q] = slack, r.step
	for d, v := range r.values[:cols] {
		b.values[(d/byteGroup*tileQueries+q)*byteGroup+d%byteGroup] = v
		b.start[q] -= 128 * int32(v)
	}
}

func screenTileGo(t *tile, queries *byteQueries, panel *bytePanel) {
	for q := range tileQueries {
		for i := range panelRows {
			sum := queries.start[q]
			for d := range len(panel.values) / panelRows {
				group, within := d/byteGroup, d%byteGroup
				sum += int32(queries.values[(group*tileQueries+q)*byteGroup+within]) * int32(panel.values[(group*panelRows+i)*byteGroup+within])
			}
			t.scores[q][i] = float32(sum)*panel.step[i]*queries.step[q] + panel.offset[i]
		}
		t.mark(q)
	}
}
