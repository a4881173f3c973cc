package vec

import (
	"math"
	"slices"
)

func addScaledGo(dst []float32, a float32, x []float32) {
	for i, v := range x[:len(dst)] {
		dst[i] += a * v
	}
}

func dotGo(x, y []float32) float32 {
	var a, b, c, d float32
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		a += x[0] * y[0]
		b += x[1] * y[1]
		c += x[2] * y[2]
		d += x[3] * y[3]
	}
	return a + b + c + d
}

func clampedExp(x float32) float32 {
	return float32(math.Exp(float64(min(max(x, -expLimit), expLimit))))
}

func expGo(x []float32) {
	for i, v := range x {
		x[i] = clampedExp(v)
	}
}

func multiplyToOneGo(dst, x, y []float32) {
	scale := 1 / dotGo(x, y)
	for i := range dst {
		dst[i] = x[i] * y[i] * scale
	}
}

func belowGreatestGo(x []float32, least float32) {
	greatest := slices.Max(x)
	for i, v := range x {
		x[i] = max(v-greatest, least)
	}
}

func addRowsGo(dst, data []float32, rows []int32) {
	for _, row := range rows {
		addScaledGo(dst, 1, data[int(row)*len(dst):])
	}
}

func mixGo(dst, data, weights []float32) {
	clear(dst)
	for row, weight := range weights {
		addScaledGo(dst, weight, data[row*len(dst):])
	}
}

func adaGradGo(data, squares []float32, rows []int32, gradient []float32, rate float32) {
	for _, row := range rows {
		at := int(row) * len(gradient)
		for i, g := range gradient {
			squares[at+i] += g * g
			data[at+i] -= rate * g / float32(math.Sqrt(float64(squares[at+i])))
		}
	}
}

func contrastGo(c *Contrast) {
	noises := len(c.rows) - 2*Lanes
	for i := range Lanes {
		c.steps[i] = c.Rate[i] / (1 + clampedExp(dot(c.row(i), c.row(Lanes+i))))
		for j := range noises {
			c.steps[Lanes*(j+1)+i] = -c.NoiseWeight * c.Rate[i] / (1 + clampedExp(-dot(c.row(i), c.row(2*Lanes+j))))
		}
	}
	c.moves = append(c.moves[:0], make([]float32, Lanes*c.width)...)
	moves := Matrix{Rows: Lanes, Cols: c.width, Data: c.moves}
	for i, step := range c.steps[:Lanes] {
		addScaled(moves.Row(i), step, c.row(Lanes+i))
		addScaled(c.row(Lanes+i), step, c.row(i))
	}
	for j := range noises {
		noise, steps := c.row(2*Lanes+j), c.steps[Lanes*(j+1):][:Lanes]
		for i, step := range steps {
			addScaled(moves.Row(i), step, noise)
		}
		for i, step := range steps {
			addScaled(noise, step, c.row(i))
		}
	}
	for i := range Lanes {
		addScaled(c.row(i), 1, moves.Row(i))
	}
}

func scoreTileGo(t *tile, queries, panel []float32) {
	for q := range tileQueries {
		scores := t.scores[q][:]
		clear(scores)
		for d := range len(panel) / panelRows {
			addScaledGo(scores, queries[d*tileQueries+q], panel[d*panelRows:])
		}
		t.mark(q)
	}
}

func (t *tile) mark(q int) {
	t.above[q] = 0
	for i, score := range t.scores[q] {
		if score > t.floor[q] {
			t.above[q] |= 1 << i
		}
	}
}
