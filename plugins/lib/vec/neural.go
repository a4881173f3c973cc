package vec

import "math"

// Dot returns the dot product of x and y.
func Dot(x, y []float32) float32 {
	checkLength(x, len(y))
	return dot(x, y)
}

// AddEach adds to each value of dst the product of those of x and y.
func AddEach(dst, x, y []float32) {
	checkLength(dst, len(x))
	checkLength(dst, len(y))
	addEach(dst, x, y)
}

// Tanh replaces each value by its hyperbolic tangent, to within 1e-6.
func Tanh(x []float32) {
	checkLength(x, len(x))
	tanh(x)
}

// Cell is one step of one sequence through an LSTM (Hochreiter and Schmidhuber
// 1997, with the forget gate of Gers et al. 2000).
type Cell struct {
	Gates    []float32 // input, forget, output and candidate, one after another
	Before   []float32 // the memory that the step starts from
	Squashed []float32 // tanh of the memory that it leaves
}

// Forward activates the gates, fills Squashed, and writes the new memory and
// the output.
func (c *Cell) Forward(memory, output []float32) {
	c.check(memory, output)
	cellForward(c, memory, output)
}

// Backward takes the gradients of what [Cell.Forward] wrote. It replaces that
// of the memory by that of Before, and Gates by their gradient before activation.
func (c *Cell) Backward(memory, output []float32) {
	c.check(memory, output)
	cellBackward(c, memory, output)
}

func (c *Cell) check(memory, output []float32) {
	checkLength(memory, len(output))
	checkLength(c.Before, len(output))
	checkLength(c.Squashed, len(output))
	checkLength(c.Gates, 4*len(output))
}

// Adam is one step of the optimiser of Kingma and Ba (2015).
type Adam struct {
	Scale        float32 // of the gradient, for clipping
	Gain1, Gain2 float32 // 1-β₁ and 1-β₂
	Rate         float32 // with the correction for bias
	Epsilon      float32
}

// Moments below this become zero, since subnormal numbers are slow.
const leastMoment = 0x1p-100

// Apply updates the running mean and mean square of the gradient, moves the
// values, and clears the gradient.
func (a *Adam) Apply(values, gradient, mean, square []float32) {
	checkLength(gradient, len(values))
	checkLength(mean, len(values))
	checkLength(square, len(values))
	adam(a, values, gradient, mean, square)
}

func addEachGo(dst, x, y []float32) {
	for i := range dst {
		dst[i] += x[i] * y[i]
	}
}

func logisticOf(x float32) float32 { return 1 / (1 + clampedExp(-x)) }
func tanhOf(x float32) float32     { return 2*logisticOf(2*x) - 1 }

func tanhGo(x []float32) {
	for i, v := range x {
		x[i] = tanhOf(v)
	}
}

func cellForwardGo(c *Cell, memory, output []float32) {
	n := len(output)
	for j := range n {
		g := c.Gates[j:]
		in, forget, out, candidate := logisticOf(g[0]), logisticOf(g[n]), logisticOf(g[2*n]), tanhOf(g[3*n])
		g[0], g[n], g[2*n], g[3*n] = in, forget, out, candidate
		memory[j] = forget*c.Before[j] + in*candidate
		c.Squashed[j] = tanhOf(memory[j])
		output[j] = out * c.Squashed[j]
	}
}

func cellBackwardGo(c *Cell, memory, output []float32) {
	n := len(output)
	for j, squashed := range c.Squashed {
		g := c.Gates[j:]
		in, forget, out, candidate := g[0], g[n], g[2*n], g[3*n]
		d := memory[j] + output[j]*out*(1-squashed*squashed)
		g[0] = d * candidate * in * (1 - in)
		g[n] = d * c.Before[j] * forget * (1 - forget)
		g[2*n] = output[j] * squashed * out * (1 - out)
		g[3*n] = d * in * (1 - candidate*candidate)
		memory[j] = d * forget
	}
}

func adamGo(a *Adam, values, gradient, mean, square []float32) {
	flushed := func(x float32) float32 {
		if -leastMoment < x && x < leastMoment {
			return 0
		}
		return x
	}
	for i, g := range gradient {
		g *= a.Scale
		mean[i] = flushed(mean[i] + a.Gain1*(g-mean[i]))
		square[i] = flushed(square[i] + a.Gain2*(g*g-square[i]))
		values[i] -= a.Rate * mean[i] / (float32(math.Sqrt(float64(square[i]))) + a.Epsilon)
	}
	clear(gradient)
}
