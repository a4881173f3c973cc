//go:build !purego

package vec

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBlockKernelsAgree(t *testing.T) {
	if !hasAVX2() {
		t.Skip("needs AVX2")
	}
	random := rand.New(rand.NewPCG(3, 4))
	left, panel := randomMatrix(random, BlockRows, 37), randomMatrix(random, 37, BlockCols)
	for cols := Lanes; cols <= BlockCols; cols += Lanes {
		for rows := 1; rows <= BlockRows; rows++ {
			b := block{cols: cols, step: 1}
			b.setRows(rows, Padded(left.Cols), BlockCols, BlockCols)
			plain := randomMatrix(random, BlockRows, BlockCols).Data
			narrow, wide := slices.Clone(plain), slices.Clone(plain)
			addBlockGo(&b, plain, plain, left.Data, panel.Data)
			addBlockAVX2(&b, narrow, narrow, left.Data, panel.Data)
			agree(t, "sums", narrow, plain)
			if hasAVX512() {
				addBlockAVX512(&b, wide, wide, left.Data, panel.Data)
				if !slices.Equal(wide, narrow) {
					t.Errorf("%d × %d: AVX-512 and AVX2 give different bits", rows, cols)
				}
			}
		}
	}
}

func TestNeuralKernelsGiveTheSameBits(t *testing.T) {
	if !hasAVX512() {
		t.Skip("needs AVX-512")
	}
	narrow := randomMatrix(rand.New(rand.NewPCG(5, 6)), 12, 4*Lanes)
	narrow.Row(9)[0], narrow.Row(10)[0] = 0, leastMoment/2
	wide := clone(narrow)
	type cellKernel func(*Cell, []float32, []float32)
	run := func(m Matrix, forward, backward cellKernel, adam func(*Adam, []float32, []float32, []float32, []float32)) {
		cell := &Cell{m.Slice(2, 6).Data, m.Row(6), m.Row(7)}
		forward(cell, m.Row(0), m.Row(1))
		backward(cell, m.Row(0), m.Row(1))
		clear(m.Row(11))
		adam(&Adam{Scale: 0.5, Gain1: 0.1, Gain2: 0.01, Rate: 0.3, Epsilon: 0.001}, m.Row(8), m.Row(9), m.Row(10), m.Row(11))
	}
	run(narrow, cellForwardAVX2, cellBackwardAVX2, adamAVX2)
	run(wide, cellForwardAVX512, cellBackwardAVX512, adamAVX512)
	if !slices.Equal(wide.Data, narrow.Data) {
		t.Error("AVX-512 and AVX2 give different bits")
	}
}
