//go:build !purego

package vec

// Every arm64 has NEON, so nothing is chosen at run time.

func scoreTile(t *tile, queries, panel []float32) {
	scorePanel(t, queries, panel)
	for q := range tileQueries {
		t.mark(q)
	}
}

//go:noescape
func scorePanel(t *tile, queries, panel []float32)

//go:noescape
func addBlock(b *block, sum, start, left, panel []float32)

//go:noescape
func addScaled(dst []float32, a float32, x []float32)

//go:noescape
func dot(x, y []float32) float32

//go:noescape
func addEach(dst, x, y []float32)

//go:noescape
func addRows(dst, data []float32, rows []int32)

//go:noescape
func mix(dst, data, weights []float32)

//go:noescape
func adaGrad(data, squares []float32, rows []int32, gradient []float32, rate float32)

//go:noescape
func exp(x []float32)

//go:noescape
func tanh(x []float32)

//go:noescape
func cellForward(c *Cell, memory, output []float32)

//go:noescape
func adam(a *Adam, values, gradient, mean, square []float32)
