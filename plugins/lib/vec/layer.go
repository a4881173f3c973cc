package vec

// These kernels serve a layer of a network of which an example touches only a
// few rows. Their vectors must have a length that is a multiple of [LayerLanes].

// LayerLanes is the number of values that the layer kernels take at a step.
const LayerLanes = 8 * Lanes

// DotRows sets dots[i] to the dot product of x and row rows[i] of m.
func (m Matrix) DotRows(dots []float32, rows []int32, x []float32) {
	if m.checkLayer(x, rows) {
		dotRows(dots[:len(rows)], m.Data, rows, x)
	}
}

// Gather adds to dst each listed row of m, times its weight.
func (m Matrix) Gather(dst []float32, rows []int32, weights []float32) {
	if m.checkLayer(dst, rows) {
		gather(weights[:len(rows)], m.Data, rows, dst)
	}
}

// Scatter adds x to each listed row of m, times the row's weight.
func (m Matrix) Scatter(x []float32, rows []int32, weights []float32) {
	if m.checkLayer(x, rows) {
		scatter(weights[:len(rows)], m.Data, rows, x)
	}
}

// Gate multiplies dst by factors where x is positive, and zeroes it elsewhere:
// a rectifier with dropout when dst is x, and its derivative otherwise.
func Gate(dst, x, factors []float32) {
	checkLength(dst, len(x))
	checkLength(factors, len(x))
	gate(dst, x, factors)
}

// checkLayer reports whether there is anything to do.
func (m Matrix) checkLayer(x []float32, rows []int32) bool {
	m.check(x, rows)
	if len(x)%LayerLanes != 0 {
		panic("vec: the width is not a multiple of LayerLanes")
	}
	return len(rows) > 0
}

func dotRowsGo(dots, data []float32, rows []int32, x []float32) {
	for i, row := range rows {
		dots[i] = dot(data[int(row)*len(x):][:len(x)], x)
	}
}

func gatherGo(weights, data []float32, rows []int32, dst []float32) {
	for i, row := range rows {
		addScaled(dst, weights[i], data[int(row)*len(dst):][:len(dst)])
	}
}

func scatterGo(weights, data []float32, rows []int32, x []float32) {
	for i, row := range rows {
		addScaled(data[int(row)*len(x):][:len(x)], weights[i], x)
	}
}

func gateGo(dst, x, factors []float32) {
	for i, v := range x {
		if v > 0 {
			dst[i] *= factors[i]
		} else {
			dst[i] = 0
		}
	}
}
