//go:build !purego

package vec

func dotRows(dots, data []float32, rows []int32, x []float32) {
	if !hasAVX2() {
		dotRowsGo(dots, data, rows, x)
		return
	}
	dotRowsAVX2(dots, data, rows, x)
}

func gather(weights, data []float32, rows []int32, x []float32) {
	if !hasAVX2() {
		gatherGo(weights, data, rows, x)
		return
	}
	gatherAVX2(weights, data, rows, x)
}

func scatter(weights, data []float32, rows []int32, x []float32) {
	if !hasAVX2() {
		scatterGo(weights, data, rows, x)
		return
	}
	scatterAVX2(weights, data, rows, x)
}

func gate(dst, x, factors []float32) {
	if !hasAVX2() {
		gateGo(dst, x, factors)
		return
	}
	gateAVX2(dst, x, factors)
}

//go:noescape
func dotRowsAVX2(dots, data []float32, rows []int32, x []float32)

//go:noescape
func gatherAVX2(weights, data []float32, rows []int32, x []float32)

//go:noescape
func scatterAVX2(weights, data []float32, rows []int32, x []float32)

//go:noescape
func gateAVX2(dst, x, factors []float32)
