package nn

import (
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// moments is what Adam (Kingma and Ba 2015) remembers of a parameter.
type moments struct {
	Updates      int
	mean, square []float32 // nil until the first update
}

func (m *moments) allocate(w *Param) {
	m.mean, m.square = vec.Allocate(len(w.Data)), vec.Allocate(len(w.Data))
}

const beta1, beta2, epsilon = 0.9, 0.999, 1e-8

// spanLen is the most values in a span. It fixes the order of sums, whatever
// the number of threads.
const spanLen = 2048

// spans returns the number of ranges of w's data that may have a gradient.
func (w *Param) spans() (count, values int) {
	if w.dense {
		return (len(w.Data) + spanLen - 1) / spanLen, len(w.Data)
	}
	return len(w.touched), len(w.touched) * vec.Padded(w.Cols)
}

func (w *Param) span(i int) (from, to int) {
	if w.dense {
		return i * spanLen, min((i+1)*spanLen, len(w.Data))
	}
	row, stride := int(w.touched[i]), vec.Padded(w.Cols)
	return row * stride, (row + 1) * stride
}

// gradientNorm returns the length of the whole gradient.
func (p *Params) gradientNorm(t *Tape) float64 {
	var sum float64
	for _, w := range p.list {
		w.dropRepeats()
		count, values := w.spans()
		squares := t.space(count)
		t.eachRow(count, values/max(count, 1)*vectorWork, func(i int) {
			from, to := w.span(i)
			squares[i] = vec.Dot(w.Grad.Data[from:to], w.Grad.Data[from:to])
		})
		for _, square := range squares {
			sum += float64(square)
		}
	}
	return math.Sqrt(sum)
}

// dropRepeats leaves each real row once in touched.
func (w *Param) dropRepeats() {
	if len(w.touched) > 0 && w.seen == nil {
		w.seen = make([]bool, w.Rows)
	}
	rows := w.touched[:0]
	for _, row := range w.touched {
		if row >= 0 && !w.seen[row] {
			w.seen[row], rows = true, append(rows, row)
		}
	}
	for _, row := range rows {
		w.seen[row] = false
	}
	w.touched = rows
}

// update moves w against its gradient times scale, and clears the gradient.
// What the tape did not use keeps its weights and its moments.
func (w *Param) update(t *Tape, m *moments, rate, scale, shrink float64) {
	if !w.dense && len(w.touched) == 0 {
		return
	}
	m.Updates++
	if m.Updates == 1 {
		m.allocate(w)
	}
	n := float64(m.Updates)
	unbias := math.Sqrt(1 - math.Pow(beta2, n))
	step := vec.Adam{
		Scale: float32(scale), Gain1: 1 - beta1, Gain2: 1 - beta2,
		Rate: float32(rate * unbias / (1 - math.Pow(beta1, n))), Epsilon: float32(epsilon * unbias),
	}
	count, values := w.spans()
	t.eachRow(count, 4*values/max(count, 1)*vectorWork, func(i int) {
		from, to := w.span(i)
		if shrink > 0 {
			vec.AddScaled(w.Data[from:to], float32(-rate*shrink), w.Data[from:to])
		}
		step.Apply(w.Data[from:to], w.Grad.Data[from:to], m.mean[from:to], m.square[from:to])
	})
	w.dense, w.touched = false, w.touched[:0]
}
