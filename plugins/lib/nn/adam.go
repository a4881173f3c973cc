package nn

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// moments is what Adam (Kingma and Ba 2015) remembers of a parameter.
type moments struct {
	Updates      int
	mean, square []float32 // nil until the first update
}

func (m *moments) allocate(w *Param) {
	m.mean, m.square = make([]float32, len(w.Data)), make([]float32, len(w.Data))
}

const beta1, beta2, epsilon = 0.9, 0.999, 1e-8

// eachChanged calls do for the ranges of w's data that may have a gradient.
func (w *Param) eachChanged(do func(from, to int)) {
	if w.dense && len(w.Data) > 0 {
		do(0, len(w.Data))
		return
	}
	stride := vec.Padded(w.Cols)
	for _, row := range w.touched {
		if row >= 0 {
			do(int(row)*stride, int(row+1)*stride)
		}
	}
}

// gradientNorm returns the length of the whole gradient.
func (p *Params) gradientNorm() float64 {
	var squares float64
	for _, w := range p.list {
		slices.Sort(w.touched)
		w.touched = slices.Compact(w.touched)
		w.eachChanged(func(from, to int) {
			squares += float64(vec.Dot(w.Grad.Data[from:to], w.Grad.Data[from:to]))
		})
	}
	return math.Sqrt(squares)
}

// update moves w against its gradient times scale, and clears the gradient.
// What the tape did not use keeps its weights and its moments.
func (w *Param) update(t *Tape, m *moments, rate, scale, shrink float64) {
	if !w.dense && len(w.touched) == 0 {
		return
	}
	if m.Updates++; m.Updates == 1 {
		m.allocate(w)
	}
	n := float64(m.Updates)
	unbias := math.Sqrt(1 - math.Pow(beta2, n))
	step := vec.Adam{
		Scale: float32(scale), Gain1: 1 - beta1, Gain2: 1 - beta2,
		Rate: float32(rate * unbias / (1 - math.Pow(beta1, n))), Epsilon: float32(epsilon * unbias),
	}
	w.eachChanged(func(first, last int) {
		t.split(last-first, cacheLine, (last-first)*vectorWork, func(from, to int) {
			from, to = first+from, first+to
			if shrink > 0 {
				vec.AddScaled(w.Data[from:to], float32(-rate*shrink), w.Data[from:to])
			}
			step.Apply(w.Data[from:to], w.Grad.Data[from:to], m.mean[from:to], m.square[from:to])
		})
	})
	w.dense, w.touched = false, w.touched[:0]
}
