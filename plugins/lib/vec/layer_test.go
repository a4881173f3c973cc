package vec

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Small whole numbers make the arithmetic exact, so the twins must be equal.
func TestLayerKernelsMatchTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numbers := func(n int) []float32 {
			return rapid.SliceOfN(rapid.SampledFrom([]float32{-3, -1, 0, 1, 2}), n, n).Draw(t, "numbers")
		}
		width := LayerLanes * rapid.IntRange(1, 2).Draw(t, "blocks")
		m := Matrix{Rows: 3, Cols: width, Data: numbers(3 * width)}
		rows := rapid.SliceOfN(rapid.Int32Range(0, 2), 0, 5).Draw(t, "rows")
		x, weights := numbers(width), numbers(len(rows))
		compare := func(name string, got []float32, kernel func(), twin func(want []float32)) {
			want := slices.Clone(got)
			twin(want)
			kernel()
			if !slices.Equal(got, want) {
				t.Fatalf("%s: got %v, want %v", name, got, want)
			}
		}
		compare("Gather", x, func() { m.Gather(x, rows, weights) }, func(w []float32) { gatherGo(weights, m.Data, rows, w) })
		compare("Scatter", m.Data, func() { m.Scatter(x, rows, weights) }, func(w []float32) { scatterGo(weights, w, rows, x) })
		compare("DotRows", weights, func() { m.DotRows(weights, rows, x) }, func(w []float32) { dotRowsGo(w, m.Data, rows, x) })
		compare("Gate", x, func() { Gate(x, m.Row(0), m.Row(1)) }, func(w []float32) { gateGo(w, m.Row(0), m.Row(1)) })
	})
}
