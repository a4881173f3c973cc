package align

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestModel1ByHand(t *testing.T) {
	// In round one, x and y each give a third to a, and x alone gives it a half.
	pairs := []Pair{{[]rune("ab"), []rune("xy")}, {[]rune("a"), []rune("x")}}
	m := Train(pairs, Options{Model1: 1, HMM: -1})
	rowOfX := m.cells[m.rows[1][0]:] // Null, and then a
	if got := float64(m.entries[rowOfX[1]].prob); math.Abs(got-5.0/7) > 1e-6 {
		t.Errorf("p(x|a) = %v, want 5/7", got)
	}
}

func TestPosteriorsMatchEnumeration(t *testing.T) {
	const width, steps = 9, 3
	random, j := rand.New(rand.NewPCG(1, 2)), initialJumps()
	emit := make([]float64, width*steps)
	for i := range emit {
		emit[i] = random.Float64()
	}
	weight := func(from, to int) float64 {
		if d := to - from; d >= -reach && d <= reach {
			return j.near[d+reach]
		}
		return j.far
	}
	want, all := make([]float64, len(emit)), 0.0
	var wantJumps jumps
	for code := range width * width * width {
		path, p, at := [steps]int{code % width, code / width % width, code / width / width}, 1.0, 0
		for step, to := range path {
			p *= emit[step*width+to]
			if to == 0 {
				p *= nullProb
				continue
			}
			total := 0.0
			for other := 1; other < width; other++ {
				total += weight(at, other)
			}
			p, at = p*(1-nullProb)*weight(at, to)/total, to
		}
		all, at = all+p, 0
		for step, to := range path {
			want[step*width+to] += p
			if to > 0 {
				*wantJumps.of(to - at) += p
				at = to
			}
		}
	}
	var got trellis
	var gotJumps jumps
	got.setWidth(j, width)
	reshape(&got.emit, steps, width)
	for i, p := range emit {
		got.emit.Row(i / width)[i%width] = float32(p)
	}
	got.forwardBackward()
	got.countJumps(&gotJumps)
	for i, p := range want {
		if posterior := got.emit.Row(i / width)[i%width]; math.Abs(float64(posterior)-p/all) > 1e-6 {
			t.Errorf("step %d, position %d: %v, want %v", i/width, i%width, posterior, p/all)
		}
	}
	for d := -reach; d <= reach+1; d++ {
		if count := *gotJumps.of(d); math.Abs(count-*wantJumps.of(d)/all) > 1e-6 {
			t.Errorf("%v jumps of %d, want %v", count, d, *wantJumps.of(d)/all)
		}
	}
}

// cipher returns random sequences, each with a copy in another alphabet.
func cipher(count, length int, symbols uint64) []Pair {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 3, symbols)
	pairs := make([]Pair, count)
	for n := range pairs {
		for range length {
			s := int32(zipf.Uint64())
			pairs[n] = Pair{append(pairs[n].Source, s), append(pairs[n].Target, s+7)}
		}
	}
	return pairs
}

func TestHMMTellsRepeatedSymbolsApart(t *testing.T) {
	pairs := append(cipher(200, 6, 10), Pair{[]int32{1, 2, 1}, []int32{8, 9, 8}}, Pair{Target: []int32{8}}, Pair{})
	links := Symmetric(pairs, Options{}, Intersection)
	if want := []Link{{0, 0}, {1, 1}, {2, 2}}; !slices.Equal(links[200], want) || len(links[201]) != 0 {
		t.Errorf("got %v", links[200:])
	}
}

func TestGrowDiagFinalAnd(t *testing.T) {
	pair := Pair{make([]int32, 5), make([]int32, 5)}
	got := GrowDiagFinalAnd.Merge(pair, []Link{{0, 0}, {0, 1}, {4, 4}}, []Link{{0, 0}, {3, 0}})
	if want := []Link{{0, 0}, {0, 1}, {4, 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func shortChunks(rounds int, noise float64) MonotoneOptions {
	return MonotoneOptions{
		Shapes: []Shape{{1, 0}, {1, 1}, {1, 2}}, Rounds: rounds, Noise: noise,
		Prior: func(source, target []int32) float64 {
			return math.Pow(0.3, math.Abs(float64(len(source)-len(target))))
		},
	}
}

func TestMonotoneFindsChunks(t *testing.T) {
	var pairs []Pair
	for pair := range strings.FieldsSeq("taxi:такси max:макс tim:тим mat:мат xi:кси at:ат a:тамтам") {
		source, target, _ := strings.Cut(pair, ":")
		pairs = append(pairs, Pair{[]rune(source), []rune(target)})
	}
	got := Monotone(pairs, shortChunks(5, 0))
	if want := []Shape{{1, 1}, {1, 1}, {1, 2}, {1, 1}}; !slices.Equal(got[0].Shapes, want) || got[6].Shapes != nil {
		t.Errorf("got %v", got)
	}
}

func TestMonotoneSeparatesNoise(t *testing.T) {
	pairs := cipher(400, 6, 20)
	for n := range 299 {
		pairs[n].Target = pairs[n+1].Target
	}
	wrong := 0
	for n, chunking := range Monotone(pairs, shortChunks(10, 0.5)) {
		if (chunking.Related > 0.5) != (n >= 299) {
			wrong++
		}
	}
	if wrong > 4 { // a few of the shuffled pairs are alike by chance
		t.Errorf("%d of 400 pairs are misjudged", wrong)
	}
}

func BenchmarkSentences(b *testing.B) {
	pairs := cipher(5000, 20, 20000)
	for b.Loop() {
		Symmetric(pairs, Options{}, GrowDiagFinalAnd)
	}
}
