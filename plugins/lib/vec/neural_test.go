package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func transposed(m Matrix) Matrix {
	t := NewMatrix(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, v := range m.Values(i) {
			t.Row(j)[i] = v
		}
	}
	return t
}

// Small whole numbers make the arithmetic exact.
func TestProductsMatchTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		whole := func(rows, cols int) Matrix {
			m := NewMatrix(rows, cols)
			for i := range rows {
				for j := range cols {
					m.Row(i)[j] = float32(random.IntN(9) - 4)
				}
			}
			return m
		}
		size := rapid.OneOf(rapid.IntRange(1, 40), rapid.IntRange(1, 9), rapid.Just(259))
		rows, depth, cols := size.Draw(t, "rows"), size.Draw(t, "depth"), rapid.IntRange(1, 70).Draw(t, "cols")
		a, b, start := whole(rows, depth), whole(depth, cols), whole(rows, cols)
		want := clone(start)
		for i := range rows {
			for k := range depth {
				addScaledGo(want.Row(i), a.Row(i)[k], b.Row(k))
			}
		}
		dirty := func() []float32 { return slices.Repeat([]float32{7}, PackedLen(depth, cols)) }
		for name, add := range map[string]func(Matrix){
			"a·b":   func(m Matrix) { m.AddProduct(a, Pack(dirty(), b)) },
			"a·bᵀᵀ": func(m Matrix) { m.AddProduct(a, PackTransposed(dirty(), transposed(b))) },
			"set": func(m Matrix) {
				m.SetProduct(a, Pack(dirty(), b), start.Row(0))
				for i := range rows {
					addScaledGo(m.Row(i), -1, start.Row(0))
				}
				addScaledGo(m.Data, 1, start.Data)
			},
			"aᵀᵀ·b": func(m Matrix) { m.AddTransposedProduct(transposed(a), b, 0, cols) },
		} {
			got := clone(start)
			add(got)
			if !slices.Equal(got.Data, want.Data) {
				t.Fatalf("%s is wrong", name)
			}
		}
	})
}

func TestNeuralKernelsMatchTheirTwins(t *testing.T) {
	const n = 3 * Lanes
	step := &Adam{Scale: 0.5, Gain1: 0.1, Gain2: 0.01, Rate: 0.3, Epsilon: 0.001}
	cell := func(m Matrix) *Cell { return &Cell{m.Slice(2, 6).Data, m.Row(6), m.Row(7)} }
	squares := func(m Matrix) []float32 {
		clear(m.Row(3))
		addEachGo(m.Row(3), m.Row(4), m.Row(4))
		return m.Row(3)
	}
	for name, twins := range map[string][2]func(m Matrix){
		"Dot": {
			func(m Matrix) { m.Data[0] = Dot(m.Row(1), m.Row(2)) },
			func(m Matrix) { m.Data[0] = dotGo(m.Row(1), m.Row(2)) }},
		"AddEach": {
			func(m Matrix) { AddEach(m.Row(0), m.Row(1), m.Row(2)) },
			func(m Matrix) { addEachGo(m.Row(0), m.Row(1), m.Row(2)) }},
		"Tanh": {
			func(m Matrix) { Tanh(m.Data) },
			func(m Matrix) { tanhGo(m.Data) }},
		"Forward": {
			func(m Matrix) { cell(m).Forward(m.Row(0), m.Row(1)) },
			func(m Matrix) { cellForwardGo(cell(m), m.Row(0), m.Row(1)) }},
		"Backward": {
			func(m Matrix) { cell(m).Backward(m.Row(0), m.Row(1)) },
			func(m Matrix) { cellBackwardGo(cell(m), m.Row(0), m.Row(1)) }},
		"Adam": {
			func(m Matrix) { step.Apply(m.Row(0), m.Row(1), m.Row(2), squares(m)) },
			func(m Matrix) { adamGo(step, m.Row(0), m.Row(1), m.Row(2), squares(m)) }},
	} {
		got := randomMatrix(rand.New(rand.NewPCG(5, 6)), 8, n)
		want := clone(got)
		twins[0](got)
		twins[1](want)
		agree(t, name, got.Data, want.Data)
	}
}

func TestAdamFlushesTinyMoments(t *testing.T) {
	m := NewMatrix(4, Lanes)
	copy(m.Row(2), []float32{leastMoment / 2, -leastMoment / 2, leastMoment, -leastMoment})
	(&Adam{Epsilon: 1}).Apply(m.Row(0), m.Row(1), m.Row(2), m.Row(3))
	if got, want := m.Row(2)[:4], []float32{0, 0, leastMoment, -leastMoment}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTanh(t *testing.T) {
	x := []float32{-1e30, -20, -1, 0, 1e-3, 0.5, 9, 1e30}
	got := slices.Clone(x)
	Tanh(got)
	for i, v := range x {
		if math.Abs(float64(got[i])-math.Tanh(float64(v))) > 1e-6 || v == 0 && got[i] != 0 {
			t.Errorf("tanh(%v) = %v", v, got[i])
		}
	}
}

func BenchmarkProduct(b *testing.B) {
	const rows, depth, cols = 32, 192, 512
	random := rand.New(rand.NewPCG(1, 2))
	sum, left := NewMatrix(rows, cols), randomMatrix(random, rows, depth)
	right := Pack(make([]float32, PackedLen(depth, cols)), randomMatrix(random, depth, cols))
	for b.Loop() {
		sum.AddProduct(left, right)
	}
	b.ReportMetric(2*rows*depth*cols*float64(b.N)/float64(b.Elapsed()), "GFLOPS")
}
