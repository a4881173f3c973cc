//go:build !amd64 || purego

package vec

// Only amd64 has assembly for these. Each is cheap, or spends its time in addScaled and dot.

func contrast(c, _ *Contrast)                        { contrastGo(c) }
func multiplyToOne(dst, x, y []float32)              { multiplyToOneGo(dst, x, y) }
func belowGreatest(x []float32, least float32)       { belowGreatestGo(x, least) }
func cellBackward(c *Cell, memory, output []float32) { cellBackwardGo(c, memory, output) }
func gate(dst, x, factors []float32)                 { gateGo(dst, x, factors) }

func dotRows(dots, data []float32, rows []int32, x []float32)    { dotRowsGo(dots, data, rows, x) }
func gather(weights, data []float32, rows []int32, x []float32)  { gatherGo(weights, data, rows, x) }
func scatter(weights, data []float32, rows []int32, x []float32) { scatterGo(weights, data, rows, x) }

func copyPanel(panel, source []float32, stride int, sums *[BlockCols]float32) {
	copyPanelGo(panel, source, stride, BlockCols, sums)
}

func transposeRows(panel, source []float32, stride, cols int) {
	transposeRowsGo(panel, source, stride, Lanes, cols)
}

func screenIsFast() bool { return false }

func screenTile(t *tile, queries *byteQueries, panel *bytePanel) { screenTileGo(t, queries, panel) }
