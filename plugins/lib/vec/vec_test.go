package vec

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

func randomMatrix(rng *rand.Rand, rows, cols int) Matrix {
	m := NewMatrix(rows, cols)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = rng.Float32()*2 - 1
		}
	}
	return m
}

func clone(m Matrix) Matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

func widen(x []float32) []float64 {
	wide := make([]float64, len(x))
	for i, v := range x {
		wide[i] = float64(v)
	}
	return wide
}

func agree(t rapid.TB, what string, got, want []float32) {
	t.Helper()
	if !floats.EqualApprox(widen(got), widen(want), 2e-5) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestKernelsAgreeWithTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m := randomMatrix(rng, 9, rapid.IntRange(1, 70).Draw(t, "cols"))
		rows := rapid.SliceOfN(rapid.Int32Range(0, 8), 0, 20).Draw(t, "rows")
		got, want := slices.Clone(m.Row(0)), slices.Clone(m.Row(0))

		AddScaled(got, 0.3, m.Row(1))
		addScaledGo(want, 0.3, m.Row(1))
		agree(t, "AddScaled", got, want)

		m.AddRows(got, rows)
		addRowsGo(want, m.Data, rows)
		agree(t, "AddRows", got, want)

		weights := randomMatrix(rng, 1, m.Rows).Values(0)
		m.Mix(got, weights)
		mixGo(want, m.Data, weights)
		agree(t, "Mix", got, want)

		twin, squares := clone(m), clone(m)
		Exp(squares.Data)
		twinSquares := clone(squares)
		m.AdaGrad(squares, rows, got, 0.1)
		adaGradGo(twin.Data, twinSquares.Data, rows, got, 0.1)
		agree(t, "AdaGrad", m.Data, twin.Data)

		BelowGreatest(got, -0.5)
		belowGreatestGo(want, -0.5)
		agree(t, "BelowGreatest", got, want)

		MultiplyToOne(got, squares.Row(0), squares.Row(1))
		multiplyToOneGo(want, squares.Row(0), squares.Row(1))
		agree(t, "MultiplyToOne", got, want)

		m = randomMatrix(rng, 9, WideLanes*(1+m.Cols/20))
		out := randomMatrix(rng, m.Rows, m.Cols)
		twin, twinOut := clone(m), clone(out)
		c := Contrast{Noise: append(rows, 3), NoiseWeight: 0.7}
		for i := range Lanes {
			c.In[i], c.Out[i], c.Rate[i] = rng.Int32N(9), rng.Int32N(9), rng.Float32()/10
		}
		c.Aim(m, out)
		c.Apply(&c)
		c.Aim(twin, twinOut)
		contrastGo(&c)
		agree(t, "Contrast in", m.Data, twin.Data)
		agree(t, "Contrast out", out.Data, twinOut.Data)
	})
}

func TestExp(t *testing.T) {
	for v := float32(-100); v < 100; v += 0.037 {
		x := slices.Repeat([]float32{v}, Lanes)
		Exp(x)
		if want := math.Exp(min(max(float64(v), -80), 80)); math.Abs(float64(x[7])/want-1) > 1e-6 {
			t.Fatalf("Exp(%v) = %v, want %v", v, x[7], want)
		}
	}
}

func TestContrastFollowsTheGradient(t *testing.T) {
	// Both scores are 0, so both steps are half the rate.
	in, out := NewMatrix(1, WideLanes), NewMatrix(2, WideLanes)
	in.Row(0)[0], out.Row(0)[1], out.Row(1)[2] = 1, 2, 4
	c := Contrast{Rate: [Lanes]float32{0.2}, Noise: []int32{1}, NoiseWeight: 1}
	c.Aim(in, out)
	c.Apply(&c)
	agree(t, "word", in.Row(0)[:3], []float32{1, 0.2, -0.4})
	agree(t, "context", out.Row(0)[:3], []float32{0.1, 2, 0})
	agree(t, "noise", out.Row(1)[:3], []float32{-0.1, 0, 4})
}

func TestNearestMatchesAPlainScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	queries, base := randomMatrix(rng, batchQueries+7, 13), randomMatrix(rng, 150, 13)
	copy(base.Row(140), base.Row(3))
	for _, s := range []Search{{K: 5, Above: -2}, {K: 200, Above: -2}, {K: 3, Above: 0.6, Threads: 3}} {
		found, err := Nearest(t.Context(), queries, base, s)
		if err != nil {
			t.Fatal(err)
		}
		for q, got := range found {
			var want []Neighbour
			for row := range base.Rows {
				x, y := widen(queries.Row(q)), widen(base.Row(row))
				if cosine := float32(floats.Dot(x, y) / floats.Norm(x, 2) / floats.Norm(y, 2)); cosine > s.Above {
					want = append(want, Neighbour{row, cosine})
				}
			}
			slices.SortStableFunc(want, func(a, b Neighbour) int { return cmp.Compare(b.Cosine, a.Cosine) })
			want = want[:min(len(want), s.K)]
			same := func(a, b Neighbour) bool { return math.Abs(float64(a.Cosine-b.Cosine)) < 1e-6 }
			if !slices.EqualFunc(got, want, same) || len(want) > 0 && got[0].Row != want[0].Row {
				t.Fatalf("%+v, query %d:\n got %v\nwant %v", s, q, got, want)
			}
		}
	}
}

func TestTileMatchesItsTwin(t *testing.T) {
	for _, cols := range []int{1, 37} {
		m := randomMatrix(rand.New(rand.NewPCG(3, 4)), panelRows+tileQueries, cols)
		queries, panel := interleave(nil, m, AllRows(m.Rows)[panelRows:], tileQueries), interleave(nil, m, AllRows(panelRows), panelRows)
		want := tile{floor: [tileQueries]float32{-0.1, 0, 0.1, 0.2, -1, 1}}
		got := want
		scoreTileGo(&want, queries, panel)
		scoreTile(&got, queries, panel)
		for q := range tileQueries {
			agree(t, "scores", got.scores[q][:], want.scores[q][:])
		}
		if got.above != want.above {
			t.Errorf("above = %x, want %x", got.above, want.above)
		}
	}
}

func BenchmarkNearest(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	queries, base := randomMatrix(rng, 10_000, 100), randomMatrix(rng, 50_000, 100)
	for b.Loop() {
		if _, err := Nearest(b.Context(), queries, base, Search{K: 10, Above: -1}); err != nil {
			b.Fatal(err)
		}
	}
}
