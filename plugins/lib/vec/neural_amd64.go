//go:build !purego

package vec

import "golang.org/x/sys/cpu"

func addBlock(b *block, sum, left, panel []float32) {
	switch {
	case cpu.X86.HasAVX512F:
		addBlockAVX512(b, sum, left, panel)
	case hasAVX2():
		addBlockAVX2(b, sum, left, panel)
	default:
		addBlockGo(b, sum, left, panel)
	}
}

func dot(x, y []float32) float32 {
	if !hasAVX2() {
		return dotGo(x, y)
	}
	return dotAVX2(x, y)
}

func addEach(dst, x, y []float32) {
	if !hasAVX2() {
		addEachGo(dst, x, y)
		return
	}
	addEachAVX2(dst, x, y)
}

func tanh(x []float32) {
	if !hasAVX2() {
		tanhGo(x)
		return
	}
	tanhAVX2(x)
}

func cellForward(c *Cell, memory, output []float32) {
	if !hasAVX2() {
		cellForwardGo(c, memory, output)
		return
	}
	cellForwardAVX2(c, memory, output)
}

func cellBackward(c *Cell, memory, output []float32) {
	if !hasAVX2() {
		cellBackwardGo(c, memory, output)
		return
	}
	cellBackwardAVX2(c, memory, output)
}

func adam(a *Adam, values, gradient, mean, square []float32) {
	if !hasAVX2() {
		adamGo(a, values, gradient, mean, square)
		return
	}
	adamAVX2(a, values, gradient, mean, square)
}

//go:noescape
func addBlockAVX512(b *block, sum, left, panel []float32)

//go:noescape
func addBlockAVX2(b *block, sum, left, panel []float32)

//go:noescape
func dotAVX2(x, y []float32) float32

//go:noescape
func addEachAVX2(dst, x, y []float32)

//go:noescape
func tanhAVX2(x []float32)

//go:noescape
func cellForwardAVX2(c *Cell, memory, output []float32)

//go:noescape
func cellBackwardAVX2(c *Cell, memory, output []float32)

//go:noescape
func adamAVX2(a *Adam, values, gradient, mean, square []float32)
