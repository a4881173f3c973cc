//go:build !(amd64 || arm64) || purego

package vec

func addScaled(dst []float32, a float32, x []float32) { addScaledGo(dst, a, x) }
func dot(x, y []float32) float32                      { return dotGo(x, y) }
func addEach(dst, x, y []float32)                     { addEachGo(dst, x, y) }
func addRows(dst, data []float32, rows []int32)       { addRowsGo(dst, data, rows) }
func mix(dst, data, weights []float32)                { mixGo(dst, data, weights) }
func exp(x []float32)                                 { expGo(x) }
func tanh(x []float32)                                { tanhGo(x) }
func cellForward(c *Cell, memory, output []float32)   { cellForwardGo(c, memory, output) }
func scoreTile(t *tile, queries, panel []float32)     { scoreTileGo(t, queries, panel) }

func addBlock(b *block, sum, start, left, panel []float32) { addBlockGo(b, sum, start, left, panel) }

func adaGrad(data, squares []float32, rows []int32, gradient []float32, rate float32) {
	adaGradGo(data, squares, rows, gradient, rate)
}

func adam(a *Adam, values, gradient, mean, square []float32) {
	adamGo(a, values, gradient, mean, square)
}
